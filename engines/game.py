"""What every game has in common.

Seats are numbered from 0 in playing order. A move is a short string in the players' own notation
(`f5`, `QS`), which is stored in the game's log and carried in component ids as it is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Final, Protocol, Self, TypeVar

from engines.faults import Fault

DEALER: Final = -1
"""The seat that makes chance moves, such as deals. They are logged, so no seed is ever stored."""

Options = Mapping[str, str | int | bool]
"""A game's variant, fixed when it starts and stored as JSON."""

View_co = TypeVar("View_co", covariant=True)


class IllegalMove(Fault):
    """The rules forbid a move."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a game that was played to its end."""

    places: tuple[int, ...]
    """Each seat's place: 1 is first, and tied seats share a place."""

    feats: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """Counts by seat that belong on a player's record, such as `moons`."""


class State(Protocol[View_co]):
    """One immutable moment of a game."""

    def to_act(self) -> frozenset[int]:
        """The seats that may move: several at once, `DEALER` alone, or none when it is over."""

    def legal_moves(self, seat: int) -> Sequence[str]:
        """Everything that `seat` may do now; nothing if it is not to act."""

    def play(self, seat: int, move: str) -> Self:
        """The state after `move` and whatever it forces, such as a pass. Raises `IllegalMove`."""

    def deal(self, rng: Random) -> str:
        """The dealer's move. Games without chance are never asked, and inherit this."""
        raise TypeError("This game has nothing to deal.")

    def formalities(self) -> Sequence[tuple[int, str]]:
        """Seats and moves that may be played at once, since no choice of them changes a score."""
        return ()

    def outcome(self) -> Outcome | None:
        """The result, or None while the game goes on."""

    def view(self, seat: int | None) -> View_co:
        """All that `seat` is entitled to know. None is a spectator."""
