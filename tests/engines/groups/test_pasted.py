"""Tables as programs, wikis and books print them."""

import json
import unicodedata
from pathlib import Path
from random import Random

import pytest

from bot.words.text import english
from cogs.groups.words import reading
from cogs.groups.words.reading import NOTES, REFUSALS
from engines.groups.errors import MOST_LINES, BadTable, TableProblem
from engines.groups.export import as_csv, as_latex, as_text
from engines.groups.options import Labels
from engines.groups.reading.reader import read
from engines.groups.solver import require_settled, solve
from engines.groups.table import Assumption, Outside

_ = -1
SHARED = Path(__file__).parents[4] / "shared" / "data" / "typed-inputs.jsonl"

# The identity is the last element, so reading the first row as its row would go wrong.
NUMBERED = {
    "python": "[[1, 2, 0], [2, None, 1], [0, 1, 2]]",
    "python tuples": "((1, 2, 0), (2, None, 1), (0, 1, 2))",
    "python variable": "t = [\n  [1, 2, 0],  # row 0\n  [2, None, 1],\n  [0, 1, 2],\n]",
    "python command": ">>> t = [[1, 2, 0],\n...      [2, None, 1], [0, 1, 2]]",
    "python rows": "[1, 2, 0]\n[2, None, 1]\n[0, 1, 2]",
    "numpy repr": "array([[ 1.,  2.,  0.],\n  [ 2., nan,  1.],\n  [ 0.,  1.,  2.]], dtype=float32)",
    "numpy print": ">>> print(t)\n[[1 2 0]\n [2 -- 1]\n [0 1 2]]",
    "notebook": "In [3]: t\nOut[3]:\narray([[1, 2, 0],\n  [2, None, 1],\n  [0, 1, 2]])",
    "sympy": "Matrix([\n[1, 2, 0],\n[2, nan, 1],\n[0, 1, 2]])",
    "sympy pretty": "⎡1  2  0⎤\n⎢       ⎥\n⎢2  ?  1⎥\n⎢       ⎥\n⎣0  1  2⎦",
    "sage": "sage: M\n[1 2 0]\n[2 ? 1]\n[0 1 2]",
    "sage on one line": "[1 2 0] [2 ? 1] [0 1 2]",
    "gap with a hole": "gap> T := [ [ 1, 2, 0 ],\n> [ 2,, 1 ], [ 0, 1, 2 ] ];;",
    "gap session": "gap> G := CyclicGroup(3);\n<pc group of size 3 with 1 generator>\n"
    "gap> Display(T);\n[ [  1,  2,  0 ],\n  [  2,  fail,  1 ],\n  [  0,  1,  2 ] ]",
    "mathematica": "In[1]:= t\n\nOut[1]= {{1, 2, 0}, {2, Null, 1}, {0, 1, 2}}",
    "mathematica form": "{{1, 2, 0}, {2, Missing[], 1}, {0, 1, 2}} // MatrixForm",
    "c": "int t[3][3] = {{1,2,0},{2,_,1},{0,1,2}};",
    "matlab": "T = [1, 2, 0; 2, NaN, 1; 0, 1, 2];",
    "matlab lines": "[1 2 0\n 2 NaN 1\n 0 1 2]",
    "matlab output": ">> T\n\nT =\n\n     1     2     0\n     2   NaN     1\n     0     1     2",
    "julia": "3×3 Matrix{Any}:\n 1  2  0\n 2  missing  1\n 0  1  2",
    "r": "     [,1] [,2] [,3]\n[1,]    1    2    0\n[2,]    2   NA    1\n[3,]    0    1    2",
    "in a question": "Is this a group? [[1,2,0],[2,null,1],[0,1,2]]",
}
LABELLED = {
    "html": "<p>Mine:</p><table border=1><thead><tr><th>&middot;<th>e<th>r<th>r<sup>2</sup></thead>"
    "<tr><th>e<td>e<td><i>r</i><td>r&sup2;<tr><th>r<td>r<td>&nbsp;<td>e<!-- <td>x --></table>",
    "bbcode": "[table][tr][td]*[/td][td]e[/td][td]r[/td][td]r[sup]2[/sup][/td][/tr]"
    "[tr][td]e[/td][td]e[/td][td]r[/td][td]r²[/td][/tr]"
    "[tr][td]r[/td][td]r[/td][td][/td][td]e[/td][/tr][/table]",
    "wiki": "{| class=\"wikitable\"\n|+ Mine\n!style=\"width:1em\"| ∗\n! ''e'' !! r !! r{{sup|2}}\n"
    "|-\n! scope=\"row\" | '''e'''\n| [[Identity|e]] || {{math|r}} || <math>r^2</math>\n"
    "|-\n!r\n|r\n|\n|e\n|}",
    "wiki on one line": "{| |- ! * !! e !! r !! r² |- ! e | e || r || r² |- ! r | r || || e |}",
    "markdown on one line": "| | e | r | r² | |:-:|:-:|:-:|:-:| | e | e | r | r² | | r | r | | e |",
    "csv on one line": ",e,r,r² e,e,r,r² r,r,,e r²,,,",
    "tabs on one line": "*\te\tr\tr² e\te\tr\tr² r\tr\t\te r²\t\t\t",
    "pandas": "      e    r   r²\ne     e    r   r²\nr     r  NaN    e\nr²  NaN  NaN  NaN",
    "json": '{"elements": ["e","r","r\\u00b2"], "table": [["e","r","r²"], ["r",null,"e"], []]}',
    "json rows": '{"e": {"e":"e", "r":"r", "r²":"r²"}, "r": {"e":"r", "r²":"e"}, "r²": {}}',
    "list of names": "elements = ['e', 'r', 'r^2']\nt = [['e','r','r^2'], ['r','','e'], []]",
    "sage": "sage: G.cayley_table()\n *   e  r r^2\n  +---------\n e|  e  r r^2\n r|  r  ?  e",
    "sage latex": "{\\setlength{\\arraycolsep}{2ex}\n\\begin{array}{r|*{3}{r}}\n"
    "\\multicolumn{1}{c|}{\\ast}&e&r&r^2\\\\\\hline\n{}e&e&r&r^2\\\\\n{}r&r&&e\\\\\n\\end{array}}",
    "gap with a broken rule": "*   | e r r^2\n----+---\\\n-----\ne   | e r r^2\nr   | r ? e",
}


