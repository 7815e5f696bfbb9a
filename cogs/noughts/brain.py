"""`/noughts brain` for the classic board: what the shared learner, or a rookie, knows."""

from collections.abc import Sequence

from bot.screens.screen import Block, Picture, Screen, screen
from bot.words.text import Text, Words, bold, heading, lines, markup, number, plural, say, small
from cogs.noughts import brain_words, words
from cogs.noughts.charts import learning_curve
from cogs.noughts.learners import LoadedLearner
from cogs.noughts.pictures import ratings_picture
from engines.noughts.board import EMPTY_BOARD, MARKS, after, marks_made, seat_to_move
from engines.noughts.learners.memory import LearningRule, Measure, ProvedResult
from engines.noughts.learners.quick import QuickRule
from engines.noughts.notation import cell_name
from engines.noughts.solver import losing_chances
from storage.tables.noughts import SHARED, Progress

_OPENINGS = (4, 0, 1)
"""The centre, a corner and an edge, which stand for all nine first moves."""
_CURVE_KEY = say("Games lost (▼) and positions known (▦), by the games that it has learned from.")


def brain(
    learner: LoadedLearner, progress: Progress, board: str | None, *more: Block | None
) -> Screen:
    """Call this in a worker, as it is slow. `board` is the reader's live game, if any."""
    memory = learner.memory
    points = (*progress.curve, (progress.games, progress.lost, memory.positions_known))
    curve = Picture(
        learning_curve,
        (points,),
        brain_words.describe_curve(points),
        chart=True,
        caption=small(_CURVE_KEY),
    )
    board = board or _example(memory, progress)
    return screen(
        _summary(learner, progress),
        _lessons(memory) if isinstance(memory, QuickRule) else None,
        _ratings(memory, board) if board else None,
        *_last_defeat(memory, progress.last_defeat),
        curve if progress.games else None,
        *more,
    )


def boards_judged(memory: LearningRule, progress: Progress, board: str | None) -> list[str]:
    """Every board on which `brain` says that some move is good or bad."""
    moves = progress.last_defeat
    defeat = memory.turning_point(moves, seat=len(moves) % 2)[0] if moves else None
    taught = [
        one for one in _OPENINGS if isinstance(memory, QuickRule) and _opening_lesson(memory, one)
    ]
    boards = [board or _example(memory, progress), defeat]
    return [*filter(None, boards), *(after(EMPTY_BOARD, cell) for cell in taught)]


def _example(memory: LearningRule, progress: Progress) -> str | None:
    """The board to rate for a reader who has no game. None if a defeat is shown instead."""
    if progress.last_defeat:
        return None
    # Every first move draws, so `quick` has nothing to show until after one.
    return after(EMPTY_BOARD, 0) if isinstance(memory, QuickRule) else EMPTY_BOARD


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
    as_x, as_o = (brain_words.percent(chance) for chance in chances)
    return say(
        "**It can still be beaten**: best play wins {if_it_follows} of games if you start, and "
        "{if_it_starts} if it does.",
        if_it_follows=as_o,
        if_it_starts=as_x,
    )


def _lessons(memory: QuickRule) -> Words:
    if not memory.knows_lines:
        return say("It has no lessons yet: it has not even seen that three in a line wins.")
    mistakes = plural(
        "{count} move that it has seen is proved to be a mistake.",
        "{count} moves that it has seen are proved to be mistakes.",
        memory.mistakes_known,
    )
    lessons = [
        say("Three in a line wins, so two in a line must be blocked."),
        *(_opening_lesson(memory, cell) for cell in _OPENINGS),
        mistakes if memory.mistakes_known else None,
    ]
    return lines(say("**Lessons so far**"), *(markup("- {}", one) for one in lessons if one))


def _opening_lesson(memory: QuickRule, opening: int) -> Text | None:
    losing = [
        cell_name(rating.cell)
        for rating in memory.ratings(after(EMPTY_BOARD, opening))
        if (rating.measure, rating.figure) == (Measure.PROOF, ProvedResult.LOSES)
    ]
    lesson = say(
        "If X opens at {cell} ({place}), O must not answer at {replies}.",
        cell=cell_name(opening),
        place=words.place(opening),
        replies=", ".join(losing),
    )
    return lesson if losing else None


def _last_defeat(memory: LearningRule, moves: Sequence[int]) -> list[Block]:
    if not moves:
        return []
    board, cell = memory.turning_point(moves, seat=len(moves) % 2)
    told = say(
        "**Its last defeat.** As {mark}, it played {cell} ({place}) here, on move {number}.",
        mark=MARKS[seat_to_move(board)],
        cell=cell_name(cell),
        place=words.place(cell),
        number=marks_made(board) + 1,
    )
    return [told, _ratings(memory, board)]


def _ratings(memory: LearningRule, board: str) -> Picture:
    ratings = memory.ratings(board)
    described = brain_words.describe_ratings(board, ratings)
    key = small(brain_words.ratings_key(board, ratings))
    return Picture(ratings_picture, (board, ratings), described, described, caption=key)
