"""An attempt is read as an attempt at its puzzle, or else refused."""

import json
from random import Random

import pytest

from engines.groups.errors import BadTable, TableProblem
from engines.groups.export import as_csv, as_latex, as_text
from engines.groups.options import Difficulty
from engines.groups.reading.reader import read
from engines.groups.table import BLANK, freeze, products
from engines.groups.teaching.attempts import read_attempt
from engines.groups.teaching.filling import Filling
from engines.groups.teaching.puzzles import make_puzzle
from tests.engines.groups import referee

# The integers mod 4, with a = 1, b = 2, c = 0 and d = 3.
PUZZLE = read("* a b c d\na b ? ? ?\nb ? c ? ?\nc ? ? c ?\nd ? ? ? ?")
SOLUTION = ((1, 3, 0, 2), (3, 2, 1, 0), (0, 1, 2, 3), (2, 0, 3, 1))
ROWS = "b d a c\nd c b a\na b c d\nc a d b"
NAMED = "a b d a c\nb d c b a\nc a b c d\nd c a d b"


def marked(text):
    return read_attempt(text, PUZZLE)


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        NAMED,
        ROWS.upper(),
        ROWS.replace(" ", ""),
        ROWS.replace(" ", ", ").replace("\n", ",\n") + ".",
        ROWS.replace(" ", ";"),
        ROWS.replace("\n", ";\n"),
        ROWS.replace("\n", " / "),
        ROWS.replace("\n", " "),
        f"My answer:\n```\n{ROWS}\n```\nThanks!",
        f"C4\n{NAMED}\nThe identity is c",
        "d: c a d b\nc: abcd\nB: d c b a\na: b d a c",
        *(
            f"{top}\n{rows}"
            for top in ("a b c d", "* a b c d", "x|a|b|c|d")
            for rows in (ROWS, NAMED)
        ),
        f"- a b c d\n{NAMED}".replace("\n", " "),
        "d c b a\nb d a c\nd c b a\na b c d\nc a d b",
        "c a b d\na b d c\nb d c a\nd c a b",
        "[['b','d','a','c'],\n ['d','c','b','a'],\n ['a','b','c','d'],\n ['c','a','d','b']]",
        "| * | a | b | c | d |\n|---|---|---|---|---|\n| a | | d | a | c |\n| b | d | | b | a |\n"
        "| c | a | b | | d |\n| d | c | a | d | b |",
        "? d a c\nd _ b a\na b - d\nc a d b",
        "* a b c d\na b d a c\nb d c b a\nc a b c d\nd c a ? ?\nd*c = d, d^2 = b",
        json.dumps({"elements": [*"abcd"], "table": [row.split() for row in ROWS.split("\n")]}),
        as_text("abcd", SOLUTION, clues=PUZZLE.cells),
        *(export("abcd", SOLUTION) for export in (as_text, as_csv, as_latex)),
    ],
)
def test_the_right_answer_is_right_however_it_is_laid_out(text):
    assert Filling.of(PUZZLE.cells, [str(x) for row in marked(text) for x in row]).grid == SOLUTION


@pytest.mark.parametrize("difficulty", list(Difficulty))
@pytest.mark.parametrize("order", [3, 4, 5, 6, 8])
def test_every_puzzle_takes_its_solution_with_or_without_headers(order, difficulty):
    random = Random(order)
    for _ in range(3):
        puzzle = make_puzzle(order, difficulty, random).table
        (solution,) = (freeze(one.tolist()) for one in referee.completions(puzzle))
        plain, mixed = list(range(order)), random.sample(range(order), order)
        for corner, columns, rows, named in [
            (None, plain, plain, False),
            (None, plain, mixed, True),
            ("", mixed, mixed, False),
            ("", mixed, plain, True),
            ("*", mixed, mixed, False),
            ("*", plain, mixed, True),
        ]:
            body = [[a] * named + [solution[a][b] for b in columns] for a in rows]
            top, *lines = (" ".join(puzzle.labels[x] for x in row) for row in (columns, *body))
            text = "\n".join(lines if corner is None else [f"{corner} {top}", *lines])
            assert read_attempt(text, puzzle) == solution, text


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("hello there", TableProblem.OTHER_ELEMENTS),
        ("Z4", TableProblem.OTHER_ELEMENTS),
        ("* e a b c\n" + NAMED, TableProblem.OTHER_ELEMENTS),
        (ROWS.replace("d c b a", "d b a"), TableProblem.ROW_LENGTH),
        (ROWS.replace("d c b a", "d c c b a"), TableProblem.ROW_LENGTH),
        (NAMED.replace("b d c b a", "b d b a"), TableProblem.ROW_LENGTH),
        (ROWS[:-8], TableProblem.UNCLEAR_LAYOUT),
        ("* a b c d\n" + ROWS[8:], TableProblem.UNCLEAR_LAYOUT),
        (ROWS + "\nd*d = a", TableProblem.UNCLEAR_LAYOUT),
        (ROWS[:-1] + "z", TableProblem.UNKNOWN_CELL),
        (NAMED.replace("d c a d b", "c c a d b"), TableProblem.ROW_TWICE),
    ],
)
def test_what_is_unclear_is_refused(text, problem):
    with pytest.raises(BadTable) as refusal:
        marked(text)
    assert refusal.value.kind is problem


def test_a_wrong_cell_and_a_blank_are_found_where_they_were_typed():
    assert marked("b d a c\nd c b a\na b c d\nc ? d a") == (*SOLUTION[:3], (2, BLANK, 3, 0))
    assert list(products(marked("* d c b a"))) == []
    assert list(products(marked("{a, b, c, d}; ab = d"))) == [(0, 1, 3)]


def test_a_mangled_attempt_is_read_or_refused():
    random, outcomes = Random(1), set()
    forms = [ROWS, NAMED, *(export("abcd", SOLUTION) for export in (as_text, as_csv, as_latex))]
    for _ in range(1000):
        text = random.choice(forms)
        place = random.randrange(len(text))
        text = (
            text[:place] + random.choice('\n ,;|?=*"a&{') + text[place + random.choice([0, 1, 9]) :]
        )
        try:
            outcomes.add(len(read_attempt(text, PUZZLE)))
        except BadTable:
            outcomes.add("refused")
    assert outcomes == {4, "refused"}
