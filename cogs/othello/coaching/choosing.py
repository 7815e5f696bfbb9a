"""Choosing one game from a file of several, and the side to move on a board that does not say."""

from collections.abc import Sequence

from bot.screens.paging import pager
from bot.screens.screen import CHOICES_IN_A_MENU, Button, Choice, Menu, Screen, row, screen
from bot.words.text import Text, joined, literal, markup, plural, say
from cogs.othello.coaching.subject import Subject, othello_id
from cogs.othello.position import DISCS
from cogs.othello.words import colour_name
from engines.othello.rules import BLACK, WHITE

_MOVES_SHOWN = 8


def side(pastes: Sequence[int], tool: str, boards: int) -> Screen:
    """`pastes` hold the same text, read with Black to move and with White."""
    one = say("I cannot tell whose turn it is on that board. Who is to move?")
    several = say("On some boards I cannot tell whose turn it is. Who is to move on those?")
    buttons = (
        Button(colour_name(seat), othello_id("games", paste_id, tool, 0), emoji=DISCS[seat])
        for seat, paste_id in enumerate(pastes)
    )
    return screen(one if boards == 1 else several, row(*buttons))


def games(subjects: Sequence[Subject], paste_id: int, tool: str, page: int) -> Screen:
    page = max(0, min(page, (len(subjects) - 1) // CHOICES_IN_A_MENU))
    first = page * CHOICES_IN_A_MENU
    choices = tuple(
        Choice(
            markup("{}. {}", number, _players(subject)),
            subject.key,
            joined(" · ", [_length(subject), " ".join(subject.record.moves[:_MOVES_SHOWN])]),
        )
        for number, subject in enumerate(subjects[first : first + CHOICES_IN_A_MENU], first + 1)
    )
    return screen(
        plural(
            "I found {count} game. Which one?", "I found {count} games. Which one?", len(subjects)
        ),
        Menu(othello_id("chosen", tool), say("Choose a game…"), choices),
        pager(
            lambda to: othello_id("games", paste_id, tool, to),
            page,
            more=first + CHOICES_IN_A_MENU < len(subjects),
        ),
    )


def _players(subject: Subject) -> Text:
    black, white = (literal(subject.name(seat)) for seat in (BLACK, WHITE))
    return say("{black} against {white}", black=black, white=white)


def _length(subject: Subject) -> Text:
    moves = len(subject.record.moves)
    return plural("{count} move", "{count} moves", moves) if moves else say("A position")
