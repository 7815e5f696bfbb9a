"""Recognises a puzzle in another table, even if it is filled in, renamed or slightly changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final

from engines.groups.table import Grid, GroupTable, Product, blanks, products, transpose

_CLUES_PER_OMISSION: Final = 5
_MOST_CHANGES: Final = 2
"""The most clues that may differ in a renamed copy. Each one more makes the search far longer."""

Renaming = dict[int, int]


def gives_away(table: GroupTable, puzzle: GroupTable) -> bool:
    """Whether the table is a copy of the puzzle. Only clues are compared, so no solution leaks."""
    if table.order != puzzle.order:
        return False
    clues = _telling_cells(puzzle.cells)
    changes = min(_MOST_CHANGES, len(clues) // 3)
    for grid in (table.cells, transpose(table.cells)):
        for names in _plain_renamings(table, puzzle):
            missing = sum(grid[names[a]][names[b]] != names[value] for a, b, value in clues)
            if missing <= len(clues) // _CLUES_PER_OMISSION:
                return True
        # Any full table of the same group holds the clues under some renaming, so skip those.
        cells = _telling_cells(grid)
        is_as_sparse = blanks(grid) and abs(len(cells) - len(clues)) <= changes
        is_close = is_as_sparse and _fewest_changes(clues, cells) <= changes
        if is_close and _can_rename(clues, cells, {}, changes):
            return True
    return False


def _telling_cells(grid: Grid) -> list[Product]:
    """The filled cells, leaving out the identity's row and column if both are complete."""
    plain = tuple(range(len(grid)))
    identities = {one for one in plain if grid[one] == plain == transpose(grid)[one]}
    cells = [cell for cell in products(grid) if identities.isdisjoint(cell[:2])]
    return cells or list(products(grid))


def _plain_renamings(table: GroupTable, puzzle: GroupTable) -> Iterator[Sequence[int]]:
    """Match labels by name, or else by position. A full table is matched only by name."""
    if set(table.labels) == set(puzzle.labels):
        yield [table.labels.index(label) for label in puzzle.labels]
    elif blanks(table.cells):
        yield range(table.order)


def _fewest_changes(clues: list[Product], cells: list[Product]) -> int:
    """A quick lower bound on the clues that any renaming leaves out, which spares most searches.

    A renaming keeps the number of clues in each row, in each column and with each value.
    """

    def counts(filled: list[Product], part: int) -> list[int]:
        return sorted(Counter(cell[part] for cell in filled).values(), reverse=True)

    pairs = (zip_longest(counts(clues, at), counts(cells, at), fillvalue=0) for at in range(3))
    return max(sum(max(0, needed - there) for needed, there in one) for one in pairs)


def _can_rename(clues: list[Product], cells: list[Product], names: Renaming, spare: int) -> bool:
    """Whether `names` can be extended so that all but `spare` of the clues are among the cells."""
    if not clues:
        return True
    # The clue with the most elements named already has the fewest cells that it could be.
    clue = max(clues, key=lambda one: sum(element in names for element in one))
    rest = [one for one in clues if one != clue]
    for cell in cells:
        if (more := _extended(names, clue, cell)) and _can_rename(rest, cells, more, spare):
            return True
    return spare > 0 and _can_rename(rest, cells, names, spare - 1)


def _extended(names: Renaming, clue: Product, cell: Product) -> Renaming | None:
    if any(names.get(old, new) != new for old, new in zip(clue, cell, strict=True)):
        return None
    more = names | dict(zip(clue, cell, strict=True))
    is_one_to_one = len(set(more.values())) == len(more)
    return more if is_one_to_one and tuple(more[old] for old in clue) == cell else None
