"""Draws Cayley diagrams and subgroup lattices. Edges bend to keep clear of other nodes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from math import dist, hypot
from typing import Final, NamedTuple

from PIL import Image, ImageDraw

from bot.screens.drawing import GROUND, INK, MUTED, PANEL, PAPER, SERIES, font, png
from cogs.groups.pages import Diagram, Edge
from cogs.groups.pictures import can_letter

Point = tuple[float, float]

_SMOOTHING: Final = 2
_WIDTH: Final = 720 * _SMOOTHING
_MARGIN: Final = 20 * _SMOOTHING
_ROW_HEIGHT: Final = 150 * _SMOOTHING
_GUTTER: Final = 56 * _SMOOTHING
"""The space left of a lattice for its orders, and below a Cayley diagram for its key."""
_LETTER_SIZES: Final = tuple(size * _SMOOTHING for size in (36, 32, 28, 25))
_LINE: Final = 4 * _SMOOTHING
_CLEARANCE: Final = 8 * _SMOOTHING
_DASHES: Final = ((1, 0), (20 * _SMOOTHING, 11 * _SMOOTHING), (6 * _SMOOTHING, 7 * _SMOOTHING))
"""Dash and gap lengths for each generator, so that edges differ by more than colour."""
_BENDS: Final = (0, *(sign * step / 10 for step in range(1, 10) for sign in (1, -1)))


class Pill(NamedTuple):
    """A node as it is drawn: a label in a box with round ends."""

    label: str
    centre: Point
    half_width: float
    half_height: float

    def distance(self, point: Point) -> float:
        """The distance from the pill's outline to the point, negative if the point is inside."""
        across = max(0, abs(point[0] - self.centre[0]) - (self.half_width - self.half_height))
        return hypot(across, point[1] - self.centre[1]) - self.half_height


class Placing(NamedTuple):
    pills: tuple[Pill, ...]
    letter_size: int
    height: int


def diagram_picture(diagram: Diagram) -> bytes:
    placing = place(diagram)
    pills, letters = placing.pills, font(placing.letter_size, bold=True)
    image = Image.new("RGB", (_WIDTH, placing.height + _GUTTER * bool(diagram.generators)), GROUND)
    draw = ImageDraw.Draw(image)
    for y, order in diagram.levels:
        row = next(p for p, node in zip(pills, diagram.nodes, strict=True) if node.y == y)
        draw.text((_GUTTER * 0.6, row.centre[1]), str(order), MUTED, font(_LETTER_SIZES[2]), "mm")
    for edge in diagram.edges:
        colour = SERIES[edge.style] if diagram.generators else MUTED
        _stroke(draw, route(edge, placing), colour, edge.style, arrow=edge.arrow)
    for pill, node in zip(pills, diagram.nodes, strict=True):
        (x, y), across, down = pill.centre, pill.half_width, pill.half_height
        box = (x - across, y - down, x + across, y + down)
        draw.rounded_rectangle(
            box, down, PAPER if node.is_highlighted else PANEL, PAPER, _LINE // 2
        )
        draw.text(pill.centre, pill.label, INK if node.is_highlighted else PAPER, letters, "mm")
    _key(draw, diagram, placing)
    return png(image.reduce(_SMOOTHING))


def is_numbered(diagram: Diagram) -> bool:
    pairs = zip(place(diagram).pills, diagram.nodes, strict=True)
    return any(pill.label != node.label for pill, node in pairs)


@lru_cache(maxsize=16)
def place(diagram: Diagram) -> Placing:
    """Place the nodes with the largest labels that do not overlap, or else with numbers."""
    labels = [node.label for node in diagram.nodes]
    numbers = [str(number + 1) for number in range(len(labels))]
    may_label = can_letter("".join(labels)) and not diagram.is_crowded
    for names in [labels, numbers] if may_label else [numbers]:
        for size in _LETTER_SIZES:
            placing = _placed(diagram, names, size)
            if _is_legible(diagram, placing):
                return placing
    return placing


def route(edge: Edge, placing: Placing) -> list[Point]:
    """The points of an edge: the straightest curve that best clears the other nodes."""
    start, end = placing.pills[edge.start], placing.pills[edge.end]
    others = [pill for pill in placing.pills if pill not in (start, end)]

    def clearance(bend: float) -> float:
        points = _curve(start.centre, end.centre, bend, 30)
        to_sides = min(min(x, y, _WIDTH - x, placing.height - y) for x, y in points)
        return min(_CLEARANCE, to_sides, *(pill.distance(p) for pill in others for p in points))

    bend = next((one for one in _BENDS if clearance(one) == _CLEARANCE), None)
    points = _curve(start.centre, end.centre, max(_BENDS, key=clearance) if bend is None else bend)
    return [point for point in points if min(start.distance(point), end.distance(point)) > 0]


