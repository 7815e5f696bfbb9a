"""Whether studying one game or position would give away something about another."""

from collections.abc import Iterable, Sequence
from typing import Final

from engines.othello import book
from engines.othello.rules import Othello
from engines.othello.symmetry import SYMMETRIES, turned_discs

_COMMON_OPENING: Final = 8
"""A finished game may share this many moves with a live one by chance."""

_COMMON_START: Final = 2
"""There are so few ways to make these moves that stepping through them is no help."""

_RECENT: Final = 3
"""With the last move or two changed, a game would still say much about the position now."""

_DISCS_PER_CHANGE: Final = 6
"""One square in this many may differ. Separate games are further apart, except in the opening."""


def bears_on(studied: Sequence[Othello], live: Sequence[Othello]) -> bool:
    """Whether two lines of play meet, or nearly, however they are turned or the moves ordered."""
    played, from_start = len(live) - 1, studied[0].from_start
    if studied[-1].turn is None and played < _COMMON_OPENING:
        return False
    # In the opening, only a board that was set up by hand is suspect: real games pass close by.
    suspect = not from_start or played > 2 * _COMMON_OPENING
    if suspect and comes_near(studied, _around_the_end(live)):
        return True
    studied_keys, live_keys = list(map(book.key, studied)), list(map(book.key, live))
    if studied_keys[-1] in live_keys[_COMMON_START + 1 :]:
        return True
    shared_by_chance = min(_COMMON_OPENING, max(1, played)) if from_start else 0
    return not set(live_keys[1:][-_RECENT:]).isdisjoint(studied_keys[shared_by_chance:])


def comes_near(studied: Iterable[Othello], positions: Iterable[Othello]) -> bool:
    """Whether any studied position is one of these, turned, recoloured or slightly changed."""
    images = {
        (turned_discs(black, symmetry), turned_discs(white, symmetry))
        for black, white in {one.discs for one in studied}
        for symmetry in SYMMETRIES
    }
    for position in positions:
        black, white = position.discs
        allowed = (black | white).bit_count() // _DISCS_PER_CHANGE
        if any(
            (black ^ first | white ^ second).bit_count() <= allowed
            or (black ^ second | white ^ first).bit_count() <= allowed
            for first, second in images
        ):
            return True
    return False


def _around_the_end(live: Sequence[Othello]) -> list[Othello]:
    """The latest few positions, and every one that is a move or two ahead."""
    next_ones = [live[-1].then(move) for move in live[-1].choices]
    after_those = [one.then(move) for one in next_ones for move in one.choices]
    return [*live[1:][-_RECENT:], *next_ones, *after_those]
