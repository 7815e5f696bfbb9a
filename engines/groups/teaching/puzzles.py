"""Setting a table with exactly one completion, and estimating how hard it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from math import log2
from random import Random
from string import ascii_lowercase
from typing import Final

from engines.groups.board import ProofBoard, Rule
from engines.groups.catalogue.store import groups_of_order
from engines.groups.deduction import deduce
from engines.groups.group import relabelled
from engines.groups.options import Difficulty
from engines.groups.table import Grid, GroupTable, blanks, freeze, grid_of, products
from engines.groups.time_limit import TimeLimit

_SECONDS: Final = 30.0
_MOST_BLANK: Final = {Difficulty.EASY: 0.5, Difficulty.MEDIUM: 0.85, Difficulty.HARD: 1.0}
"""The largest share of the removable cells that a puzzle leaves blank."""
_NEAR_ENOUGH, _MOST_TRIES = 40, 12


class TableTheme(StrEnum):
    """From the easiest idea to the hardest."""

    ROWS = auto()
    INVERSES = auto()
    IDENTITY = auto()
    ASSOCIATIVITY = auto()
    CANCELLING = auto()


_RULES: Final = {
    Rule.IDENTITY: (0.3, TableTheme.ROWS),
    Rule.ONLY_VALUE: (1.0, TableTheme.ROWS),
    Rule.ONLY_PLACE_IN_ROW: (2.0, TableTheme.ROWS),
    Rule.ONLY_PLACE_IN_COLUMN: (2.0, TableTheme.ROWS),
    Rule.INVERSE: (1.0, TableTheme.INVERSES),
    Rule.FIND_IDENTITY: (3.0, TableTheme.IDENTITY),
    Rule.ONLY_IDENTITY: (6.0, TableTheme.IDENTITY),
    Rule.REGROUP_LEFT: (7.0, TableTheme.ASSOCIATIVITY),
    Rule.REGROUP_RIGHT: (7.0, TableTheme.ASSOCIATIVITY),
    Rule.CANCEL_LEFT: (10.0, TableTheme.CANCELLING),
    Rule.CANCEL_RIGHT: (10.0, TableTheme.CANCELLING),
}
"""A guess at each rule's effort for a person, and its theme."""


@dataclass(frozen=True, slots=True)
class TablePuzzle:
    table: GroupTable
    rules: tuple[Rule, ...]
    """The rule that gives each blank, when the simplest is always tried first."""

    @property
    def theme(self) -> TableTheme:
        return max((_RULES[rule][1] for rule in self.rules), key=list(TableTheme).index)

    @property
    def grade(self) -> float:
        """Twice the effort is 220 points. A larger table takes longer to scan."""
        effort = sum(_RULES[rule][0] for rule in self.rules) * self.table.order / 4
        return round(300 + 220 * log2(1 + effort))


def make_puzzle(order: int, difficulty: Difficulty, random: Random) -> TablePuzzle:
    """An easy puzzle needs no associativity. A hard one hides its identity, with no spare clue."""
    side = order if difficulty is Difficulty.HARD else order - 1
    for puzzle in _rubbed_out(order, difficulty, random):
        if blanks(puzzle.table.cells) == round(_MOST_BLANK[difficulty] * side * side):
            break
    return puzzle


def graded_puzzle(grade: float, random: Random) -> TablePuzzle:
    def distance(puzzle: TablePuzzle) -> float:
        return abs(puzzle.grade - grade)

    found: list[TablePuzzle] = []
    while len(found) < _MOST_TRIES and all(distance(one) > _NEAR_ENOUGH for one in found):
        order = max(4, round(grade / 270 + random.uniform(-0.5, 1.5)))
        difficulty = random.choice(list(Difficulty)[grade > 1400 : 1 + 2 * (grade > 900)])
        found.append(min(_rubbed_out(order, difficulty, random), key=distance))
    return min(found, key=distance)


@lru_cache(maxsize=256)
def solution_of(puzzle: GroupTable) -> Grid:
    """The rules alone restore a puzzle's blanks, so this needs no search and no worker."""
    return _deduced(puzzle, TimeLimit(_SECONDS), associativity=True).grid


def _rubbed_out(order: int, difficulty: Difficulty, random: Random) -> Iterator[TablePuzzle]:
    """Rub out one more cell for as long as the rules can restore it, which proves uniqueness."""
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
    limit = TimeLimit(_SECONDS)
    for cell in removable:
        table = GroupTable(labels, grid_of(order, given - {cell}), spellings=labels)
        board = _deduced(table, limit, associativity=difficulty is not Difficulty.EASY)
        if not board.blanks:
            given.remove(cell)
            yield TablePuzzle(table, tuple(step.rule for step in board.steps))


def _deduced(table: GroupTable, limit: TimeLimit, *, associativity: bool) -> ProofBoard:
    board = ProofBoard(table)
    board.copy_givens()
    deduce(board, limit, associativity=associativity)
    return board
