import csv
import io
import re
from random import Random

import pytest

from bot.words.text import english
from cogs.groups.words import reading
from engines.groups.documents import read_file
from engines.groups.errors import BadTable
from engines.groups.export import as_csv, as_latex, as_text
from engines.groups.reading.reader import read
from engines.groups.table import MAX_BYTES
from tests.engines.groups.test_pasted import refusal

_ = -1
LABELS = ("e", "a", "b")
CELLS = ((0, 1, 2), (1, _, 0), (2, _, _))

FORMS = {
    "spaces": "* e a b\ne e a b\na a ? e\nb b ? ?",
    "no corner": "e a b\ne e a b\na a ? e\nb b ? ?",
    "indented header": "   e  a  b\ne  e  a  b\na  a  -  e\nb  b  -  -",
    "no row names": "e a b\ne a b\na ? e\nb ? ?",
    "no headers": "e a b\na - e\nb - -",
    "no headers, short rows": "e a b\na . e\nb",
    "no headers, gaps in the first column": "e a b\n? ? e\n? ? ?",
    "no headers, gaps in the first row": "e ? b\na ? e\nb ? ?",
    "no headers, rows swapped": "e a b\nb ? ?\na ? e",
    "rows swapped": "* e a b\nb b\na a _ e\ne e a b",
    "letter in the corner": "x e a b\ne e a b\na a ? e\nb b ? ?",
    "name in the corner": "G e a b\ne e a b\na a ? e\nb b ? ?",
    "dash in the corner": "- e a b\ne e a b\na a - e\nb b - -",
    "words in the corner": "+ mod 3 | e a b\ne | e a b\na | a ? e\nb | b ? ?",
    "long corner, short rows": "f(x, y) | e a b\ne | e a b\na | a ? e\nb | b",
    "aligned gaps": "* | e a b\n--+------\ne | e a b\na | a   e\nb | b",
    "wide aligned gaps": "     e    a    b\ne    e    a    b\na    a         e\nb    b",
    "colons": "e a b\ne: e a b\na: a ? e\nb: b ? ?",
    "tabs": "\te\ta\tb\ne\te\ta\tb\na\ta\t\te\nb\tb\t\t",
    "tabs and a border": "*\t|\te\ta\tb\ne\t|\te\ta\tb\na\t|\ta\t\te\nb\t|\tb",
    "commas": ",e,a,b\ne,e,a,b\na,a,,e\nb,b,,",
    "commas, no headers": "e,a,b\na,,e\nb,,",
    "commas, no row names": "e,a,b\ne,a,b\na,,e\nb,,",
    "commas and a border": "* | e, a, b\ne | e, a, b\na | a, ?, e\nb | b, ?, ?",
    "semicolons": "sep=;\n*;e;a;b\ne;e;a;b\na;a;;e\nb;b;;",
    "quoted": '"*","e","a","b"\n"e","e","a","b"\n"a","a","","e"\n"b","b","",""',
    "spreadsheet margins": "Table 1,,,,,\n,,,,,\n,*,e,a,b,\n,e,e,a,b,\n,a,a,,e,\n,b,b,,,\n,,,,,",
    "markdown": "| ∘ | e | a | b |\n|:-:|:-:|:-:|:-:|\n| **e** | e | a | b |\n"
    "| **a** | a |  | e |\n| **b** | b |  |  |",
    "terse markdown": "||e|a|b|\n|-|-|-|-|\n|e|e|a|b|\n|a|a||e|\n|b|b|||",
    "markdown with maths": "$*$ | $e$ | $a$ | $b$\n--- | --- | --- | ---\n$e$ | $e$ | $a$ | $b$\n"
    "$a$ | $a$ | | $e$\n$b$ | $b$ | |",
    "double border": "* || e | a | b\n=============\ne || e | a | b\na || a | | e\nb || b | |",
    "fenced": "```text\n* e a b\ne e a b\na a ? e\nb b ? ?\n```",
    "quoted reply": "> * e a b\n> e e a b\n> a a ? e\n> b b ? ?",
    "boxed": "+---+-------+\n| * | e a b |\n+---+-------+\n| e | e a b |\n| a | a ? e |\n"
    "| b | b ? ? |\n+---+-------+",
    "box drawing": "┌─┬─┬─┬─┐\n│·│e│a│b│\n├─┼─┼─┼─┤\n│e│e│a│b│\n│a│a│ │e│\n│b│b│ │ │\n└─┴─┴─┴─┘",
    "other blanks": "* e a b\ne e a b\na a __ e\nb b — □",
    "title and question": "Complete the table of the group {e, a, b}.\n\n* e a b\ne e a b\n"
    "a a ? e\nb b ? ?\n\nHow do I do this?",
    "title with an equation": "n = 3\nG = {e, a, b}\n* e a b\ne e a b\na a ? e\nb b ? ?",
    "order, then a grid": "3\ne a b\ne a b\na - e\nb - -",
    "list, then cells": "Elements: e, a, b\ne a b\na ? e\nb ? ?",
    "grid and statements": "* e a b\ne ? ? ?\na ? ? ?\nb ? ? ?\nidentity e\na * b = e",
    "capitals from a phone": "* e a b\nE e a b\nA a ? e\nB b ? ?",
    "odd spaces": "\ufeff*\u00a0e a b \r\ne e\u200b a b\r\n\r\na a ? e\r\nb b ? ?\r\n",
    "Japanese commas": "＊、e、a、b\ne、e、a、b\na、a、？、e\nb、b、？、？",
    "wide signs": "｛e，a，b｝\nidentity e\na＊b＝e",
    "one line": "* e a b; e e a b; a a ? e; b b ? ?",
    "one line, ending in a separator": "e a b;a - e;b - -;",
    "one line, slashes": "e,a,b/a,,e/b,,",
    "one line, slashes and semicolons": "*;e;a;b / e;e;a;b / a;a;;e / b;b;;",
    "one line, pipes": "*|e|a|b;e|e|a|b;a|a||e;b|b||",
    "one line, in backticks": "`e a b / a ? e / b ? ?`",
    "line breaks lost": "* | e a b --+------ e | e a b a | a ? e b | b ? ?",
    "line breaks lost, no headers": "e a b   a - e   b - -",
    "line breaks lost, with the order": "3 e a b e a b a - e b - -",
    "escaped line breaks": r"e a b\na ? e\nb ? ?",
    "nested lists": "[['e', 'a', 'b'],\n ['a', '?', 'e'],\n ['b', '?', '?']]",
    "one cell a line": "3\ne\na\nb\ne\na\nb\na\n-\ne\nb\n-\n-\n",
    "one cell a line, some empty": "3\ne\na\nb\ne\na\nb\na\n\ne\nb\n\n\n",
    "array": r"$$\begin{array}{c|*{3}{c}} \cdot & e & a & b \\ \hline e & e & a & b \\[2pt]"
    r" a & a & \phantom{b} & e \\ b & b & {} & \; \end{array}$$",
    "tabular": "Here is mine:\n\\begin{table}[h]\n\\centering % a comment & more\n"
    "\\begin{tabular}{@{}l|lll@{}}\n\\toprule\n & \\textbf{e} & $a$ & \\(b\\)\\\\\\cline{2-4}\n"
    "$e$ & e & \\color{red}{a} & \\multicolumn{1}{c|}{b} \\\\\n{\\bf a} & a & \\square & e\\\\\n"
    "b & \\mathbf b & ~ & \\text{?} \\\\ \\bottomrule\n\\end{tabular}\n\\caption{G}\n\\end{table}",
    "matrix": r"\begin{pmatrix} e & a & b \\ a & ? & e \\ b & ? & ? \end{pmatrix}",
    "array without its wrapper": "* & e & a & b \\\\\ne & e & a & b \\\\\na & a & & e \\\\\nb & b",
    "array that lost backslashes": "\\begin{array}{c|ccc}\n* & e & a & b \\ \\hline\n"
    "e & e & a & b \\\na & a & & e \\\nb & b & &\n\\end{array}",
    "equations": "e, a, b\nidentity e\nab = e",
    "equations on one line": "{e,a,b}; e is the identity; a·b=e",
    "equations after the set": "G = {e, a, b}, identity: e, a * b = e.",
    "equations in LaTeX": "$G = \\{e, a, b\\}$\nidentity $e$\n$a \\circ b = e$",
    "equations in a list": "Task 4\nElements: e a b\n- neutral element e\n- a o b = e\n- aa = ?",
    "equations in prose": "Let G = {e,a,b} be a group with identity e. Suppose ab = e. Fill it in.",
    "identity before the list": "identity e\ne, a, b\nab = e\nThanks!",
    "one cell a line, with a title": "Homework\n3\ne\na\nb\ne\na\nb\na\n-\ne\nb\n-\n-",
    "equations in a chain": "e a b\nee = e, ea = ae = a and eb = be = b\ne = a b",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_reads_the_same(text):
    table = read(text)
    assert (table.labels, table.cells, table.relations) == (LABELS, CELLS, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(encoding):
    text = "My table;;;\r\n×;e;a;b\r\ne;e;a;b\r\na;a;;e\r\nb;b;;\r\n"
    assert read_file(text.encode(encoding), "cp1252").cells == CELLS


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("r²", ["r^2", "r²", "r^{2}", "$r ^ { 2 }$", "r**2"]),
        ("a⁻¹", ["a^-1", "a^{-1}", "a^(-1)", "a⁻¹"]),
        ("a'", ["a'", "a′", "a’", r"a^\prime", r"a^{\prime}"]),
        ("-1", ["-1", "−1", "'-1"]),
        ("-i", ["-i", "–i", "$-i$"]),
        ("(12)", ["(12)", "**(12)**"]),
        ("(1 2)", ["(1 2)", r"$(1\ 2)$", r"(1\,2)"]),
        ("(0,1)", ["(0,1)", "(0, 1)"]),
        ("{1,2}", ["{1,2}", r"\{1,2\}"]),
        ("θa", ["θa", r"$\theta a$", r"\theta{a}"]),
        ("ρ₁", ["ρ₁", r"\rho_1", r"\rho_{1}", "ρ1"]),
        ("1/x", ["1/x", r"\frac{1}{x}"]),
        ("2\u0304", [r"\bar{2}", r"\overline2"]),
    ],
)
@pytest.mark.parametrize("separator", [" ", ",", " | "])
def test_labels_match_however_they_are_spelled(label, spellings, separator):
    for spelling in spellings:
        rows = [["*", "e", spellings[0]], ["e", "e", spelling], [spelling, "?", "e"]]
        table = read("\n".join(map(separator.join, rows)))
        assert (table.labels, table.cells) == (("e", label), ((0, 1), (_, 0))), spelling


