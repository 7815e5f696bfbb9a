"""The analysis board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.screens.paging import stepper
from bot.screens.screen import Accent, Block, Button, Picture, Screen, row, screen
from bot.words.text import Words, heading, joined, lines, plural, say, say_as, small
from cogs.othello import pictures
from cogs.othello.coaching import figures
from cogs.othello.coaching.subject import Subject, othello_id
from cogs.othello.position import (
    empty_squares_note,
    move_controls,
    opening_of,
    picture,
    side_to_move,
)
from cogs.othello.words import colour_name, game_over
from engines.othello.analysis import BUDGETS, Analysis
from engines.othello.review import chosen
from engines.othello.rules import BLACK, WHITE, Othello

_MOST_BUTTONS = 15
_WIPEOUT = 64


def board(subject: Subject, analysis: Analysis, notes: Sequence[Words]) -> Screen:
    def look(there: Subject) -> str:
        return othello_id("look", there.place)

    here, effort, moves = subject.to(subject.at).place, subject.effort + 1, subject.line.moves
    deepest = analysis.exact or effort == len(BUDGETS)
    deeper = Button(say("Look deeper"), look(replace(subject, effort=effort)), disabled=deepest)
    play = Button(say("Play from here"), othello_id("from", here), disabled=not analysis.moves)
    back = Button(say("Back to the game"), look(subject.back_to_game()))
    review = Button(say_as("verb", "Review"), othello_id("summary", subject.key, subject.own_focus))
    return screen(
        *_position(subject, analysis, notes),
        *move_controls(
            [scored.move for scored in analysis.moves],
            lambda move: look(subject.play(move)),
            othello_id("try", here),
            most_buttons=_MOST_BUTTONS,
        ),
        stepper(lambda at: look(subject.to(at)), subject.at, len(moves)) if moves else None,
        row(deeper, play, back if subject.variation and subject.record.moves else None),
        row(
            Button(say("Share"), othello_id("post", here)),
            Button(say("Export"), othello_id("save", here)),
            review if chosen(subject.record) else None,
        ),
    )


def looking_deeper(subject: Subject, so_far: Analysis) -> Screen:
    """The screen during a deeper search. Its button revives the board if the bot restarts."""
    refresh = Button(say("Refresh"), othello_id("look", subject.to(subject.at).place))
    blocks = _position(subject, so_far, ())
    return screen(*blocks, say("Looking deeper…"), row(refresh), accent=Accent.WAIT)


def _position(subject: Subject, analysis: Analysis, notes: Sequence[Words]) -> list[Block]:
    position = subject.position
    players = joined(" · ", map(subject.player, (BLACK, WHITE))) if any(subject.names) else None
    return [
        lines(heading(say("Analysis"), opening_of(position)), players),
        _scored_picture(position, analysis) if analysis.moves else picture(position),
        lines(
            joined(" ", _story(subject)),
            *_outlook(position, analysis),
            small(joined(" ", notes)) if notes else None,
        ),
    ]


def _scored_picture(position: Othello, analysis: Analysis) -> Picture:
    plain = picture(position)
    each = (f"{one.move} {figures.lead(one.score, exact=one.exact)}" for one in analysis.moves)
    scores = say("Scores: {scores}.", scores=", ".join(each))
    unit, depth = say("Scores are the mover's final lead in discs."), analysis.depth
    guess = plural(
        "~ is an estimate, {count} move deep.", "~ is an estimate, {count} moves deep.", depth
    )
    key = small(joined(" ", [unit, say("These are exact.") if analysis.exact else guess]))
    return Picture(
        pictures.scored_board,
        (position, analysis.moves),
        joined(" ", [plain.alt, scores]),
        instead=lines(plain.instead, scores, key),
        description=lines(plain.description, scores, key),
        caption=key,
    )


def _story(subject: Subject) -> Iterator[Words | None]:
    position, at = subject.position, subject.at
    if (last := position.last_move) and subject.off_the_game and subject.record.moves:
        yield say("Move {number}, {move}, is in your own line.", number=at, move=last)
    elif last:
        yield say("Move {number} was {move}.", number=at, move=last)
    if upcoming := subject.played_in_game:
        yield say("The game went on with {move}.", move=upcoming)
    if position.turn is None:
        yield from (game_over(position), empty_squares_note(position))
    elif position.passed is not None:
        yield say("{name} has no move, and passes.", name=colour_name(position.passed))


def _outlook(position: Othello, analysis: Analysis) -> list[Words]:
    if position.turn is None:
        return []
    best, turn = analysis.moves[0], position.turn
    # A move that has only an estimate may turn out better than the best one that is solved.
    certain = analysis.exact or (best.exact and best.score == _WIPEOUT)
    standing = figures.standing(best.score if turn == BLACK else -best.score, exact=certain)
    line = say("Best line: {moves}", moves=" ".join(analysis.line))
    return [joined(" ", [side_to_move(position), standing]), line]
