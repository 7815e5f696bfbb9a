"""Going over a game: what each move was worth, and where it was won and lost.

`assess` each move in turn, then `summarise` the list.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.rules import BLACK, WHITE, Othello

MIDGAME: Final = Limits(exact=0, nodes=4_000_000, seconds=1.0)
ENDGAME: Final = Limits(exact=20, nodes=60_000_000, seconds=3.0)
WORST_SHOWN: Final = 3
LEAST_MISTAKE: Final = 1.0
"""A smaller loss, in discs, is within the engine's own doubt."""


class Assessment(NamedTuple):
    """The engine's opinion of one move. In JSON it is a list, which `Assessment(*row)` reads."""

    number: int
    """The first move is 1. The position before it is `Othello.after(moves[:number - 1])`."""

    seat: int
    played: str
    best: str

    score: float
    """By how many discs the mover should win after the move played."""

    loss: float
    """How many more the best move would have kept."""

    exact: bool


@dataclass(frozen=True, slots=True)
class Review:
    leads: tuple[float, ...]
    """Black's lead in discs at the start, and after each move."""

    lost: tuple[float, float]
    """The discs that Black and White gave away in all."""

    worst: tuple[Assessment, ...]
    """The three costliest mistakes, worst first; fewer in a clean game."""


def assess(game: Othello, number: int, *, effort: float = 1.0) -> Assessment:
    """Judge move `number`, from 1 to `len(game.moves)`. It takes a tenth of a second or so."""
    if not 1 <= number <= len(game.moves):
        raise IndexError(f"The game has no move {number}.")
    before, played = Othello.after(game.moves[: number - 1]), game.moves[number - 1]
    assert before.turn is not None
    limits = (ENDGAME if before.empties <= ENDGAME.exact else MIDGAME).scaled(effort)
    best = actual = analyse(before, limits)
    if played != best.move:
        # Scores swing from one depth to the next, so only those of the same depth compare.
        alike = replace(limits, depth=best.depth, exact=limits.exact if best.exact else 0)
        actual = analyse(before, alike, among=[played])
    loss = max(0.0, best.score - actual.score)
    better = best.move if loss else played
    exact = best.exact and actual.exact
    return Assessment(number, before.turn, played, better, actual.score, loss, exact)


def summarise(assessments: Sequence[Assessment]) -> Review:
    leads = (move.score if move.seat == BLACK else -move.score for move in assessments)
    black, white = (
        sum(move.loss for move in assessments if move.seat == seat) for seat in (BLACK, WHITE)
    )
    mistakes = [move for move in assessments if move.loss >= LEAST_MISTAKE]
    mistakes.sort(key=lambda move: -move.loss)
    return Review((0.0, *leads), (black, white), tuple(mistakes[:WORST_SHOWN]))
