"""Finds the group table that a table with a few mistakes was meant to be.

Two group tables on the same n elements differ in at least 2n cells, unless n is 4 or 6 (Dénes's
theorem). So one that differs from the given table in fewer than n cells is the nearest, however it
was found. Small orders, 4 and 6 among them, are settled by trying every table.
"""

from functools import cache
from itertools import permutations
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.groups.catalogue.store import groups_of_order
from engines.groups.group import is_group, relabelled
from engines.groups.table import BLANK, Grid, freeze

_EVERY_TABLE_UP_TO: Final = 7
_ROUNDS: Final = 4

Cells = NDArray[np.intp]


def nearest_group(cells: Grid) -> Grid | None:
    """The unique nearest group table, if it differs in under n cells. Blanks count as differing."""
    given, order = np.array(cells), len(cells)
    found = _by_trying_all(given) if order <= _EVERY_TABLE_UP_TO else _by_voting(given)
    if found is None or (found != given).sum() >= order:
        return None
    return freeze(found.tolist())


def _by_trying_all(given: Cells) -> Cells | None:
    tables = _every_table(len(given))
    distances = (tables != given).sum(axis=(1, 2))
    nearest = tables[distances == distances.min()]
    return np.array(nearest[0], np.intp) if len(nearest) == 1 else None


@cache
def _every_table(order: int) -> NDArray[np.uint8]:
    groups = [entry.table() for entry in groups_of_order(order)]
    tables = [relabelled(g, list(names)) for g in groups for names in permutations(range(order))]
    return np.unique(np.array(tables), axis=0)


def _by_voting(given: Cells) -> Cells | None:
    """Associativity gives each product in 2n other ways, so take the majority's value."""
    table = given
    for _ in range(_ROUNDS):
        table = (_votes(table) + _votes(table.T).transpose(1, 0, 2)).argmax(axis=2)
        if is_group(freeze(table.tolist())):
            return np.array(table, np.intp)
    return None


def _votes(table: Cells) -> Cells:
    """`votes[a, b, value]` counts the ways to write b as x·y for which (a·x)·y is that value."""
    order = len(table)
    votes = np.zeros((order, order, order), np.intp)
    xs, ys = np.nonzero(table != BLANK)
    for a, row in enumerate(table):
        values = table[row[xs], ys]
        known = (row[xs] != BLANK) & (values != BLANK)
        ballots = (table[xs, ys] * order + values)[known]
        votes[a] = np.bincount(ballots, minlength=order**2).reshape(order, order)
    return votes
