"""Setting a table with exactly one completion, and marking an attempt at it."""

from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase
from typing import Final

from engines.groups.board import ProofBoard
from engines.groups.catalogue.store import groups_of_order
from engines.groups.deduction import deduce
from engines.groups.group import relabelled
from engines.groups.options import Difficulty
from engines.groups.table import Grid, GroupTable, blanks, freeze, grid_of, products
from engines.groups.teaching.attempts import changed_clues, with_clues
from engines.groups.time_limit import TimeLimit

_SECONDS: Final = 30.0
_MOST_BLANK: Final = {Difficulty.EASY: 0.5, Difficulty.MEDIUM: 0.85, Difficulty.HARD: 1.0}
"""The largest share of the removable cells that a puzzle leaves blank."""


@dataclass(frozen=True, slots=True)
class MarkedAttempt:
    """An attempt, laid out like its puzzle."""

    grid: Grid
    wrong: frozenset[tuple[int, int]]
    missing: int
    rest: GroupTable
    """The puzzle with the right cells filled in, which is what is left to solve."""
    changed: frozenset[tuple[int, int]] = frozenset()
    """The clues that the attempt changed. `grid` has the puzzle's values for them."""

    @property
    def is_solved(self) -> bool:
        return not (self.wrong or self.missing or self.changed)


def make_puzzle(order: int, difficulty: Difficulty, random: Random) -> GroupTable:
    """Cells are rubbed out for as long as the rules can restore them, which proves uniqueness.

    An easy puzzle needs no associativity. A hard one hides its identity and has no cell to spare.
    """
    hard = difficulty is Difficulty.HARD
    letters = [letter for letter in ascii_lowercase if letter not in "eilo"]
    labels = tuple(letters[:order] if hard else ["e", *letters[: order - 1]])
    elements = (
        random.sample(range(order), order)
        if hard
        else [0, *random.sample(range(1, order), order - 1)]
    )
    group = random.choice(groups_of_order(order)).table()
    given = set(products(freeze(relabelled(group, elements).tolist())))
    removable = sorted(cell for cell in given if hard or (cell.left and cell.right))
    random.shuffle(removable)
    fewest = len(given) - round(_MOST_BLANK[difficulty] * len(removable))
    limit = TimeLimit(_SECONDS)
    for cell in removable:
        if len(given) == fewest:
            break
        board = ProofBoard(GroupTable(labels, grid_of(order, given - {cell})))
        board.copy_givens()
        deduce(board, limit, associativity=difficulty is not Difficulty.EASY)
        if not board.blanks:
            given.remove(cell)
    return GroupTable(labels, grid_of(order, given), spellings=labels)


def mark_attempt(typed: Grid, puzzle: GroupTable, solution: Grid) -> MarkedAttempt:
    """An attempt may leave out the clues. One that changes a clue is not marked.

    A changed clue suggests that we misread the layout, so the other cells may be misread too.
    """
    grid, changed = with_clues(typed, puzzle), changed_clues(typed, puzzle)
    if changed:
        return MarkedAttempt(grid, frozenset(), blanks(grid), puzzle, changed)
    wrong = frozenset((a, b) for a, b, value in products(grid) if value != solution[a][b])
    right_so_far = [cell for cell in products(grid) if cell[:2] not in wrong]
    rest = replace(puzzle, cells=grid_of(puzzle.order, right_so_far))
    return MarkedAttempt(grid, wrong, blanks(grid), rest)
