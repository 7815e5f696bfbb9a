import pytest

from engines.game import IllegalMove
from engines.noughts.notation import MoveError, cell_name, read_move


def test_the_letter_is_the_column_and_row_1_is_at_the_top():
    assert " ".join(map(cell_name, range(9))) == "a1 b1 c1 a2 b2 c2 a3 b3 c3"
    assert [read_move(cell_name(cell)) for cell in range(9)] == list("012345678")


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("4", ["B2", "2b", " b 2 ", "b-2", "`b2`", "ｂ２", "centre", "Center", "the middle"]),
        ("0", ["top left", "Top-Left", "left top", "upper left corner", "top_left"]),
        ("1", ["top", "top middle", "1B"]),
        ("5", ["right", "middle right", "c2."]),
        ("6", ["bottom left", "3a", "\N{CYRILLIC SMALL LETTER A}3"]),
        ("8", ["\N{CYRILLIC CAPITAL LETTER ES}3"]),
    ],
)
def test_a_cell_is_read_as_people_type_it(move, spellings):
    assert {read_move(text) for text in spellings} == {move}


@pytest.mark.parametrize(
    "text",
    ["", "d1", "a4", "a0", "b", "b22", "b2 c3", "2 2", "top bottom", "corner", "not top", "top a1"],
)
def test_what_names_no_one_cell_is_refused(text):
    with pytest.raises(IllegalMove) as refusal:
        read_move(text)
    assert refusal.value.kind is MoveError.NO_SUCH_CELL


@pytest.mark.parametrize("text", ["0", "5", " 9 ", "22", "５"])
def test_a_bare_number_is_ambiguous(text):
    with pytest.raises(IllegalMove) as refusal:
        read_move(text)
    assert refusal.value.kind is MoveError.BARE_NUMBER
