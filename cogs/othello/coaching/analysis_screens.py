"""The analysis board."""

from collections.abc import Sequence
from dataclasses import replace

from bot.screens.paging import stepper
from bot.screens.screen import Accent, Block, Button, Picture, Screen, row, screen
from bot.words.text import Text, Words, heading, joined, lines, plural, say, say_as, small
from cogs.othello import pictures
from cogs.othello.coaching import figures
from cogs.othello.coaching.ids import Spot, othello_id
from cogs.othello.coaching.library import Subject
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
from engines.othello.variations import Cursor

_MOST_BUTTONS = 15
_WIPEOUT = 64


def board(
    subject: Subject, cursor: Cursor, analysis: Analysis, effort: int, notes: Sequence[Words] = ()
) -> Screen:
    position, here = cursor.position, Spot.of(subject.key, cursor)

    def id_of(there: Cursor) -> str:
        return othello_id("look", Spot.of(subject.key, there))

    steps = stepper(
        lambda to: id_of(replace(cursor, at=max(0, to))), cursor.at, len(cursor.line.moves)
    )
    back = Button(say("Back to the game"), id_of(cursor.back_to_game()))
    deeper = Button(
        say("Look deeper"),
        othello_id("look", replace(here, effort=effort + 1)),
        disabled=analysis.exact or effort + 1 == len(BUDGETS),
    )
    play = Button(say("Play from here"), othello_id("from", here), disabled=position.turn is None)
    review = Button(say_as("verb", "Review"), othello_id("summary", subject.key, subject.own_focus))
    return screen(
        *_position(subject, cursor, analysis, notes),
        *move_controls(
            [scored.move for scored in analysis.moves],
            lambda move: id_of(cursor.play(move)),
            othello_id("try", here),
            most_buttons=_MOST_BUTTONS,
        ),
        steps if cursor.line.moves else None,
        row(deeper, play, back if cursor.variation and subject.record.moves else None),
        row(
            Button(say("Share"), othello_id("post", here)),
            Button(say("Export"), othello_id("save", here)),
            review if chosen(subject.record) else None,
        ),
    )


def looking_deeper(subject: Subject, cursor: Cursor, so_far: Analysis) -> Screen:
    """The screen during a deeper search. Its button revives the board if the bot restarts."""
    refresh = Button(say("Refresh"), othello_id("look", Spot.of(subject.key, cursor)))
    blocks = _position(subject, cursor, so_far, ())
    return screen(*blocks, say("Looking deeper…"), row(refresh), accent=Accent.WAIT)


def _position(
    subject: Subject, cursor: Cursor, analysis: Analysis, notes: Sequence[Words]
) -> list[Block]:
    position = cursor.position
    players = joined(" · ", [subject.player(BLACK), subject.player(WHITE)])
    return [
        lines(
            heading(say("Analysis"), opening_of(position)), players if subject.is_named else None
        ),
        _scored_picture(position, analysis) if analysis.moves else picture(position),
        lines(
            joined(" ", [_where(cursor), *_turn(position)]),
            *_outlook(position, analysis),
            small(joined(" ", notes)) if notes else None,
        ),
    ]


def _scored_picture(position: Othello, analysis: Analysis) -> Picture:
    plain = picture(position)
    each = (f"{one.move} {figures.lead(one.score, exact=one.exact)}" for one in analysis.moves)
    scores = say("Scores: {scores}.", scores=", ".join(each))
    key = small(joined(" ", [say("Scores are the mover's lead in discs."), _sureness(analysis)]))
    return Picture(
        pictures.scored_board,
        (position, analysis.moves),
        joined(" ", [plain.alt, scores]),
        instead=lines(plain.instead, scores, key),
        description=lines(plain.description, scores, key),
        caption=key,
    )


def _sureness(analysis: Analysis) -> Text:
    if analysis.exact:
        return say("These are exact.")
    return plural(
        "~ is an estimate, {count} move deep.",
        "~ is an estimate, {count} moves deep.",
        analysis.depth,
    )


def _where(cursor: Cursor) -> Words | None:
    last, number = cursor.position.last_move, cursor.at
    where: Text | None
    if cursor.off_the_game and cursor.game.moves:
        where = say("Move {number}, {move}, is in your own line.", number=number, move=last or "")
    else:
        where = say("Move {number} was {move}.", number=number, move=last) if last else None
    upcoming = cursor.played_in_game
    return joined(" ", [where, upcoming and say("The game went on with {move}.", move=upcoming)])


def _turn(position: Othello) -> list[Words | None]:
    if position.turn is None:
        return [game_over(position), empty_squares_note(position)]
    if position.passed is None:
        return []
    return [say("{name} has no move, and passes.", name=colour_name(position.passed))]


def _outlook(position: Othello, analysis: Analysis) -> list[Words]:
    if position.turn is None:
        return []
    best, turn = analysis.moves[0], position.turn
    # A move that has only an estimate may turn out better than the best one that is solved.
    certain = analysis.exact or (best.exact and best.score == _WIPEOUT)
    standing = figures.standing(best.score if turn == BLACK else -best.score, exact=certain)
    line = say("Best line: {moves}", moves=" ".join(analysis.line))
    return [joined(" ", [side_to_move(turn), standing]), line]
