"""The learner's comments on a game: how it rates a player's moves, and what the game taught it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from engines.noughts.board import MARKS
from engines.noughts.remarks import RemarkKind
from engines.noughts.ultimate.memory import NetworkPlayer, UltimateMemory
from engines.noughts.ultimate.notation import move_name
from engines.noughts.ultimate.rules import Ultimate
from engines.remarks import Remark

CLOSE_ENOUGH: Final = 2
"""A move within this many percentage points of the learner's favourite is not called a mistake."""


@dataclass(frozen=True, slots=True)
class RatedMove:
    state: Ultimate
    played: int
    percents: tuple[tuple[int, int], ...]
    """Each legal move, with the score out of 100 that the learner expects for whoever makes it."""

    @property
    def favourite(self) -> int:
        return max(self.percents, key=lambda rated: rated[1])[0]

    def percent(self, move: int) -> int:
        return dict(self.percents)[move]

    @property
    def cost(self) -> int:
        return self.percent(self.favourite) - self.percent(self.played)


def rate_moves(player: NetworkPlayer, game: Ultimate, seat: int) -> list[RatedMove]:
    """The moves that `seat` has made, wherever it had a choice."""
    return [
        RatedMove(state, played, tuple((m, _percent(player, state, m)) for m in state.choices()))
        for state, played in _turns(game)
        if state.seat_to_move == seat and len(state.choices()) > 1
    ]


def change_of_mind(before: UltimateMemory, now: UltimateMemory, game: Ultimate) -> Remark:
    """A remark on the move whose value learning changed most, or on the count of games if none."""
    views = [
        (_percent(before.player, state, move), _percent(now.player, state, move), state, move)
        for state, move in _turns(game)
    ]
    old, new, state, move = max(views, key=lambda view: abs(view[0] - view[1]))
    if old == new:
        return Remark(RemarkKind.GAME_COUNTED, {"count": now.games})
    values: dict[str, str | int] = {
        "move": len(state.moves) + 1,
        "played": move_name(move),
        "mark": MARKS[state.seat_to_move],
        "old": old,
        "new": new,
    }
    return Remark(RemarkKind.THINKS_BETTER if new > old else RemarkKind.THINKS_WORSE, values)


def _turns(game: Ultimate) -> Iterator[tuple[Ultimate, int]]:
    state = Ultimate()
    for move in game.moves:
        yield state, move
        state = state.after(move)


def _percent(player: NetworkPlayer, state: Ultimate, move: int) -> int:
    return round(100 * player.prospects(state, move))
