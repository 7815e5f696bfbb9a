"""A line that is not understood, in any language, never changes an answer unasked."""

import pytest

from engines.groups.errors import BadTable, TableProblem
from engines.groups.options import Labels
from engines.groups.picks import Pick, PickKind, choices, with_picks
from engines.groups.reading.reader import read
from engines.groups.solver import require_settled, solve
from engines.groups.table import BLANK
from tests.engines.groups.test_sheets import C4, LAYOUTS, OPEN, ROWS, beside

SETTLED = ["* e a b c", "e e a b c", "a a b ? ?", "b b ? ? ?", "c c ? ? ?"]
BROKEN = ["* e a b c", "e e a b c", "a a a ? ?", "b b ? ? ?", "c c ? ? ?"]
LINES = """\
b tiene orden 4
b est d'ordre 4
b hat Ordnung 4
b e c são inversos
a und b
Группа не циклическая
bの位数は4である
b の 位数 は 4
可換
G是循环群
순환군
b ma rząd 4
b:n kertaluku on 4
الزمرة دورية
Tabla de Z4
Multiplicación módulo 8
Sei G = {e, a, b, c} eine Gruppe.
G = {e, a, b, c} を群とする。
Пусть G = {e, a, b, c} — группа.
H = {e, a} is cyclic
Determine la tabla si b tiene orden 4
Complete a tabela sabendo que b tem ordem 4
b tiene orden 4, ¿cuál es la tabla?
巡回群のとき表は?
a^2 = e, oder b^2 = e
a^2 = e o b^2 = e
a^2 = e e b^2 = e
a^2 = e, nicht wahr
Zeigen Sie, dass a^2 = e
a mal a ist e
a·a ≡ e
b ∉ Z(G)
Als b orde 4 heeft, wat is de tabel?
Exhibit an element a such that a^2 = b
I wonder if a^2 = b
a is nice""".splitlines()


def answered(text):
    return require_settled(solve(read(text)), Labels.AUTO)


def asked(text):
    with pytest.raises(BadTable) as caught:
        answered(text)
    assert caught.value.kind is TableProblem.UNREAD, text
    return caught.value.values["lines"]


def placed(line, rows):
    """The line above and below the table, in each way that a table may be written."""
    cells = [row.split() for row in rows]
    tables = ["\n".join(map(LAYOUTS[one], cells)) for one in list(LAYOUTS)[:6]]
    tables += [
        "<table>{}</table>".format("".join(map(LAYOUTS["html"], cells))),
        "\\begin{{array}}{{c|cccc}}{}\\end{{array}}".format("".join(map(LAYOUTS["latex"], cells))),
        "; ".join(rows),
        " / ".join(rows),
        str(cells),
    ]
    return [text for table in tables for text in (f"{line}\n{table}", f"{table}\n{line}")]


@pytest.mark.parametrize("line", LINES)
def test_several_completions_bring_a_question_and_no_half_of_the_line_is_used(line):
    for text in placed(line, OPEN):
        assert asked(text) == [line], text
        assert solve(read(text)).count == 4, text


@pytest.mark.parametrize("line", LINES)
def test_a_table_that_settles_the_answer_gets_it(line):
    for text in placed(line, SETTLED):
        verdict = answered(text)
        assert verdict.examples[0].grid == C4, text
        assert [one.line for one in verdict.table.unread] == [line], text
    assert answered("\n".join([*BROKEN, line])).status == "impossible"


@pytest.mark.parametrize(
    "line", [*LINES, "a*b = c", "a*a = 7 = b", "c mal c ist b", "|G| = 5", "a*b -> c"]
)
def test_marking_takes_the_grid_as_it_is(line):
    for text in placed(line, SETTLED):
        table = read(text, marking=True)
        assert table.cells[1] == (1, 2, BLANK, BLANK), text
        assert not (table.relations or table.conditions), text


@pytest.mark.parametrize(
    "working",
    ["7 × 7 = 49 ≡ 9", "7 mal 7 ist 49 also 9", "3*7=21 mod 10=1", "3 · 7 ≡ 1", "3 x 7 -> 1"],
)
def test_a_students_working_under_a_table_of_numbers(working):
    grid = "x 1 3 7 9\n1 1 3 7 9\n3 3 9 1 7\n7 7 1 9 3\n9 9 7 3 1\n"
    assert read(grid + working, marking=True).cells == read(grid).cells
    assert answered(grid + working).count == 1