@pytest.mark.parametrize(
    ("text", "labels", "cells"),
    [
        ("* e\ne ?", ("e",), ((_,),)),
        ("1\ne\n-", ("e",), ((_,),)),
        ("{a, b}", ("a", "b"), ((_, _), (_, _))),
        ("× + -\n+ + -\n- - ?", ("+", "-"), ((0, 1), (1, _))),
        ("x x y\nx y ?\ny ? ?", ("x", "y"), ((1, _), (_, _))),
        ("* r R\nr R ?\nR ? R", ("r", "R"), ((1, _), (_, 1))),
        ("Table 1\n+ 0 1\n0 0 1\n1 1 ?", ("0", "1"), ((0, 1), (1, _))),
        (",0,1\n0,0.0,1.0\n1,1.0,", ("0", "1"), ((0, 1), (1, _))),
        ("0, 1\n1 + 1 = 0", ("0", "1"), ((_, _), (_, 0))),
        ("{1, -1}; (-1)^2 = 1", ("1", "-1"), ((_, _), (_, 0))),
        ("a b\n? ?\n? a", ("a", "b"), ((_, _), (_, 0))),
        ("a,b\n,\n,a", ("a", "b"), ((_, _), (_, 0))),
        ("a,b\nb,\n,", ("a", "b"), ((1, _), (_, _))),
        ("* even odd\neven ? ?\nodd ? even", ("even", "odd"), ((_, _), (_, 0))),
        ("* identity flip\nidentity ? ?\nflip ? identity", ("identity", "flip"), ((_, _), (_, 0))),
    ],
)
def test_awkward_little_tables(text, labels, cells):
    table = read(text)
    assert (table.labels, table.cells) == (labels, cells)


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ("no headers", "first row and column for those of the identity, e"),
        ("no row names", "rows have no names"),
        ("capitals from a phone", "I read “A” as “a”"),
        ("title and question", "skipped the line “How do I do this?”"),
        ("name in the corner", "“G” in the corner"),
    ],
)
def test_nothing_is_assumed_silently(form, note):
    assert note in " ".join(english(reading.note(one)) for one in read(FORMS[form]).notes)
    assert read(FORMS["spaces"]).notes == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "cannot find a table"),
        ("please solve my homework", "cannot find a table"),
        ("* e a\ne e a\na a z", "Row a, column a: “z” is not one of the elements (e, a)"),
        ("* e a\ne e a e\na a e", "Row e, column 3: “e” is past the last column"),
        ("* e a b\ne e a b\nz a b e\nb b e a", "Row 2, first column"),
        ("* e a\ne e a\ne a e", "already a row “e”"),
        ("* e a a\ne e a a\na a e e", "Header, column 3: “a” is listed twice"),
        ("* e ? b\ne e ? b\nb b ? ?", "Header, column 2: an element's name is missing"),
        ("* e a x\ne e a b\na a b e\nb b e a", "Row e, column x: “b” is not one of"),
        ("e a b\na a b\nb b a", "cannot tell whether “e” is an element or the operation"),
        ("e a b c\na e c b\nb c e a", "first line has 4 cells, and 2 rows follow"),
        ("e ? b\n? ? e\nb e ?", "first row has to name every element. Column 2"),
        ("*   e     a     b\ne   e     a     b\na        b\nb   b", "which column “b” is in"),
        ("e a b a b e b", "Put ; between rows"),
        ("3\ne\na\nb\ne\na", "needs 3 lines of elements and then 9 lines of cells"),
        ("e, a, b\nab = z", "In “ab = z”, “z” is not one of the elements"),
        ("{e, a, b}\nab - e", "do not understand “ab - e”"),
        ("e, a, aa, aaa, b\naaaa = b", "more than one way"),
        ("ab = c", "cannot find a table"),
        ("* e a\ne e a\na a e\n\n* x y\nx x y\ny y x", "There are 2 tables"),
        (f"* e {'a' * 30}\ne e ?", "too long for a name"),
        (" ".join(map(str, ["*", *range(129)])) + "\n0 0 1 2", "129 elements"),
        ("129\na\nb", "129 elements"),
        ("e " * MAX_BYTES, "larger than 256 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_place_and_the_cause(text, message):
    assert message in refusal(text)


def test_a_binary_file_is_refused():
    with pytest.raises(BadTable, match="NOT_TEXT"):
        read_file(b"\x00\x00\x81\x8d" + bytes(range(256)), "cp1252")


def test_equations_that_disagree_are_both_kept():
    assert len(read("e, a, b; aa = b; aa = e").relations) == 1


HOSTILE = [
    *["=1+1", "+cmd", "-i", "@SUM(A1)", "＝a", "a&b", "50%", "#1", "^^5cinput", "x_y", "[0]", "*a"],
    *[
        "(a",
        "b)",
        "1,2",
        "3 4",
        "{1}",
        "{}",
        "θa",
        "Α",
        "r^-12",
        "a_10^2",
        r"\input{x}",
        r"\bar{12}",
    ],
    *["@everyone", "a'", "א", "🙂", "1/x", "a:b", "♥"],
]


def table_with(labels):
    names = [f'"{label}"' for label in labels]
    rows = [[name, *names[place:], *[""] * place] for place, name in enumerate(names)]
    return read("\n".join("\t".join(row) for row in [["*", *names], *rows]))


@pytest.mark.parametrize("export", [as_text, as_csv, as_latex])
def test_exports_read_back_in(export):
    random = Random(1)
    for labels in [HOSTILE, ["e"], *(random.sample(HOSTILE, 3) for _ in range(100))]:
        table = table_with(labels)
        again = read(export(table.labels, table.cells))
        assert (again.labels, again.cells, again.notes) == (table.labels, table.cells, ())


def test_exported_labels_are_never_formulas_or_commands():
    table = table_with(HOSTILE)
    cells = [
        cell for row in csv.reader(io.StringIO(as_csv(table.labels, table.cells))) for cell in row
    ]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "＝"))]
    latex = as_latex(table.labels, table.cells)
    allowed = {"begin", "end", "cdot", "hline", "text", "theta", "overline", "heartsuit"}
    assert set(re.findall(r"\\([a-zA-Z]+)", latex)) == allowed
    assert not re.search(r"\^\^|(?<!\\)[%#$]", latex)


