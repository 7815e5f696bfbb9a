"""A position as a picture, as a typed diagram, and in words for a screen reader."""

from collections.abc import Callable, Sequence

from bot.screens.screen import (
    CHOICES_IN_A_MENU,
    Button,
    ButtonStyle,
    Choice,
    Menu,
    Picture,
    Row,
    rows,
)
from bot.words.text import Text, Words, bold, joined, lines, listing, markup, plural, say, small
from cogs.othello import pictures
from cogs.othello.words import colour_name, game_over
from engines.othello.bitboard import NAMES, square_names
from engines.othello.openings import opening_name
from engines.othello.reasons import Contrast
from engines.othello.records import Record
from engines.othello.records.boards import write_position
from engines.othello.rules import BLACK, WHITE, Othello

DISCS = ("⚫", "⚪")

_ROWS = "12345678"
_DIAGRAM_KEY = say("x is Black, o is White, capitals have just changed, and + is a legal move.")


def opening_of(game: Othello) -> Text | None:
    name = opening_name(game)
    return say("{name} opening", name=name) if name else None


def side_to_move(game: Othello) -> Text:
    if (seat := game.turn) is None:
        return say("The game is over.")
    return markup("{} {}", DISCS[seat], say("{name} to move.", name=colour_name(seat)))


def written(record: Record) -> str:
    """A record on one line, in a form that `read_records` can read."""
    board = "" if record.start.from_start and record.moves else write_position(record.start)
    return f"{board} {''.join(record.moves)}".strip()


def empty_squares_note(game: Othello) -> Text | None:
    """Why a finished game's score is not the count of its discs."""
    if game.turn is not None or not game.empties:
        return None
    if game.counts[BLACK] == game.counts[WHITE]:
        return say("In a draw the empty squares are shared.")
    return plural(
        "The empty square goes to the winner.",
        "The {count} empty squares go to the winner.",
        game.empties,
    )


def move_controls(
    moves: Sequence[str], id_of: Callable[[str], str], menu_id: str, *, most_buttons: int
) -> list[Row | Menu]:
    """A button for each move, or menus if the message has no room for so many."""
    if len(moves) <= most_buttons:
        return [*rows([Button(move, id_of(move), ButtonStyle.primary) for move in moves])]
    moves = sorted(moves)
    parts = (moves[at : at + CHOICES_IN_A_MENU] for at in range(0, len(moves), CHOICES_IN_A_MENU))
    return [
        Menu(
            menu_id,
            say("Play {first} to {last}…", first=part[0], last=part[-1]),
            tuple(Choice(move, move) for move in part),
        )
        for part in parts
    ]


def picture(
    game: Othello,
    better: str = "",
    played: str = "",
    reply: str = "",
    framed: int = 0,
    named: tuple[str, ...] | None = None,
) -> Picture:
    """A picture of the board. `pictures.board` explains the marks that the arguments add."""
    black, white = (" ".join(square_names(discs)) or "—" for discs in game.discs)
    alt = [
        say("Othello board. Black has {black}. White has {white}.", black=black, white=white),
        say("Last move {move}.", move=game.last_move) if game.last_move and not played else None,
        say("{move} is crossed out.", move=played) if played else None,
        say("{move} has a star.", move=better) if better else None,
    ]
    return Picture(
        pictures.board,
        (game, better, played, reply, framed, named),
        joined(" ", alt),
        instead=_diagram(game, {reply: "!", better: "*"}),
        description=lines(*(_row(game, row) for row in _ROWS)),
    )


def line_step(contrast: Contrast, which: int, step: int) -> tuple[Picture, Words]:
    """The board `step` moves into the worse line (0) or the better (1), and how it got there."""
    line, cause = contrast.lines[which], contrast.cause
    framed = (cause.area or cause.counted[which] * (step == cause.step)) if cause else 0
    side, move = colour_name(line.positions[step - 1].turn or BLACK), bold(line.moves[step - 1])
    played, now = say("{player} played {move}.", player=side, move=move), line.positions[step]
    return picture(now, framed=framed), lines(
        joined(" ", [played, game_over(now) if now.turn is None else None]),
        small(joined(" ", [*line.moves[: step - 1], move, *line.moves[step:]])),
    )


def _row(game: Othello, row: str) -> Text:
    black, white = ([one for one in square_names(discs) if one[1] == row] for discs in game.discs)
    if black and white:
        return say(
            "Row {row}: Black on {black}; White on {white}.",
            row=row,
            black=listing(black),
            white=listing(white),
        )
    if black:
        return say("Row {row}: Black on {black}.", row=row, black=listing(black))
    if white:
        return say("Row {row}: White on {white}.", row=row, white=listing(white))
    return say("Row {row}: empty.", row=row)


def _diagram(game: Othello, special: dict[str, str]) -> Words:
    marks = dict.fromkeys(NAMES, "·") | dict.fromkeys(game.choices, "+")
    changed = [game.last_move, *square_names(game.flipped)]
    for seat, mark in enumerate("xo"):
        for name in square_names(game.discs[seat]):
            marks[name] = mark.upper() if name in changed else mark
    marks |= special
    ranks = [f"{row} {' '.join(marks[column + row] for column in 'abcdefgh')}" for row in _ROWS]
    return lines("```", "  a b c d e f g h", *ranks, "```", small(_DIAGRAM_KEY))
