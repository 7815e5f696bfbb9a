"""Measures a player's strength as the number of playouts at which plain UCT is an even match."""

from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import Final, Protocol, Self

from engines.noughts.ultimate.memory import as_array, compiled_rng
from engines.noughts.ultimate.rules import Ultimate

GAMES: Final = 80
_SETTLING_GAMES: Final = 16
"""These first games take bigger steps to find the player's level, and do not count."""

_RUNGS_A_DOUBLING: Final = 2
_HIGHEST_RUNG: Final = 15 * _RUNGS_A_DOUBLING


class UltimatePlayer(Protocol):
    def choose(self, state: Ultimate, rng: Random) -> int: ...


@dataclass(frozen=True, slots=True)
class Uct:
    playouts: int
    """The playouts for each move. With none it plays at random."""

    def choose(self, state: Ultimate, rng: Random) -> int:
        from engines.noughts.ultimate.fast.board import position_after
        from engines.noughts.ultimate.fast.uct import uct_move

        return uct_move(position_after(as_array(state.moves)), self.playouts, compiled_rng(rng))


def play_game(crosses: UltimatePlayer, noughts: UltimatePlayer, rng: Random) -> Ultimate:
    state = Ultimate()
    while state.playable:
        state = state.after((crosses, noughts)[state.seat_to_move].choose(state, rng))
    return state


def score(player: UltimatePlayer, seat: int, opponent: UltimatePlayer, rng: Random) -> float:
    """Play one game: 1 if `player` wins it, ½ for a draw and 0 for a loss."""
    game = play_game(opponent, player, rng) if seat else play_game(player, opponent, rng)
    return 0.5 if game.winner is None else float(game.winner == seat)


@dataclass(frozen=True, slots=True)
class Measurement:
    """A staircase test against UCT: a win gives UCT more playouts, and a loss gives it fewer.

    It advances one game at a time, so that it can share a thread. No game is learned from.
    """

    rungs: tuple[int, ...] = (6 * _RUNGS_A_DOUBLING,)
    """UCT's level in each game so far, and last in the next game. Two rungs double its playouts."""

    @property
    def finished(self) -> bool:
        return len(self.rungs) > GAMES

    @property
    def playouts(self) -> float:
        """The number of playouts at which UCT is an even match for the player."""
        return _playouts(fmean(self.rungs[_SETTLING_GAMES:]))

    def after_a_game(self, player: UltimatePlayer) -> Self:
        played, rung = len(self.rungs) - 1, self.rungs[-1]
        result = score(player, played % 2, Uct(round(_playouts(rung))), Random(played))
        stride = _RUNGS_A_DOUBLING if played < _SETTLING_GAMES else 1
        rung = min(max(rung + round(2 * result - 1) * stride, 0), _HIGHEST_RUNG)
        return replace(self, rungs=(*self.rungs, rung))


def _playouts(rung: float) -> float:
    return float(2 ** (rung / _RUNGS_A_DOUBLING))
