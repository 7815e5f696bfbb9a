"""A score for every legal move, and the best line.

Only nodes are budgeted, never time, so a position always gets the same answer.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from engines.othello.engine import analyse
from engines.othello.limits import Limits, SearchResult
from engines.othello.rules import Othello


class NodeBudget(NamedTuple):
    nodes: int
    """The nodes for finding the best move. Every move is then searched to the depth reached."""

    solve_at_empties: int
    """The moves are solved if this many squares or fewer are empty."""

    solving_nodes: int
    """The nodes for solving all the moves. When they run out, the rest keep their estimates."""


BUDGETS: Final = (
    NodeBudget(300_000, 16, 10_000_000),
    NodeBudget(2_500_000, 20, 60_000_000),
    NodeBudget(12_000_000, 24, 250_000_000),
)
"""The budget for the first analysis of a position, and for each request to go deeper."""

_LONGEST_ESTIMATED_LINE: Final = 8
_NODE_FACTOR: Final = 4
"""One move may take this many times the nodes that finding the best one was allowed."""


@dataclass(frozen=True, slots=True)
class Analysis:
    moves: tuple[SearchResult, ...]
    """Best first. There are none when the game is over."""

    line: tuple[str, ...] = ()
    """The best play for both, without passes. If its score is exact, as much as could be proved."""

    depth: int = 0
    """How many moves ahead the estimates look."""

    @property
    def exact(self) -> bool:
        return all(scored.exact for scored in self.moves)


def score_moves(position: Othello, budget: NodeBudget) -> Analysis:
    if position.turn is None:
        return Analysis(())
    # Positions this near the end are nearly always solved, so rough estimates will do for them.
    is_easily_solved = position.empties < budget.solve_at_empties - 2
    nodes = min(budget.nodes, BUDGETS[0].nodes) if is_easily_solved else budget.nodes
    limits = Limits(exact=0, nodes=nodes)
    limits, moves = replace(limits, depth=analyse(position, limits).depth), []
    for move in position.choices:
        moves.append(estimate(position, move, limits))
        limits = replace(limits, depth=moves[-1].depth)
    # A move that ran out of nodes has lowered the depth, so the moves before it are scored again.
    depth = limits.depth
    moves = _ranked(
        one if one.depth == depth else estimate(position, one.move, limits) for one in moves
    )
    left = budget.solving_nodes if position.empties <= budget.solve_at_empties else 0
    for at, estimated in enumerate(moves):
        if left > 0 and not estimated.exact:
            found = analyse(position, Limits(nodes=left), among=[estimated.move])
            left -= found.nodes
            moves[at] = found if found.exact else estimated
    moves = _ranked(moves)
    limits = Limits(nodes=budget.solving_nodes) if moves[0].exact else limits
    return Analysis(tuple(moves), best_line(position, moves[0].move, limits), depth)


def estimate(position: Othello, move: str, limits: Limits) -> SearchResult:
    """A move's score at `limits.depth`, or as deep as its nodes allow.

    Scores swing from one depth to the next, so moves should be compared at the same depth. Nodes
    are limited too: a move that wins at once is searched to any depth for free, unlike the others.
    """
    found = analyse(position, limits.scaled(_NODE_FACTOR), among=[move])
    return replace(found, exact=position.then(move).turn is None)


def _ranked(moves: Iterable[SearchResult]) -> list[SearchResult]:
    return sorted(moves, key=lambda scored: (-scored.score, not scored.exact, scored.move))


def best_line(position: Othello, first: str, limits: Limits) -> tuple[str, ...]:
    """A few likely moves, or if `limits.exact` is not 0, as many as are proved to be perfect.

    Each move has `limits.nodes` to itself. That is cheap, as each looks less far than the last.
    """
    line, position = [first], position.then(first)
    longest = limits.depth if limits.exact else min(limits.depth, _LONGEST_ESTIMATED_LINE)
    while position.turn is not None and len(line) < longest:
        found = analyse(position, replace(limits, depth=limits.depth - len(line)))
        if limits.exact and not found.exact:
            break
        line.append(found.move)
        position = position.then(found.move)
    return tuple(line)