def test_the_rows_of_an_exported_matrix_are_no_formulas_and_read_back_in():
    table = table_with(["[1 0; 0 1]", "[0 1; -1 0]", "[1; +2+3; @a]"])
    exported = as_csv(table.labels, table.cells)
    assert not re.search(r"; *[-+@]", exported) and "[0 1; −1 0]" in exported
    assert read(exported).labels == table.labels


def test_mangled_input_gives_a_table_or_a_refusal():
    random = Random(1)
    pieces = [*"\n\t ,;|/&\\{}()[]$^_=?-*\"'0129eab²θ\0", "\\\\", "identity", "^-1", "```", "\n\n"]
    outcomes = set()
    for _attempt in range(4000):
        text = random.choice(list(FORMS.values()))
        for _edit in range(random.randint(1, 4)):
            place = random.randint(0, len(text))
            cut = random.choice([0, 0, 1, 1, 3, 30])
            text = text[:place] + random.choice(pieces) * random.randint(0, 2) + text[place + cut :]
        try:
            table = read(text)
        except BadTable as error:
            outcomes.add("refused")
            assert 0 < len(english(reading.refusal(error))) < 700
        else:
            outcomes.add("read")
            assert len(set(table.labels)) == len(table.cells) > 0
            assert all(len(row) == table.order and max(row) < table.order for row in table.cells)
    assert outcomes == {"read", "refused"}


