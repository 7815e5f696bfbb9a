"""Makes puzzles: endgames in which exactly one move wins."""

from random import Random
from typing import Final

from engines.othello.engine import analyse
from engines.othello.grading import close_games
from engines.othello.limits import Limits
from engines.othello.rules import Othello
from engines.puzzle_trees import Tree

FEWEST_CHOICES: Final = 4

_EXACT: Final = Limits(probcut=False)
_SHALLOW: Final = Limits(depth=1, exact=0)


def make_puzzle(empties: int, random: Random) -> tuple[Othello, Tree]:
    """A puzzle and its tree. The winning move is never the one that a one-ply search prefers."""
    positions = close_games(random)
    while True:
        position = next(positions)
        if position.empties != empties or len(position.choices) < FEWEST_CHOICES:
            continue
        winning = [move for move in position.choices if _wins(position, move)]
        if len(winning) == 1 and analyse(position, _SHALLOW).move not in winning:
            return position, _tree(position)


def _wins(position: Othello, move: str) -> bool:
    return analyse(position, _EXACT, among=[move]).score > 0


def _tree(position: Othello) -> Tree:
    tree: Tree = {}
    for move in position.choices:
        after, replies = position.then(move), []
        while after.turn not in (position.turn, None):
            replies.append(analyse(after, _EXACT).move)
            after = after.then(replies[-1])
        tree[move] = replies, _tree(after) if _wins(position, move) else None
    return tree