def refusal(text, **options):
    with pytest.raises(BadTable) as refused:
        require_settled(solve(read(text, **options)), Labels.AUTO)
    return english(reading.refusal(refused.value))


def notes(text):
    return " ".join(english(reading.note(note)) for note in read(text).notes)


@pytest.mark.parametrize("text", NUMBERED.values(), ids=NUMBERED)
def test_a_programs_list_is_numbered_by_place(text):
    table = read(text)
    assert (table.labels, table.cells) == (("0", "1", "2"), ((1, 2, 0), (2, _, 1), (0, 1, 2)))
    assert "numbered the rows and columns from 0 to 2" in notes(text)


@pytest.mark.parametrize("text", LABELLED.values(), ids=LABELLED)
def test_marked_up_tables_read_the_same(text):
    table = read(text)
    assert (table.labels, table.cells) == (("e", "r", "r²"), ((0, 1, 2), (1, _, 0), (_, _, _)))


@pytest.mark.parametrize(
    ("text", "labels", "status"),
    [
        ("[[0,2,1],[1,0,2],[2,1,0]]", "012", "impossible"),
        ("0 2 1\n1 0 2\n2 1 0", "012", "impossible"),
        ("0 0 0\n0 1 2\n0 2 1", "012", "impossible"),
        ("{{1,2,3},{2,3,1},{3,1,2}}", "123", "unique"),
        ("[[None,1,2],[1,2,0],[2,0,1]]", "012", "unique"),
        ("[[None,1,0],[1,0,1],[0,1,0]]", "10", "unique"),
        ("1 2 0\n2 0 1\n0 1 2", "120", "unique"),
    ],
)
def test_which_grids_of_numbers_have_no_headers(text, labels, status):
    table = read(text)
    assert (table.labels, solve(table).status) == (tuple(labels), status)


