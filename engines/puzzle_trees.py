"""A puzzle's whole game tree, worked out beforehand so that playing it needs no search."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

Tree: TypeAlias = "dict[str, tuple[Sequence[str], Tree | None]]"
"""Maps each move of the person solving to the defence's replies and the subtree after them.

The subtree is None if the move fails, and empty once the puzzle is solved. A tree can be stored as
JSON and used as it is read back.
"""


def follow(tree: Tree, moves: Iterable[str]) -> tuple[list[str], Tree]:
    """Play the solver's correct `moves`. Returns both sides' moves, and the subtree reached."""
    line: list[str] = []
    for move in moves:
        replies, rest = tree[move]
        assert rest is not None
        line += [move, *replies]
        tree = rest
    return line, tree


def good_moves(tree: Tree) -> list[str]:
    return [move for move, (_, rest) in tree.items() if rest is not None]
