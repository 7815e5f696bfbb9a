"""What is said around a table is applied, skipped as chat with a note, or refused."""

import pytest

from engines.groups.options import Labels
from engines.groups.reading.reader import read
from engines.groups.solver import require_settled, solve
from engines.groups.table import BLANK, blanks
from tests.engines.groups.test_pasted import notes, refusal

# Four tables have e for their identity: Klein's, and a cyclic one for each element of order 2.
GRID = "* e a b c\ne e a b c\na a ? ? ?\nb b ? ? ?\nc c ? ? ?\n"
KLEIN_ON_UNITS = "* 1 3 7 9\n1 1 3 7 9\n3 3 1 9 7\n7 7 9 1 3\n9 9 7 3 1\n"


def fitting(text):
    """Each completion, as K for Klein's group or else as its element of order 2."""
    found = []
    for example in require_settled(solve(read(text)), Labels.AUTO).examples:
        involutions = [name for n, name in enumerate("abc", 1) if example.grid[n][n] == 0]
        found.append("K" if len(involutions) == 3 else involutions[0])
    return "".join(sorted(found))


CONDITIONS = {
    "K": [
        "not cyclic",
        "It isn't cyclic.",
        "G is abelian and non-cyclic",
        "Complete the table so that G is not cyclic",
        "every element is its own inverse",
        "Each element other than e has order 2.",
        "the square of every element is e",
        "everything squared is e",
        "For all x in G, x*x = e",
        "x^-1 = x for every x",
        "no element has order 4",
        "a and b have order 2",
        "G ≅ Z2 x Z2",
        "G is not isomorphic to Z4",
        "The Klein four-group",
    ],
    "abc": [
        "G is cyclic",
        "It must be cyclic",
        "Can you make it cyclic?",
        "G is cyclic, so what is a*a?",
        "Complete the table of this cyclic group",
        "Z4",
        "G has an element of order 4",
    ],
    "bc": [
        "a*a != e",
        r"$a^2 \neq e$",
        "aa <> e",
        "a*a is not e",
        "a has order 4",
        "|a| = 4",
        "the order of a is four",
        "a generates G",
        "a is not its own inverse",
    ],
    "Ka": ["a is self-inverse", "o(a) = 2"],
    "c": ["a and b are inverses", "the inverse of a is b", "a^2 = b^2 ≠ e", "a b = b a = e"],
    "b": [
        "a squared is b",
        "aa=b bb=e",
        "b^2 = e a^2 = b",
        "a*a is b",
        "a*a = b b*b = e",
    ],
    "Kabc": ["a commutes with b", "xy = yx for all x, y", "|G| = 4", "A group with four elements"],
    "": ["ab ≠ ba", "a and b do not commute", "the operation is not commutative"],
}


@pytest.mark.parametrize(
    ("line", "expected"), [(line, fits) for fits, lines in CONDITIONS.items() for line in lines]
)
def test_conditions_choose_among_the_completions(line, expected):
    assert fitting(GRID + line) == fitting(f"{line}\n{GRID}") == expected
    assert fitting(f"{{e, a, b, c}}\nidentity e\n{line}") == expected


@pytest.mark.parametrize(
    "line",
    [
        "Is G cyclic?",
        "Must G be cyclic?",
        "G is cyclic?",
        "Can a*a = b?",
        "Show that G is abelian and cyclic",
        "Show that a*a = e",
        "Prove that if a*a = b then G is cyclic.",
        "Find the inverse of each element.",
        "I need help with this one",
        "Name: Ann",
        "Exercise 4.2 (b)",
    ],
)
def test_questions_and_chat_are_not_assumed(line):
    assert fitting(f"{line}\n{GRID}") == "Kabc"
    assert f"skipped the line “{line[:20]}" in notes(f"{line}\n{GRID}")
    assert not read(f"{line}\n{GRID}").unread


@pytest.mark.parametrize(
    "line",
    [
        "x*y = z",
        "a*a -> b",
        "a^2 = e or b^2 = e",
        "a is in the centre",
        "G may not be cyclic",
        "exactly one element has order 2",
        "every element but a has order 4",
        "a is nice",
        "a^2 = b b^2 = e",
        "they generate G",
        "the product of a with itself is b",
        "not cylic",
        "nicht zyklisch",
        "PSL(2,7)",
        "multiplication mod 5",
        "|G| = 5",
    ],
)
def test_mathematics_that_is_not_understood_is_refused_and_named(line):
    assert line[:13] in refusal(f"{line}\n{GRID}")


@pytest.mark.parametrize(
    "title",
    ["U(10)", "Cayley table for $U_{10}$:", "Table 2: multiplication mod 10", "Is this U(10)?"],
)
def test_a_title_is_a_claim_and_leaves_the_cells_alone(title):
    table = read(f"{title}\n{KLEIN_ON_UNITS}")
    assert table.cells == read(KLEIN_ON_UNITS).cells
    units = [1, 3, 7, 9]
    assert table.claim.cells == tuple(tuple(units.index(a * b % 10) for b in units) for a in units)
    assert solve(table).groups == ("C₂×C₂",)