def test_a_line_typed_below_a_pasted_page_still_counts():
    page = "<html><body><table><tr><td>*<td>e<td>a<tr><td>e<tr><td>a</table></body></html>"
    assert read(f"{page}\na*a = e").cells[1][1] == 0


def test_a_stray_dollar_is_forgiven():
    assert read("* e a\ne $e$ a$\na a ?").cells == ((0, 1), (1, _))


def test_rows_are_never_reordered_silently():
    assert "put the rows in the order" in notes("e a b\nb e a\na b e")
    assert "put the rows in the order" not in notes("e a b\na b e\nb e a")


@pytest.mark.parametrize(
    "labels",
    [
        ("[1 0; 0 1]", "[0 -1; -1 0]"),
        ("[[1,0],[0,1]]", "[[0,1],[1,0]]"),
        ("<identity> of ...", "f1*f2"),
        ("((1 2),0)", "((1 2)(3 4),1)"),
        ("x", "1/x"),
        ("$", "&"),
        ("a$", "b$"),
        ("none", "flip"),
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("gap", [" ", "\t", " | ", ","])
def test_awkward_labels_are_read_and_exported(labels, gap):
    e, a = labels
    table = read("\n".join(map(gap.join, [["*", e, a], [e, e, a], [a, "?", e]])))
    assert (table.labels, table.cells) == (labels, ((0, 1), (_, 0)))
    for export in (as_text, as_csv, as_latex):
        again = read(export(table.labels, table.cells))
        assert (again.labels, again.cells) == (table.labels, table.cells), export


@pytest.mark.parametrize("labels", [("$a$", "$$"), (">", "a:"), ("~a", "a&b"), ("*", "!")])
@pytest.mark.parametrize("export", [as_text, as_csv, as_latex])
def test_labels_that_look_like_markup_read_back(labels, export):
    table = read(export(labels, ((0, 1), (1, _))))
    assert (table.labels, table.cells) == (labels, ((0, 1), (1, _)))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("*,e,a,b", "e a b"),
        ("| ∘ | e | a |\n|---|---|---|", "e a"),
        ("{*, e}", "* e"),
        ("{±1, ±i}", "1 -1 i -i"),
        (r"$\left\{ 0, \pm x \right\}$", "0 x -x"),
        ("{e, a^{±1}}", "e a a⁻¹"),
        ("{0, 1, ..., 4}", "0 1 2 3 4"),
        ("{0, 2, …, 6}", "0 2 4 6"),
        ("{1..3}", "1 2 3"),
        ("{e, a, b, ..., d}", "e a b c d"),
        (r"\{g_1, \dots, g_3\}", "g₁ g₂ g₃"),
        ("{1, r, …, r³, s, rs, …, r³s}", "1 r r² r³ s rs r²s r³s"),
        ("{(0,1), (1,0)}", "(0,1) (1,0)"),
        ("{{}, {1}, {2}, {1,2}}", "{} {1} {2} {1,2}"),
        ("* x 1/x", "x 1/x"),
        ("x, 1/x, -x", "x 1/x -x"),
        ("o x 1/x x x 1/x 1/x 1/x ?", "x 1/x"),
        ("[['', 'D', \"D'\"], ['D', 'D', \"D'\"]]", "D D'"),
        ("A group has elements e, a and b, where e is the identity.", "e a b"),
    ],
)
def test_the_elements_that_a_list_stands_for(text, labels):
    assert read(text).labels == tuple(labels.split())


def test_a_run_of_question_marks_is_counted_only_where_the_row_needs_it():
    header = "* e a b c\ne e a b c\n"
    assert read(header + "a a ?? e").cells[1] == (1, _, _, 0)
    assert read(header + "a a ?? c e").cells[1] == (1, _, 3, 0)
    assert "how many empty cells “__”" in refusal(header + "a a __ e")
    assert "is short" in notes(header + "a a ? e")


