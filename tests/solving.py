"""Solving a puzzle from its stored tree."""

from engines.puzzle_trees import follow, good_moves


def solution(tree):
    """The solver's moves in one line that succeeds."""
    if not tree:
        return []
    move = good_moves(tree)[0]
    return [move, *solution(follow(tree, [move])[1])]
