import io

import pytest
from PIL import Image

from cogs.groups.pages import Figure, Kind
from cogs.groups.pictures import table_picture


def cyclic(labels, kind=Kind.GIVEN, **marks):
    order = len(labels)
    values = bytes((a + b) % order for a in range(order) for b in range(order))
    return table_picture(Figure(tuple(labels), values, bytes([kind] * order**2), **marks))


def test_kinds_of_cell_and_marks_differ_without_colour():
    pictures = [cyclic("eab", kind) for kind in Kind] + [cyclic("eab", marked={(1, 2)})]
    greys = {
        Image.open(io.BytesIO(one)).convert("L").crop((0, 0, 600, 600)).tobytes()
        for one in pictures
    }
    assert len(greys) == len(pictures)


def test_labels_that_the_font_lacks_are_numbered():
    assert cyclic("甲乙丙") == cyclic("丁戊己")
    assert cyclic("αβγ") != cyclic("δεζ")


@pytest.mark.parametrize("order", [1, 32, 128])
def test_any_order_makes_a_picture_of_modest_size(order):
    picture = cyclic([f"g{number}" for number in range(order)], Kind.FILLED)
    assert 300 <= Image.open(io.BytesIO(picture)).width <= 1300
    assert len(picture) < 2_000_000