def test_a_cell_outside_the_set_is_an_answer_only_in_a_full_table_of_numbers():
    assert read("× 1 2\n1 1 2\n2 2 4").outside == (Outside(1, 1, "4"),)
    assert "“4” is not one of the elements" in refusal("× 1 2\n1 1 ?\n2 2 4")
    assert read("* e a\ne e ?\na a z", marking=True).outside == (Outside(1, 1, "z"),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[1,None],[None,None]]", "0 to 1 or 1 to 2"),
        ("[[0 1 ... 9]\n ...\n [9 0 ... 8]]", "printed dots"),
        ("[[0,1],[1,0]", "not a group that I know"),
        ("[[1,2,3],[2,0,0],[3,0,0]]", "“0” is not one of the elements"),
        ("gap> A;\n[ [ 1 ] ]\ngap> B;\n[ [ 2 ] ]", "2 tables"),
        ("<table><tr><td>*<td>e<tr><td colspan=2>e<td>e</table>", "merged cells"),
        ("{1, 2, 4, ..., 16}", "what the dots"),
        ("{1, 2, ..., n}", "what the dots"),
        ("{1, …, 500}", "500 elements"),
        ("{±1±i, 0}", "which elements “±1±i”"),
        ("{a^n : n in Z}", "does not look like the name"),
        ("a\n" * (MOST_LINES + 1), "20,000 lines"),
        ("{e, a}\n" + "".join(f"we met on day {n}\n" for n in range(400)), "300 sentences"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_refused(text, message):
    assert message in refusal(text)


def test_every_refusal_and_note_has_a_sentence():
    assert (set(REFUSALS), set(NOTES)) == (set(TableProblem), set(Assumption))


def test_reading_stops_when_its_time_is_spent(monkeypatch):
    monkeypatch.setattr("engines.groups.reading.reader.SECONDS", 0)
    assert "too long to read" in refusal("* e a\ne e a\na a e")


def test_mangled_pastes_give_a_table_or_a_refusal():
    random, outcomes = Random(1), set()
    texts = [*NUMBERED.values(), *LABELLED.values(), "<a,b | a^4, b^2 = (ab)^2 = 1, ab = ba>"]
    texts += ["{1, 3, …, 7} under × mod 8", "Z2 x S3", "{±1, ±i}; i has order 4; -i ≠ i^2"]
    pieces = [*"\n\t ,;|/&\\{}()[]<>$^=?-*\"'019ea²≠±…", "None", " and "]
    for _attempt in range(700):
        text = random.choice(texts)
        for _edit in range(random.randint(1, 3)):
            place = random.randint(0, len(text))
            text = text[:place] + random.choice(pieces) + text[place + random.choice([0, 1, 9]) :]
        try:
            table = read(text)
        except BadTable as error:
            outcomes.add("refused")
            assert len(english(reading.refusal(error))) < 700
        else:
            outcomes.add("read")
            assert len(set(table.labels)) == len(table.cells) > 0
            assert all(english(reading.note(note)) for note in table.notes)
    assert outcomes == {"read", "refused"}


@pytest.mark.skipif(not SHARED.exists(), reason="The shared examples are not here.")
def test_the_shared_examples():
    cases = [json.loads(line) for line in SHARED.read_text("utf-8").splitlines()]
    for case in (case for case in cases if case["reader"] == "group"):
        verdict = solve(read(case["text"]))
        names = list(verdict.table.spellings)
        found = {"status": verdict.status, "completions": verdict.count, "elements": names}
        found["order"] = len(names)
        for example in verdict.examples[:1]:
            found["table"] = [[names[value] for value in row] for row in example.grid]
            found["group"] = unicodedata.normalize("NFKC", example.group)
        assert {key: found[key] for key in case["expected"]} == case["expected"], case["id"]


@pytest.mark.parametrize(
    "text",
    [
        "e a b *\ne a b e\n? b ? a\n? ? a b",
        "e,a,b,∘\n?,?,a,b\ne,a,b,e\n?,b,?,a",
        "e a b | *\ne a b | e\n? b ? | a\n? ? a | b",
        "| e | a | b | * |\n|---|---|---|---|\n| e | a | b | e |\n| | b | | a |\n| | | a | b |",
        "e,a,b,\ne,a,b,e\n,b,,a\n,,a,b",
    ],
)
def test_the_rows_names_may_stand_in_the_last_column(text):
    table = read(text)
    assert (table.labels, table.cells) == (tuple("eab"), ((0, 1, 2), (_, 2, _), (_, _, 1)))


KLEIN = ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0))