@pytest.mark.parametrize(
    "text",
    ["+4 0 1 2 3\n0\n1\n2\n3", "+ (mod 4) 0 1 2 3", "Z_4 = {0, 1, 2, 3}", "Z4\n+ 0 1 2 3\n1 1 2"],
)
def test_a_named_operation_settles_blanks_without_filling_them_in(text):
    table = read(text)
    assert table.cells[3] == (BLANK,) * 4 and table.sign == "+" and not table.name
    (example,) = solve(table).examples
    assert example.grid == tuple(tuple((a + b) % 4 for b in range(4)) for a in range(4))


def test_an_x_in_the_corner_multiplies_unless_the_cells_add():
    (units,) = solve(read("Z5\nx 1 2 3 4\n1\n2\n3\n4")).examples
    assert units.grid[1] == (1, 3, 0, 2)
    assert read("Z3\nx 0 1 2\n0 0 1 2\n1\n2").claim.name == "Z₃"


def test_a_full_table_needs_no_modulus_for_its_operation():
    assert solve(read("Under addition\n+ [0] [1]\n[0] [0] [1]\n[1] [1] [0]")).groups == ("C₂",)


def test_a_title_allows_for_other_books_conventions():
    assert read("D8\n{e, r, r², r³, s, sr, sr², sr³}").claim.name == "D₄"
    header = "S3\n* e (12) (13) (23) (123) (132)\n"
    for product, is_reversed in (("(132)", False), ("(123)", True)):
        text = f"{header}(12) (12) e {product}"
        assert (solve(read(text)).count, "column×row" in notes(text)) == (1, is_reversed)


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("r, s; r^3 = e; s^2 = e; srs = r^-1", "S₃"),
        ("{x, y}\nx^4 = 1, x^2 = y^2, yx = x^3y", "Q₈"),
        ("Generators: a, b\nRelations: a^4 = 1, b^2 = 1, abab = 1", "D₄"),
        ("(1 2), (1 2 3)", "S₃"),
        ("a, b; a^2=e b^2=e ab=ba", "C₂×C₂"),
        ("a, b; aa = e; bb = e; ab = ba", "C₂×C₂"),
        ("r, s; r^3 = e; s has order 2; srs = r^-1", "S₃"),
        ("r, s; |r| = 4; s is its own inverse; rs has order 2", "D₄"),
        ("a, b; a^2 = 1; b^3 = 1; a and b commute", "C₆"),
        ("a, b; a^2 = b^2 = e; G is abelian", "C₂×C₂"),
    ],
)
def test_a_list_without_the_identity_is_a_list_of_generators(text, group):
    table = read(text)
    assert (blanks(table.cells), solve(table).groups) == (0, (group,))


def test_the_order_of_a_generator_is_exact():
    assert solve(read("r, s; r has order 4; r^2 = s^2 = e; rs = sr")).status == "impossible"


def test_the_answer_says_whether_a_list_was_of_generators():
    assert "read it as a list of generators" in notes("a; a^5 = 1")
    assert "list of all the elements" in notes("a, b, c; a^2 = e")
    assert read("a, b, c; a^2 = e").labels == ("a", "b", "c")


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("{±1, ±i, ±j, ±k}; i^2 = j^2 = -1; ij = k = -ji", "Q₈"),
        ("{±I, ±A}; A^2 = -I", "C₄"),
        ("Let G = {e, a, b, ab} be a non-cyclic group with identity e.", "C₂×C₂"),
        ("The group G = {1, a, b, c} has identity 1 and a^2 = b. Complete its table.", "C₄"),
        ("Tabulate {e, r, r², s, sr, sr²}, given that r³ = s² = e and rs = sr².", "S₃"),
        ("Let G be {e, a, b, b², ab, ab²}, defined by the equations a² = b³ = e, ba = ab.", "C₆"),
    ],
)
def test_exercises_as_books_word_them(text, group):
    verdict = solve(read(text))
    assert (verdict.status, verdict.groups) == ("unique", (group,))


@pytest.mark.parametrize(
    "table",
    [
        "e a b c; a ? ? ?; b ? ? ?; c ? ? ?",
        "*,e,a,b,c e,e,a,b,c a,a,,, b,b,,, c,c,,,",
        "e a b c / a / b / c",
        "e, a, b, c; identity e",
        "e; a; b; c\nidentity e",
    ],
)
def test_a_table_on_one_line_may_have_lines_around_it(table):
    assert fitting(f"{table}\nnot cyclic") == "K"
    assert fitting(f"Z4\n{table}\na*a != e") == "bc"


def test_a_minus_between_two_labels_is_not_a_product():
    assert "“i-j” is not one of" in refusal("{±1, ±i, ±j, ±k}; i-j = k")


@pytest.mark.parametrize("joint", [" and ", "; ", "\n"])
def test_a_second_list_is_not_dropped(joint):
    assert "do not understand" in refusal(f"{{1, 2, 3}}{joint}{{4, 5, 6}}")


def test_a_slip_that_spells_a_word_is_still_a_cell():
    table = read("* e i s\ne e i s\ni i s e\ns s e is", marking=True)
    assert [product.value for product in table.outside] == ["is"]


@pytest.mark.parametrize(
    "line",
    ["G has two elements of order 4", "G has 4 elements of order 4", "2 elements have order 4"],
)
def test_a_count_of_elements_of_some_order_is_not_the_groups_order(line):
    assert f"do not understand “{line}”" in refusal(f"{{e, a, b, c}}; identity e; {line}")