def _placed(diagram: Diagram, names: Sequence[str], size: int) -> Placing:
    down = size * 0.82
    widths = [max(down, font(size, bold=True).getlength(name) / 2 + size * 0.35) for name in names]
    top = _MARGIN + down
    if diagram.levels:
        left, right = float(_GUTTER), _WIDTH - _MARGIN / 2
        scale = float(min(_ROW_HEIGHT * (len(diagram.levels) - 1), _WIDTH))
    else:
        left, right, scale = _MARGIN + max(widths), _WIDTH - _MARGIN - max(widths), _WIDTH - 2 * top
    # A triangle leaves the bottom of its square empty, and that part is cut off.
    height = round(2 * top + scale * max(node.y for node in diagram.nodes))
    pills = (
        Pill(name, (left + node.x * (right - left), top + node.y * scale), across, down)
        for name, node, across in zip(names, diagram.nodes, widths, strict=True)
    )
    return Placing(tuple(pills), size, height)


def _is_legible(diagram: Diagram, placing: Placing) -> bool:
    """Whether all nodes are in view and apart, with room for each edge between its ends."""
    pills, joined = placing.pills, {frozenset(edge[:2]) for edge in diagram.edges}
    left = _GUTTER if diagram.levels else 0
    if any(not left + p.half_width <= p.centre[0] <= _WIDTH - p.half_width for p in pills):
        return False
    for (a, one), (b, other) in combinations(enumerate(pills), 2):
        widened = one._replace(half_width=one.half_width + other.half_width - other.half_height)
        gap = widened.distance(other.centre) - other.half_height
        if gap < (3 * _CLEARANCE if frozenset((a, b)) in joined else _CLEARANCE / 2):
            return False
    return True


def _curve(start: Point, end: Point, bend: float, pieces: int = 300) -> list[Point]:
    (x0, y0), (x1, y1) = start, end
    points = []
    for piece in range(pieces + 1):
        along = piece / pieces
        aside = 2 * bend * along * (1 - along)
        points.append(
            (x0 + along * (x1 - x0) + aside * (y1 - y0), y0 + along * (y1 - y0) - aside * (x1 - x0))
        )
    return points


def _stroke(
    draw: ImageDraw.ImageDraw, points: list[Point], colour: str, style: int, *, arrow: bool
) -> None:
    if len(points) < 2:
        return
    if arrow:
        tip = points[-1]
        points = [point for point in points if dist(point, tip) > 4.5 * _LINE] or points[:1]
        (x, y), (dx, dy) = points[-1], (tip[0] - points[-1][0], tip[1] - points[-1][1])
        draw.polygon([tip, (x + dy / 2, y - dx / 2), (x - dy / 2, y + dx / 2)], colour)
    on, off = _DASHES[style]
    travelled, dashes = 0.0, [[points[0]]]
    for before, point in pairwise(points):
        travelled += dist(before, point)
        if travelled % (on + off) <= on:
            dashes[-1].append(point)
        elif dashes[-1]:
            dashes.append([])
    for dash in filter(None, dashes):
        # Pillow frays a wide line that is made of very short pieces.
        draw.line([*dash[::8], *dash[-1:]], colour, _LINE, "curve")


def _key(draw: ImageDraw.ImageDraw, diagram: Diagram, placing: Placing) -> None:
    """Draw the key: a sample of each generator's line, with that generator beside it."""
    letters, sample = font(placing.letter_size, bold=True), 70 * _SMOOTHING
    names = [placing.pills[generator].label for generator in diagram.generators]
    widths = [sample + letters.getlength(name) + 2.5 * _MARGIN for name in names]
    x, y = (_WIDTH - sum(widths)) / 2 + _MARGIN, placing.height + _GUTTER / 2.5
    for style, (name, width) in enumerate(zip(names, widths, strict=True)):
        arrow = any(edge.arrow for edge in diagram.edges if edge.style == style)
        _stroke(draw, _curve((x, y), (x + sample, y), 0), SERIES[style], style, arrow=arrow)
        draw.text((x + sample + _MARGIN / 2, y), name, SERIES[style], letters, "lm")
        x += width