@pytest.mark.parametrize(
    "text",
    [
        "e a b c\ne a b c e\na e c b a\nb c e a b\nc b a e c",
        "e,a,b,c,\nb,c,e,a,b\ne,a,b,c,e\nc,b,a,e,c\na,e,c,b,a\n,,,,\n,,,,",
        "e a b c\ne e a b c\na a e c b\nb b c e a\nc c b a e",
        "e a b c\nc c b a e\nb b c e a\na a e c b\ne e a b c",
        "* e a b c *\ne e a b c e\na a e c b a\nb b c e a b\nc c b a e c",
    ],
    ids=["last", "last, shuffled", "first", "first, shuffled", "both"],
)
def test_the_identitys_row_shows_which_side_names_a_full_tables_rows(text):
    table = read(text)
    assert (table.labels, table.cells) == (tuple("eabc"), KLEIN)


@pytest.mark.parametrize(
    "text",
    [
        "e a b\ne a b e\na b e a\nb e a b",
        "1 2 3\n1 2 3 1\n2 3 1 2\n3 1 2 3",
        "e a b\ne a b e\na ? ? a\nb ? ? b",
        "0 1 2\n0 2 1 0\n1 0 2 1\n2 1 0 2",
    ],
    ids=["a group either way", "a clock", "with blanks", "subtraction"],
)
def test_names_that_could_be_on_either_side_are_asked_about(text):
    assert "first column or the last" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "x y z\nx | y z x\ny | z x y\nz | x y z",
        "x y z\nx: y z x\ny: z x y\nz: x y z",
        "x y z |\ny z x | x\nz x y | y\nx y z | z",
    ],
)
def test_a_border_shows_which_side_has_the_names(text):
    assert read(text).cells == ((1, 2, 0), (2, 0, 1), (0, 1, 2))


@pytest.mark.parametrize("separator", [" ", ",", "\t", " | ", " & "])
@pytest.mark.parametrize("last", ["b e a", "b ? ?"])
def test_rows_under_a_corner_may_have_no_names(separator, last):
    text = f"* e a b\ne a b\na b e\n{last}".replace(" ", separator)
    assert read(text).cells[:2] == ((0, 1, 2), (1, 2, 0))
    assert "rows have no names" in notes(text)


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("0 1 2\n0 0 1 2\n1 1 2 0\n2 2 0 1", "012"),
        ("0 1 2\n0 0 1 2\n1 1 2 ?\n2 2", "012"),
        ("1 2 3\n1 1 2 3\n2 2 3 1\n3 3 1 2", "123"),
        ("0 1\n0 0 1\n1 1 2", "01"),
    ],
)
def test_a_header_of_numbers_needs_no_corner(text, labels, separator):
    table = read(text.replace(" ", separator))
    assert (table.labels, table.cells[0]) == (tuple(labels), tuple(range(len(labels))))


@pytest.mark.parametrize("header", ["0 1 1 2", "0 2"])
def test_a_slip_in_a_header_of_numbers_adds_no_element(header):
    assert refusal(f"{header}\n0 0 1 2\n1 1 2 0\n2 2 0 1")


