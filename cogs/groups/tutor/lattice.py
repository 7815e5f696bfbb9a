"""Lays out a lattice of subgroups, and says whether it would fit a phone's screen.

Subgroups of one order share a row. Each is then moved along its row to reduce crossings and
overlaps. Distances are fractions of the picture's width.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from cogs.groups.pages import Diagram, Edge, Node
from engines.groups.teaching.about import NamedSubgroup, Subgroups

Floats = NDArray[np.float64]

_MOST_SUBGROUPS: Final = 16
_MOST_IN_A_ROW: Final = 7
_LETTER, _PADDING, _NUMBER = 0.021, 0.04, 0.11
"""About how much of a row's width a letter, a node's padding and a numbered node take."""
_WIDEST: Final = 0.4
"""The widest that any node but the top one may be, since edges have to pass it."""
_PLACES: Final = np.linspace(0, 1, 41)
_STARTS, _SWEEPS = 16, 3


def fits(subgroups: Subgroups) -> bool:
    rows = Counter(len(subgroup.members) for subgroup in subgroups.smallest)
    return 1 < rows.total() <= _MOST_SUBGROUPS and max(rows.values()) <= _MOST_IN_A_ROW


def lay_out(
    names: Sequence[str], subgroups: Sequence[NamedSubgroup], covers: Sequence[tuple[int, int]]
) -> Diagram:
    orders = sorted({len(subgroup.members) for subgroup in subgroups})
    level = np.array([orders.index(len(subgroup.members)) for subgroup in subgroups])
    widths = np.array([_PADDING + _LETTER * len(name) for name in names])
    is_crowded = bool(np.bincount(level, widths).max() > 1 or widths[:-1].max() > _WIDEST)
    if is_crowded:
        widths[:] = _NUMBER
    search, random = _LayoutSearch(level, widths, covers), np.random.default_rng(0)
    x = min(
        (search.optimise(random) for _ in range(_STARTS)), key=lambda x: search.cost(x[None])[0]
    )
    heights = [1 - row / (len(orders) - 1) for row in range(len(orders))]
    nodes = (
        Node(name, float(x[n]), heights[level[n]], is_highlighted=subgroups[n].is_normal)
        for n, name in enumerate(names)
    )
    edges = tuple(Edge(low, high) for low, high in covers)
    levels = tuple(zip(heights, orders, strict=True))
    return Diagram(tuple(nodes), edges, levels=levels, is_crowded=is_crowded)


class _LayoutSearch:
    """A local search for the nodes' x positions.

    Each gap that the cost depends on is linear in those positions, so one matrix product measures
    the gaps of many layouts at once.
    """

    def __init__(
        self, level: NDArray[np.intp], widths: Floats, covers: Sequence[tuple[int, int]]
    ) -> None:
        self._level, self._widths = level, widths
        node, everyone = np.eye(len(level)), range(len(level))

        def at(edge: tuple[int, int], row: int) -> Floats:
            low, high = edge
            share = (row - level[low]) / (level[high] - level[low])
            place: Floats = (1 - share) * node[low] + share * node[high]
            return place

        def matrix(rows: list[Floats]) -> Floats:
            return np.reshape(rows, (-1, len(level))).T

        gaps = [
            (node[a] - node[b], (widths[a] + widths[b]) / 2)
            for a, b in combinations(everyone, 2)
            if level[a] == level[b]
        ]
        self._neighbours = matrix([gap for gap, _ in gaps]), np.array([room for _, room in gaps])
        gaps = [
            (node[n] - at(edge, level[n]), widths[n] / 2 + 0.03)
            for n, edge in product(everyone, covers)
            if level[edge[0]] < level[n] < level[edge[1]]
        ]
        self._passing = matrix([gap for gap, _ in gaps]), np.array([room for _, room in gaps])
        shared = [
            (one, other, max(level[[one[0], other[0]]]), min(level[[one[1], other[1]]]))
            for one, other in combinations(covers, 2)
        ]
        shared = [pair for pair in shared if pair[2] < pair[3]]
        self._below = matrix([at(one, low) - at(other, low) for one, other, low, _ in shared])
        self._above = matrix([at(one, high) - at(other, high) for one, other, _, high in shared])
        self._slants = matrix([node[low] - node[high] for low, high in covers])

    def cost(self, xs: Floats) -> Floats:
        """The cost of each layout in `xs`: crossings, overlaps and slanting edges all add to it."""

        def lack(gaps: Floats, room: Floats) -> Floats:
            short: Floats = np.maximum(0, room - np.abs(xs @ gaps))
            return short

        crossings = ((xs @ self._below) * (xs @ self._above) < -1e-9).sum(axis=1)
        overhang = np.maximum(0, np.abs(xs - 0.5) - (1 - self._widths) / 2)
        total: Floats = (
            crossings
            + 400 * (lack(*self._neighbours).sum(axis=1) + overhang.sum(axis=1))
            + 30 * lack(*self._passing).sum(axis=1)
            + ((xs @ self._slants) ** 2).sum(axis=1)
            # Where there is room to spare, nodes spread out, and the whole stays in the middle.
            + 15 * (lack(self._neighbours[0], 2.4 * self._neighbours[1]) ** 2).sum(axis=1)
            + 15 * (lack(self._passing[0], 2.4 * self._passing[1]) ** 2).sum(axis=1)
            + 5 * ((xs[:, [0, -1]] - 0.5) ** 2).sum(axis=1)
        )
        return total

    def optimise(self, random: np.random.Generator) -> Floats:
        rows = [np.flatnonzero(self._level == row) for row in np.unique(self._level)]
        x = np.empty(len(self._level))
        for row in rows:
            x[row] = self._packed(random.permutation(row))[row]
        for _, row in product(range(_SWEEPS), rows):
            for n in row:
                slid = np.tile(x, (len(_PLACES) + 1, 1))
                slid[1:, n] = _PLACES
                others = [a for a in sorted(row, key=lambda a: x[a]) if a != n]
                moved = np.tile(x, (len(row), 1))
                for place in range(len(row)):
                    moved[place, row] = self._packed(np.insert(others, place, n).astype(int))[row]
                trials = np.concatenate([slid, moved])
                x = trials[self.cost(trials).argmin()]
        return x

    def _packed(self, row: NDArray[np.intp]) -> Floats:
        """The x positions of these nodes in this order, with the spare width shared evenly."""
        shares = self._widths[row] + (1 - self._widths[row].sum()) / len(row)
        x = np.zeros(len(self._level))
        x[row] = shares.cumsum() - shares / 2
        return x