NAMINGS = [
    "e a b c d f g h",
    "0 1 2 3 4 5 6 7",
    "1 2 3 4 5 6 7 8",
    "1 -1 i -i j -j k -k",
    "e r r² r³ s rs r²s r³s",
    "() (12) (13) (23) (123) (132) (14) (24)",
    "(0,0) (0,1) (1,0) (1,1) (2,0) (2,1) (3,0) (3,1)",
    "R0 R90 R180 R270 H V D D'",
    "ε α β γ δ x o θ",
    "[0] [1] [2] [3] [4] [5] [6] [7]",
    "red green blue cyan pink grey teal gold",
]


def typed_at_random(random):
    """A table, and one of the many ways to type it."""
    order = random.randint(2, 8)
    labels = random.sample(random.choice(NAMINGS).split()[:order], order)
    share = random.choice([0, 0.2, 0.5, 1])
    cells = [random.sample(range(order), order) for _label in labels]
    cells = [[value if random.random() < share else _ for value in row] for row in cells]
    separator = random.choice([" ", "  ", "\t", ",", ", ", ";", "|", " | ", " & "])
    is_spaced = not separator.strip(" ")
    blank = random.choice(["?", "-", "_", "."] + [""] * 3 * (not is_spaced))
    rows = [[labels[v] if v >= 0 else blank for v in row] for row in cells]
    rows = random.sample([[name, *row] for name, row in zip(labels, rows, strict=True)], order)
    for row in rows if random.random() < 0.3 else []:
        while row[-1] == blank:
            row.pop()
    rows.insert(0, [random.choice(["*", "+", "×", "∘", "·", "⊕", "#", "×₇", ""]), *labels])
    width = random.choice([0, 7])
    lines = [separator.join(cell.ljust(width) for cell in row) for row in rows]
    if "&" in separator:
        return labels, cells, "\\begin{array}{c|c}" + " \\\\ ".join(lines) + "\\end{array}"
    if separator not in "\t;" and rows[0][0] and random.random() < 0.2:
        return labels, cells, random.choice(["; ", ";", " / "]).join(lines)
    title = random.choice(["", "", "Table 2\n", "My homework:\n\n", "Exercise 3 (a)\n"])
    return labels, cells, title + "\n".join(lines) + random.choice(["", "\n", "\nThanks a lot!"])


def test_random_tables_typed_in_random_ways():
    random = Random(1)
    for _attempt in range(1500):
        labels, cells, text = typed_at_random(random)
        table = read(text)
        assert (list(table.labels), list(map(list, table.cells))) == (labels, cells), text