SLIPS = {
    "* * e a b/e e a b/a a b e/b b e a": "“*” heads a column",
    "o o p q/p p q/q q ?": "“o” heads a column",
    "+ 1 3/+ 1 3/1 1 3/3 3 1": "“+” heads a column",
    "e e a b */e a b e/a b e a/b e a b": "“*” heads a column",
    "* e a b/e e a b/a a b e/b b b e ?": "“?” is past the last column",
    "e a b/a ? e/b e e ?": "“?” is past the last column",
    "* e a b/e a b/a a b e/b b e a": "“e a b”: I cannot tell whether it starts with its name",
    "e a b c/e e a b c/a a e c b/b c e a/c c b a e": "“b c e a”: I cannot tell whether it starts",
    "* e a b/e a b/a b e e/b e a": "whether it starts with its name",
    "x y z/x y z z/y ? x/z x y": "whether it starts with its name",
    "* e a b/b ? a/e ? ?/a b e": "whether it starts with its name",
    "e a b c/e a b c e/a e c b a/b c e a a/c b a e c": "first column or the last",
    "e a b/e a b e/a b e/b e a b": "first column or the last",
    "e a b/e ? ? e/a b e a/b e a b": "first column or the last",
    "· 0 1 2/0 0 1 2/1 1 2 0/1 2 0 1": "there is already a row “1”",
    "0 1 2/0 0 1 2/1 1 2 ?/0 2 0 1": "there is already a row “0”",
}


@pytest.mark.parametrize("separator", [" ", ","])
@pytest.mark.parametrize("text", SLIPS)
def test_a_slip_in_the_layout_is_never_answered_as_another_table(text, separator):
    assert SLIPS[text] in refusal(text.replace(" ", separator).replace("/", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        "*,e,a,b/e,a,b/a,,/b,,",
        "|*|e|a|b|/|e|a|b|/|a| | |/|b| | |",
        "e,a,b/e,a,b/a,,/b,,",
        "e,a,b/a,,/b,,/,,",
        "x y z/y ? ?/z ? ?",
        "* e a b/e e a b/a a/b b",
        "e,a,b/e,e,a,b/a,a,,/b,b,,",
    ],
)
def test_the_identitys_row_and_column_are_found_in_each_layout(text):
    assert read(text.replace("/", "\n")).cells == ((0, 1, 2), (1, _, _), (2, _, _))


@pytest.mark.parametrize("header", ["* e a b", "e a b"])
def test_unnamed_rows_may_start_with_blanks(header):
    assert read(f"{header}\n? a b\n? ? e\n? ? ?").cells == ((_, 1, 2), (_, _, 0), (_, _, _))


def test_an_empty_cell_at_the_end_does_not_make_a_row_unnamed():
    assert read("e,a,b\ne,,a,\na,b,,\nb,,,").cells == ((_, 1, _), (2, _, _), (_, _, _))
    assert read("e,a,b\ne,a,\na,,e\nb,e,a").cells == ((0, 1, _), (1, _, 0), (2, 0, 1))


def test_an_empty_last_column_is_not_taken_for_missing_names():
    assert read("*,x,y,z\nx,y,z,\ny,z,x,\nz,x,y,").cells == ((1, 2, _), (2, 0, _), (0, 1, _))


def test_an_identity_that_is_listed_last_leaves_the_names_first():
    assert read("a b e\na b e a\nb e a b\ne a b e").cells == ((1, 2, 0), (2, 0, 1), (0, 1, 2))


@pytest.mark.parametrize("last", ["x", "?"])
def test_a_last_column_of_products_is_not_taken_for_names(last):
    assert read(f"e a {last}\na x e\nx e a").labels == tuple("eax")


@pytest.mark.parametrize(
    "text",
    [
        "*,0,1\n0,0E+00,1E+00\n1,1E+00,0E+00",
        ",0.00E+00,1.00E+00\n0.00E+00,0,1\n1.00E+00,1,0",
        "0.000000000000000000e+00 1.000000000000000000e+00\n1.0e+00 0.0e+00",
        "[[0.e+00, 1.e+00], [1.e+00, 0.e+00]]",
    ],
)
def test_a_whole_number_may_be_in_scientific_notation(text):
    table = read(text)
    assert (table.labels, table.cells) == (("0", "1"), ((0, 1), (1, 0)))
