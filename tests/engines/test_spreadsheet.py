import csv
import io
from itertools import product

import pytest

from engines.spreadsheet import to_csv


def cells(text, delimiter):
    return [
        cell
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        for cell in row
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_text_starts_a_formula_whatever_the_reader_splits_on(delimiter):
    for pieces in product(["a", ";", "\t", ",", "\n", "\r", '"', " ", "=1", "-1", "@"], repeat=4):
        name = "".join(pieces)
        found = cells(to_csv([[name, 1, name], [2, name, "+1"]]), delimiter)
        assert not [cell for cell in found if cell.lstrip().startswith(tuple("=+-@"))], name


def test_only_what_could_be_a_formula_is_changed():
    row = ["a;=1+1;", "＝1", "3 cells are wrong.", 'Zoë, "Z"; 2', "a-b", "", -1.5, 2]
    assert cells(to_csv([row]), ",") == ["a;'=1+1;", "'＝1", *row[2:6], "-1.5", "2"]
