"""Lays out a Cayley diagram, and says whether it would fit a phone's screen."""

from collections.abc import Sequence
from itertools import product
from math import cos, dist, sin, tau
from typing import Final

from cogs.groups.pages import Diagram, Edge, Node
from engines.groups.group import Group
from engines.groups.teaching.about import plainest_generators

Point = tuple[float, float]

_MOST_ELEMENTS: Final = 24
_MOST_LINES: Final = 36
_MOST_GENERATORS: Final = 3
_SWEEPS: Final = 4


def fits(group: Group) -> bool:
    if not 1 < group.order <= _MOST_ELEMENTS:
        return False
    generators = plainest_generators(group)
    return len(generators) <= _MOST_GENERATORS and len(_edges(group, generators)) <= _MOST_LINES


def lay_out(labels: Sequence[str], group: Group, generators: Sequence[int]) -> Diagram:
    """Put each cycle of the first generator on a ring, rotated to keep the other edges short."""
    edges = _edges(group, generators)
    cycles = _cycles(group, generators)
    rings = _rings(len(cycles), len(cycles[0]))
    where = {
        a: ring[n] for cycle, ring in zip(cycles, rings, strict=True) for n, a in enumerate(cycle)
    }

    def length(trial: dict[int, Point]) -> float:
        return round(sum(dist(trial[edge.start], trial[edge.end]) ** 2 for edge in edges), 6)

    def turned(number: int, ring: list[Point]) -> list[dict[int, Point]]:
        cycle = cycles[number]
        return [
            {a: ring[(start + way * n) % len(ring)] for n, a in enumerate(cycle)}
            for way, start in product((1, -1), range(len(ring)))
        ]

    for _, number in product(range(_SWEEPS), range(len(cycles))):
        # With only two rings, the identity's is not rotated, so the identity stays at the top.
        if number or len(cycles) > 2:
            where = min((where | one for one in turned(number, rings[number])), key=length)
    nodes = (
        Node(label, *where[a], is_highlighted=a == group.identity) for a, label in enumerate(labels)
    )
    return Diagram(tuple(nodes), tuple(edges), generators=tuple(generators))


def _edges(group: Group, generators: Sequence[int]) -> list[Edge]:
    """A generator that is its own inverse gets one edge, with no arrow, for both directions."""
    return [
        Edge(a, group.grid[a][generator], style, arrow=group.element_orders[generator] > 2)
        for style, generator in enumerate(generators)
        for a in range(group.order)
        if group.element_orders[generator] > 2 or a < group.grid[a][generator]
    ]


def _cycles(group: Group, generators: Sequence[int]) -> list[list[int]]:
    """The first generator's cycles, ordered so that connected cycles get neighbouring rings."""
    cycles: list[list[int]] = []

    def visit(start: int) -> None:
        if not any(start in cycle for cycle in cycles):
            cycle = [start]
            while (step := group.grid[cycle[-1]][generators[0]]) != start:
                cycle.append(step)
            cycles.append(cycle)
            for a, generator in product(cycle, generators[1:]):
                visit(group.grid[a][generator])

    visit(group.identity)
    return cycles


def _rings(count: int, size: int) -> list[list[Point]]:
    """The points of each ring. Rings are concentric, or side by side if there are too many."""

    def ring(centre: Point, radius: float, points: int, turn: float = 0) -> list[Point]:
        angles = (tau * (turn + n / points) for n in range(points))
        return [(centre[0] + radius * sin(a), centre[1] - radius * cos(a)) for a in angles]

    middle = (0.5, 0.5)
    if size == 2 and count > 1:
        # Pairs are the spokes between two rings, or the sides of one square.
        if count == 2:
            return [[(0.1, 0.1), (0.9, 0.1)], [(0.1, 0.9), (0.9, 0.9)]]
        outer, inner = (ring(middle, radius, count, -1 / 8) for radius in (0.68, 0.29))
        return [list(pair) for pair in zip(outer, inner, strict=True)]
    if count <= 2:
        inner_radius = 0.2 if size < 5 else 0.27 if size < 9 else 0.33
        radii = (0.5, inner_radius)[:count]
        if size == 4:
            return [ring(middle, radius * 1.35, size, -1 / 8) for radius in radii]
        return [ring(middle, radius, size) for radius in radii]
    if count == 3 and size > 3:
        return [ring(middle, radius, size) for radius in (0.5, 0.34, 0.18)]
    radius = 0.17 if count <= 4 else 0.115
    centres = ring(middle, (0.5 - radius) * (1.35 if count == 4 else 1), count, -0.5 / count)
    return [ring(centre, radius, size, (n - 0.5) / count) for n, centre in enumerate(centres)]
