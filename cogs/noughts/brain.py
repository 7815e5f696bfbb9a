"""`/noughts brain` for the classic board: what the shared learner, or a rookie, knows."""

from bot.screens.screen import Block, Picture
from bot.words.text import Text, Words, bold, heading, lines, markup, number, plural, say, small
from cogs.noughts.charts import learning_curve
from cogs.noughts.learners import LoadedLearner
from cogs.noughts.ratings import percent, rated_board
from cogs.noughts.words import naming
from engines.noughts.board import EMPTY_BOARD, MARKS, after, marks_made
from engines.noughts.learners.memory import Measure
from engines.noughts.learners.quick import QuickRule
from engines.noughts.notation import cell_name
from engines.noughts.rules import Noughts
from engines.noughts.solver import losing_chances
from storage.tables.noughts import SHARED, Progress

_OPENINGS = (4, 0, 1)
"""The centre, a corner and an edge, which stand for all nine first moves."""


def brain(
    learner: LoadedLearner, progress: Progress, board: str | None
) -> tuple[list[Block], list[str]]:
    """The page, and each board on which it judges a move. Call this in a worker, as it is slow.

    `board` is the reader's live game, if any.
    """
    memory, judged = learner.memory, []
    page: list[Block] = [_summary(learner, progress)]
    if isinstance(memory, QuickRule):
        lessons = {cell: said for cell in _OPENINGS if (said := _opening_lesson(memory, cell))}
        page.append(_lessons(memory, *lessons.values()))
        judged += [after(EMPTY_BOARD, cell) for cell in lessons]
    if not (board or progress.last_defeat):
        # Every first move draws, so `quick` has nothing to show until after one.
        board = after(EMPTY_BOARD, 0) if isinstance(memory, QuickRule) else EMPTY_BOARD
    if board:
        page.append(rated_board(board, memory.ratings(board)))
        judged.append(board)
    if progress.last_defeat:
        board, cell = memory.turning_point(Noughts.replay(progress.last_defeat))
        told = say(
            "**Its last defeat.** As {mark}, it played {cell} ({place}) here, on move {number}.",
            mark=MARKS[marks_made(board) % 2],
            number=marks_made(board) + 1,
            **naming(cell),
        )
        page += [told, rated_board(board, memory.ratings(board))]
        judged.append(board)
    if progress.games:
        page.append(_curve(progress, memory.positions_known))
    return page, judged


def _curve(progress: Progress, known: int) -> Picture:
    alt = say(
        "Learning curve. Games: {games}. Lost: {lost}. Positions known: {known}.",
        games=number(progress.games),
        lost=number(progress.lost),
        known=number(known),
    )
    key = say("Games lost (▼) and positions known (▦), by the games that it has learned from.")
    points = (*progress.curve, (progress.games, progress.lost, known))
    return Picture(learning_curve, (points,), alt, chart=True, caption=small(key))


def _summary(learner: LoadedLearner, progress: Progress) -> Words:
    rookie = say("The Rookie (`{rule}` rule)", rule=learner.rule)
    trained = plural(
        "It has also watched {count} game in training.",
        "It has also watched {count} games in training.",
        progress.training_games,
    )
    return lines(
        heading(markup("🧠 {}", say("The Learner") if learner.server_id is SHARED else rookie)),
        plural(
            "It has learned from **{count} game**.",
            "It has learned from **{count} games**.",
            progress.games,
        ),
        trained if progress.training_games else None,
        plural(
            "It knows **{known}** of {count} position.",
            "It knows **{known}** of {count} positions.",
            learner.memory.positions_in_all,
            known=number(learner.memory.positions_known),
        ),
        _prospects(losing_chances(learner.memory.policy)),
        progress.last_victor
        and say("Last beaten here by {name}.", name=bold(progress.last_victor)),
    )


def _prospects(chances: tuple[float, float]) -> Text:
    if not any(chances):
        return say("**It can no longer be beaten**, whoever starts.")
    return say(
        "**It can still be beaten**: best play wins {if_it_follows} of games if you start, and "
        "{if_it_starts} if it does.",
        if_it_follows=percent(chances[1]),
        if_it_starts=percent(chances[0]),
    )


def _lessons(memory: QuickRule, *openings: Text) -> Words:
    if not memory.judgement.knows_lines:
        return say("It has no lessons yet: it has not even seen that three in a line wins.")
    lessons = [say("Three in a line wins, so two in a line must be blocked."), *openings]
    if count := memory.mistakes_known:
        lessons.append(
            plural(
                "{count} move that it has seen is proved to be a mistake.",
                "{count} moves that it has seen are proved to be mistakes.",
                count,
            )
        )
    return lines(say("**Lessons so far**"), *(markup("- {}", one) for one in lessons))


def _opening_lesson(memory: QuickRule, opening: int) -> Text | None:
    ratings = memory.ratings(after(EMPTY_BOARD, opening))
    losing = ", ".join(cell_name(one.cell) for one in ratings if one.measure is Measure.LOSES)
    lesson = say(
        "If X opens at {cell} ({place}), O must not answer at {replies}.",
        replies=losing,
        **naming(opening),
    )
    return lesson if losing else None
