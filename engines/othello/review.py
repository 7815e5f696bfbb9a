"""Reviews a game: what each move was worth, and which were the worst mistakes.

`judge` each of the `chosen` moves, then `summarise` the list. Only nodes are budgeted, never time,
so a game always gets the same review.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from engines.othello.analysis import estimate
from engines.othello.engine import analyse
from engines.othello.limits import Limits, SearchResult
from engines.othello.records import Record
from engines.othello.rules import BLACK, WHITE, Othello

MIDGAME: Final = Limits(exact=0, nodes=3_000_000)
ENDGAME: Final = Limits(exact=20, nodes=300_000_000)
WORST_SHOWN: Final = 3
BOTH: Final = 2
"""In place of a seat, this asks for both players' mistakes."""
LEAST_MISTAKE: Final = 2.0
"""The smallest real loss, since final scores are even. A smaller estimate is only noise."""

_WIPEOUT: Final = 64


class Assessment(NamedTuple):
    """The engine's opinion of one move. In JSON it is a list, which `Assessment(*row)` reads."""

    number: int
    """The first move is 1. The position before it is `record.positions[number - 1]`."""

    seat: int
    played: str
    best: str

    score: float
    """By how many discs the mover should win after the move played."""

    loss: float
    """How many discs better the best move was."""

    exact: bool

    @property
    def is_mistake(self) -> bool:
        return self.loss >= LEAST_MISTAKE

    @property
    def lead(self) -> float:
        """Black's lead in discs after the move."""
        return self.score if self.seat == BLACK else -self.score


@dataclass(frozen=True, slots=True)
class Review:
    leads: tuple[float, ...]
    """Black's lead in discs before the first move judged, and after each."""

    lost: tuple[float, float]
    """The discs that Black and White gave away in all."""

    worst: tuple[Assessment, ...]
    """The three costliest mistakes, worst first; fewer in a clean game."""

    unjudged: int = 0
    """How many moves came before the first one judged."""


def chosen(record: Record) -> range:
    """The numbers of the moves that the players made for themselves."""
    return range(record.drawn + 1, len(record.moves) + 1)


def judge(record: Record, number: int) -> Assessment:
    """Judge move `number`. It takes a tenth of a second or so."""
    before, played = record.positions[number - 1], record.moves[number - 1]
    assert before.turn is not None
    best, actual = _solved(before, played) or _estimated(before, played)
    loss = max(0.0, best.score - actual.score)
    better = best.move if loss else played
    exact = best.exact and actual.exact
    return Assessment(number, before.turn, played, better, actual.score, loss, exact)


def summarise(assessments: Sequence[Assessment], seat: int = BOTH) -> Review:
    """Sum up the moves judged. With a `seat`, only that player's mistakes are listed."""
    first = assessments[0]
    opening = first._replace(score=first.score + first.loss).lead
    black, white = (
        sum(move.loss for move in assessments if move.seat == side) for side in (BLACK, WHITE)
    )
    leads = (opening, *(move.lead for move in assessments))
    worst = mistakes(assessments, seat)[:WORST_SHOWN]
    return Review(leads, (black, white), tuple(worst), first.number - 1)


def mistakes(assessments: Sequence[Assessment], seat: int = BOTH) -> list[Assessment]:
    """Worst first."""
    found = [move for move in assessments if move.is_mistake and seat in (BOTH, move.seat)]
    return sorted(found, key=lambda move: -move.loss)


def _solved(before: Othello, played: str) -> tuple[SearchResult, SearchResult] | None:
    if before.empties > ENDGAME.exact:
        return None
    best = analyse(before, ENDGAME)
    actual = best if best.move == played else analyse(before, ENDGAME, among=[played])
    return (best, actual) if best.exact and actual.exact else None


def _estimated(before: Othello, played: str) -> tuple[SearchResult, SearchResult]:
    found = analyse(before, MIDGAME)
    alike = replace(MIDGAME, depth=found.depth)
    # A search that ran out of nodes may return a score from an unfinished iteration.
    cut_short = MIDGAME.nodes is not None and found.nodes > MIDGAME.nodes
    best = estimate(before, found.move, alike) if cut_short else found
    # One move's score may be certain without its being the best, unless it is a wipeout.
    best = replace(best, exact=found.score >= _WIPEOUT and before.then(found.move).turn is None)
    return best, best if played == best.move else estimate(before, played, alike)
