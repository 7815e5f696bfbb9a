"""Endgame problems, and their exact solution."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Final

from engines.othello.faults import BadRecord, RecordError
from engines.othello.limits import SearchResult
from engines.othello.records import Record
from engines.othello.records.record import PASS
from engines.othello.rules import BLACK, Othello

MOST_EMPTIES: Final = 32
"""Each further empty square doubles the time or more, and this many can already take hours."""

TABLE_BITS: Final = 22
"""100 MB, touched only as it is needed."""


@dataclass(frozen=True, slots=True)
class EndgameProblem:
    position: Othello
    seat: int
    """Whose move and score are wanted, though they may have to pass."""


def problem_in(record: Record) -> EndgameProblem:
    """The position at a record's end. Raises `BadRecord` if it is too far from the game's end."""
    end = record.end
    if end.turn is not None and end.empties > MOST_EMPTIES:
        raise BadRecord(RecordError.TOO_EARLY, count=end.empties, limit=MOST_EMPTIES)
    if not record.moves:
        return EndgameProblem(end, end.stated_seat)
    return EndgameProblem(end, BLACK if end.turn is None else end.turn)


class Solver:
    """Exact answers, from a table far larger than play can afford. Making one loads Numba."""

    def __init__(self, threads: int = 1) -> None:
        from engines.othello.fast.knowledge import shipped
        from engines.othello.fast.team import Team

        self._team = Team(shipped(), TABLE_BITS, threads)

    def solve(
        self, problem: EndgameProblem, report: Callable[[SearchResult], None] = lambda _: None
    ) -> SearchResult:
        """The move may be `pass`. `report` is given the best guess so far, a few times a second."""
        position, seat = problem.position, problem.seat
        if position.turn is None:
            lead = position.score[seat] - position.score[1 - seat]
            return SearchResult(PASS, lead, depth=0, exact=True, nodes=0)

        def for_seat(found: SearchResult) -> SearchResult:
            return found if position.turn == seat else replace(found, move=PASS, score=-found.score)

        return for_seat(self._team.solve(position.sides, lambda found: report(for_seat(found))))