@pytest.mark.parametrize("words", ["Zeigen Sie:\n", "Montrer que\n", "Demuestre esto. Then "])
def test_unread_words_may_turn_the_next_statement_into_a_question(words):
    for text in placed(f"{words}a^2 = b", OPEN):
        assert len(asked(text)) == 1
        assert solve(read(text)).count == 1
    assert answered("\n".join([*SETTLED, f"{words}a^2 = b"])).count == 1
    # The contradiction would be the statement's, and not the table's.
    assert asked("\n".join([*SETTLED, f"{words}a^2 = e"]))


def test_a_line_on_the_other_side_of_the_table_does_not():
    for text in placed("a^2 = b", OPEN)[1::2]:
        assert answered(f"Übung 3\n{text}").count == 1, text


@pytest.mark.parametrize(
    ("text", "line", "order"),
    [
        ("Z5\n{}", "bajo la multiplicación", 5),
        ("{}\nU(8)", "Untergruppen von", 4),
        ("r, s\nr^4 = e\ns^2 = e\nrs = sr\n{}", "und r^2 = s", 8),
        ("{}\nidentity e\na^2 = b", "Sei G = {e, a, b} eine Gruppe.", 3),
        ("e, a, b, c\n{}\nidentity e", "b tiene orden 4", 4),
        ("e, a, b, c\n{}", "b tiene orden 4", 4),
        ("{{e, s, r}}\nidentity e\n{}", "se r^2 = e", 3),
    ],
)
def test_without_a_grid(text, line, order):
    text = text.format(line)
    if line.startswith("se "):
        assert answered(text).count == 1
    else:
        assert asked(text) == [line]
    assert read(text).order == order


def test_a_line_like_a_row_is_asked_about_whatever_the_count():
    assert asked("\n".join([*ROWS, "Or else:", "c c e b a"])) == ["Or else:", "c c e b a"]


@pytest.mark.parametrize("remark", ["b tiene orden 4", "← 巡回群", "(zyklisch)"])
@pytest.mark.parametrize("gap", [" ", "     "])
@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_remark_at_the_end_of_a_row_is_no_part_of_it(remark, gap, place):
    def remarked(rows):
        return "\n".join(row + (gap + remark) * (n == place) for n, row in enumerate(rows))

    assert asked(remarked(OPEN)) == [remark]
    assert answered(remarked(SETTLED)).examples[0].grid == C4
    assert read(remarked(ROWS), marking=True).cells == C4


@pytest.mark.parametrize("header", ["Sei * e a b c", "* e a b c es cíclico"])
def test_words_on_the_line_of_the_header_never_become_elements(header):
    with pytest.raises(BadTable, match="NOT_AN_ELEMENT"):
        read("\n".join([header, *ROWS[1:]]))


def test_what_stands_beside_a_table_or_in_its_corner():
    assert asked(beside(OPEN, "Ordnung,1,4,2,4")) == ["Ordnung 1 4 2 4"]
    assert answered(beside(SETTLED, "Inverso,e,c,b,a")).count == 1
    assert "a tiene orden 4" in asked(beside(OPEN, "Notas,,a tiene orden 4,,"))
    assert asked("mod8 1 3 5 7\n1 1 3 5 7\n3\n5\n7") == ["mod8"]
    assert asked("\n".join(OPEN).replace("*", "zyklisch")) == ["zyklisch"]
    assert asked('{"elements": ["e", "a"], "table": [[], []], "Neutral ist": "e"}')


@pytest.mark.parametrize("row", ["c c ? ?", "c ? ? ?", "c,c,?,?", "c,c,,", "c c"])
def test_a_table_whose_last_column_is_cut_off_is_not_called_impossible(row):
    separator = row[1]
    cut = "* e a b\ne e a b\na a e ?\nb b ? a\n".replace(" ", separator)
    with pytest.raises(BadTable):
        answered(cut + row)


@pytest.mark.parametrize("labels", ["00, 01, 10, 11", "1, 12345678901", "0, 1, 2", "[1], [3]"])
@pytest.mark.parametrize("kind", [PickKind.ADD, PickKind.MULTIPLY])
def test_every_modulus_on_offer_can_be_picked(labels, kind):
    table = read(f"{{{labels}}}")
    offered = choices(table, Pick(kind))
    assert bool(offered) == (labels in ("0, 1, 2", "[1], [3]"))
    for modulus in offered:
        assert with_picks(table, f"{kind}.{modulus}").labels == table.labels
