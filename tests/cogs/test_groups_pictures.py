"""The pictures are read back, cell by cell and line by line, and compared with the mathematics."""

import io
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageColor

from bot.screens.drawing import GOLD, GROUND, PAPER, RED, SERIES
from cogs.groups import diagrams
from cogs.groups.pages import CellKind, Figure
from cogs.groups.pictures import is_numbered, table_picture
from cogs.groups.tutor import cayley, lattice
from engines.groups.catalogue.store import groups_of_order
from engines.groups.group import Group
from engines.groups.teaching.about import covers, plainest_generators, subgroups_of
from tests.engines.groups import referee

S3 = referee.dihedral(3)


def figure(rows, labels="eabcdf", kind=CellKind.GIVEN, **more):
    order = len(rows)
    values = bytes(value for row in rows for value in row)
    return Figure(tuple(labels)[:order], values, bytes([kind] * order**2), **more)


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def has(area, colour):
    return bool((area == ImageColor.getrgb(colour)).all(axis=-1).any())


def runs(flags):
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [slice(*pair) for pair in edges.reshape(-1, 2) if pair[1] - pair[0] > 40]


def tiles(drawn):
    """The body's cells by row and column, found from a plain picture of the same shape."""
    order = len(drawn.labels)
    plain = pixels(table_picture(figure([[0] * order] * order, coset_size=drawn.coset_size)))
    painted = (plain != ImageColor.getrgb(GROUND)).any(axis=-1)
    spans = runs(painted[int(len(plain) * 0.95)])[-order:]
    image = pixels(table_picture(drawn))
    return [[image[row, column] for column in spans] for row in spans]


def fill(tile):
    return tuple(tile[len(tile) // 2, len(tile) // 7])


def test_each_cell_shows_its_own_value_in_its_own_place():
    cells = tiles(figure(S3))
    for a, b in product(range(6), repeat=2):
        # The identity's row holds each element in the order of the header.
        assert [x for x in range(6) if (cells[a][b] == cells[0][x]).all()] == [S3[a][b]]
    assert len({fill(tile) for tile in cells[0]}) == 6


def test_a_label_is_drawn_on_its_own_cells_and_headers():
    before, after = figure(S3), figure(S3, "eabXdf")
    changed = [
        [(one != other).any() for one, other in zip(*rows, strict=True)]
        for rows in zip(tiles(before), tiles(after), strict=True)
    ]
    assert changed == (np.array(S3) == 3).tolist()
    differs = (pixels(table_picture(before)) != pixels(table_picture(after))).any(axis=-1)
    header = len(differs) // 7
    for along in (differs[:header].any(axis=0), differs[:, :header].any(axis=1)):
        assert set(np.flatnonzero(along) // header) == {4}


def test_marks_and_products_outside_the_set_are_where_they_belong():
    kinds = bytearray([CellKind.GIVEN] * 36)
    kinds[2 * 6 + 5] = CellKind.OUTSIDE
    plain = figure(S3)
    cells = tiles(Figure(plain.labels, plain.values, bytes(kinds), frozenset({(1, 4)}), ("7",)))
    places = list(product(range(6), repeat=2))
    assert [(a, b) for a, b in places if has(cells[a][b], GOLD)] == [(1, 4)]
    assert [(a, b) for a, b in places if has(cells[a][b], RED)] == [(2, 5)]


def test_cosets_share_a_colour():
    cells = tiles(figure(S3, coset_size=3))
    for a, b in product(range(6), repeat=2):
        assert (fill(cells[a][b]) == fill(cells[0][0])) == (S3[a][b] < 3)


def test_kinds_of_cell_differ_in_shape_and_not_only_in_colour():
    kinds = [CellKind.BLANK, CellKind.GIVEN, CellKind.FILLED, CellKind.CHOSEN]
    greys = [tiles(figure(S3, kind=kind))[1][1].mean(axis=-1) for kind in kinds]
    for one, other in product(range(4), repeat=2):
        assert (abs(greys[one] - greys[other]) > 25).mean() > 0.08 or one == other


def test_labels_that_the_font_lacks_are_numbered():
    assert table_picture(figure(S3, "甲乙丙丁戊己")) == table_picture(figure(S3, "庚辛壬癸子丑"))
    assert is_numbered(figure(S3, "甲乙丙丁戊己")) and not is_numbered(figure(S3, "αβγδεζ"))


@pytest.mark.parametrize("order", [1, 32, 128])
def test_any_order_makes_a_picture_of_modest_size(order):
    picture = table_picture(
        figure(referee.abelian(order), [f"g{n}" for n in range(order)], CellKind.FILLED)
    )
    assert 300 <= Image.open(io.BytesIO(picture)).width <= 1300
    assert len(picture) < 2_000_000


def along(diagram, a, b, share):
    """The pixels about a point on the straight way from one node's rim to another's."""
    image = pixels(diagrams.diagram_picture(diagram))
    start, end = (np.array(diagrams.place(diagram).pills[n].centre) / 2 for n in (a, b))
    way = (end - start) / np.linalg.norm(end - start)
    x, y = (start + 30 * way + share * (end - start - 60 * way)).astype(int)
    return image[y - 12 : y + 12, x - 12 : x + 12]


def test_a_cayley_diagram_has_an_arrow_from_each_element_to_its_product():
    diagram = cayley.lay_out("eabcdf", Group(S3), (1, 3))

    def amount(area):
        return (area == ImageColor.getrgb(SERIES[0])).all(axis=-1).sum()

    for a in range(6):
        head, tail = (amount(along(diagram, a, S3[a][1], share)) for share in (0.96, 0.04))
        assert head > 1.5 * tail > 0
        assert has(along(diagram, a, S3[a][3], 0.5), SERIES[1])
    assert len(diagram.edges) == 9


def test_a_lattice_joins_subgroups_upwards_and_fills_in_the_normal_ones():
    subgroups = subgroups_of(Group(S3)).smallest
    diagram = lattice.lay_out("123456", subgroups, covers(subgroups))
    image, pills = pixels(diagrams.diagram_picture(diagram)), diagrams.place(diagram).pills
    beside_label = [image[int(pill.centre[1] / 2), int(pill.centre[0] / 2) - 21] for pill in pills]
    assert [has(pixel, PAPER) for pixel in beside_label] == [True, False, False, False, True, True]
    for middle in range(1, 5):
        assert pills[0].centre[1] > pills[middle].centre[1] > pills[5].centre[1]
        for end in (0, 5):
            assert (along(diagram, middle, end, 0.5) != ImageColor.getrgb(GROUND)).any()


def test_no_line_runs_through_a_node_that_it_does_not_join():
    for entry in groups_of_order(12):
        group, names = Group(entry.table()), [f"g{n}" for n in range(16)]
        subgroups = subgroups_of(group).smallest
        for diagram in (
            cayley.lay_out(names[:12], group, plainest_generators(group)),
            lattice.lay_out(names[: len(subgroups)], subgroups, covers(subgroups)),
        ):
            placing = diagrams.place(diagram)
            for edge in diagram.edges:
                points = diagrams.route(edge, placing)[::6]
                assert min(pill.distance(p) for pill in placing.pills for p in points) > 0
