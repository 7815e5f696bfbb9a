import csv
import io
import zipfile

import pytest

from bot.words.languages import ENGLISH
from cogs.groups.words.marks import feedback_text, summary_csv
from engines.groups.errors import BadTable
from engines.groups.export import as_text
from engines.groups.reading.reader import read
from engines.groups.solver import solve
from engines.groups.table import MAX_BYTES, GroupTable, transpose
from engines.groups.teaching.bundles import Paper, unpack
from engines.groups.teaching.marking import Grade, key_from, mark, mark_all, match_labels
from tests.engines.groups import referee

U10 = "* 1 3 7 9; 1 1 3 7 9; 3 3 9 1 7; 7 7 1 9 3; 9 9 7 3 1"
KEY = key_from(solve(read(U10)))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def corrections(text, key=KEY):
    table = read(text)
    names = table.labels
    return [(names[a], names[b], was, names[right]) for a, b, was, right in mark(table, key).wrong]


def test_every_wrong_cell_is_corrected_whatever_the_order_of_rows_and_columns():
    shuffled = "* 9 1 7 3; 7 3 7 1 1; 9 1 9 3 7; 3 7 3 1 9; 1 9 3 7 3"
    assert corrections(shuffled) == [("1", "1", "3", "1"), ("7", "7", "1", "9")]


@pytest.mark.parametrize(
    ("text", "key", "grade"),
    [
        (U10, KEY, Grade.RIGHT),
        (U10.replace("9 7 3 1", "9 ? ? 1"), KEY, Grade.UNFINISHED),
        ("e a b c; a b c e; b c e a; c e a b", KEY, Grade.ISOMORPHIC),
        ("e a b c; a e c b; b c e a; c b a e", KEY, Grade.OTHER_GROUP),
        ("e a b c; a b c e; b c e a; c e a a", KEY, Grade.WRONG),
        ("e a b c; a e c b; b c e a; c b a a", KEY, Grade.NOT_A_GROUP),
        ("e a; a e", KEY, Grade.OTHER_ELEMENTS),
        ("e a; a e", None, Grade.RIGHT),
        ("* e a b; e a a a; a a a a; b a a a", None, Grade.NOT_A_GROUP),
    ],
)
def test_grades(text, key, grade):
    assert mark(read(text), key).grade is grade


def test_with_no_key_two_slips_are_found():
    rows = referee.dihedral(3)
    rows[1][2], rows[4][4] = 1, 2
    found = corrections(as_text("eabcdf", rows), None)
    assert found == [("a", "b", "a", "e"), ("d", "d", "b", "e")]


def test_the_opposite_convention_is_marked_wrong_but_pointed_out():
    rows = referee.dihedral(3)
    marks = mark(read(as_text("eabcdf", transpose(rows))), GroupTable(tuple("eabcdf"), rows))
    assert (len(marks.wrong), marks.fits_transposed, marks.group) == (18, True, "S₃")


def test_a_named_key_allows_either_convention():
    named = read("S3")
    rows = list(map(list, transpose(named.cells)))
    rows[2][2] = 1
    marks = mark(read(as_text(named.labels, rows)), key_from(solve(named)))
    assert ([cell[:2] for cell in marks.wrong], marks.was_transposed) == ([(2, 2)], True)


@pytest.mark.parametrize(
    ("text", "result", "cell"),
    [
        ("U(10)", "No table", ""),
        ("{1, 3, 7, 9} under multiplication mod 10", "No table", ""),
        ("U(10)\n* 1 3 7 9\n1 1 3 7 9\n3\n7\n9", "Unfinished", "column 9 is blank"),
        (U10.replace("3 3 9 1 7", "3 3 9 21 7"), "Has mistakes", "should be 1, not 21"),
        (U10.replace("3 3 9 1 7", "3 3 9 l 7"), "Has mistakes", "should be 1, not l"),
    ],
)
def test_the_reader_does_none_of_a_students_work_and_a_stray_cell_is_only_wrong(text, result, cell):
    key = key_from(solve(read("U(10)")))
    said = feedback_text(list(mark_all([Paper("ann", text.encode())], key, 60)), ENGLISH)
    assert said.startswith(f"ann: {result}") and cell in said


def test_labels_match_however_they_are_typed_but_never_on_a_guess():
    assert match_labels(["(1,2)", "id"], ["e", "(1 2)"]) == [1, 0]
    assert match_labels(["(2 3 1)", "(1)", "(321)"], ["e", "(1 2 3)", "(1 3 2)"]) == [1, 0, 2]
    assert match_labels(["[1]", "[0]"], ["0", "1"]) == [1, 0]
    assert match_labels(["A", "a"], ["a", "A"]) == [1, 0]
    assert match_labels(["0", "3"], ["1", "3"]) is None


@pytest.mark.parametrize("text", ["e, a, b, c", "e a b; a e b; b b e"])
def test_a_key_must_be_one_group(text):
    with pytest.raises(BadTable):
        key_from(solve(read(text)))


def test_the_summary_keeps_names_as_text_and_the_feedback_has_every_cell():
    papers = [
        Paper("=SUM(A1).txt", U10.encode()),
        Paper("007", U10.replace("9 7 3 1", "9 3 7 ?").encode()),
        Paper('Zoë, "Z".xlsx', bytes(range(256))),
    ]
    marked = [*mark_all(papers, KEY, 60), *mark_all(papers[:1], KEY, 0)]
    rows = list(csv.reader(io.StringIO(summary_csv(marked, ENGLISH))))
    assert [row[:4] for row in rows[1:]] == [
        ["'=SUM(A1).txt", "Right", "0", "0"],
        ["'007", "Has mistakes", "2", "1"],
        ['Zoë, "Z".xlsx', "Unreadable", "", ""],
        ["'=SUM(A1).txt", "Not marked", "", ""],
    ]
    assert rows[2][5] == "2 cells are wrong. 1 cell is blank."
    assert rows[2][4] == "Row 9, column 3 should be 7, not 3. Row 9, column 7 should be 3, not 7."
    assert "Row 9, column 9 is blank, and should be 1." in feedback_text(marked, ENGLISH)


def test_a_file_name_is_no_formula_to_a_reader_that_splits_on_semicolons():
    summary = summary_csv(list(mark_all([Paper("a;=1+1;.txt", U10.encode())], KEY)), ENGLISH)
    assert summary.splitlines()[1].split(";")[1] == "'=1+1"


def test_marking_stops_when_the_corrections_would_outgrow_their_file():
    papers = [Paper("header only", b"{1, 3, 7, 9}")] * 3
    assert [bool(one.marks) for one in mark_all(papers, KEY, most_bytes=1000)] == [
        True,
        True,
        False,
    ]


def test_a_zip_gives_its_tables_and_not_its_clutter():
    files = {"b/Zoë.txt": "2", "a.txt": "1", "__MACOSX/._a.txt": "", "b/.DS_Store": "", "c/": ""}
    assert unpack([("class.zip", zipped(files)), ("late.txt", b"3")]) == [
        ("a.txt", b"1"),
        ("b/Zoë.txt", b"2"),
        ("late.txt", b"3"),
    ]
    spreadsheet = zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""})
    assert [paper.name for paper in unpack([("ann.xlsx", spreadsheet)])] == ["ann.xlsx"]


def test_a_huge_member_is_unpacked_only_as_far_as_the_limit():
    (paper,) = unpack([("class.zip", zipped({"big.txt": b"e " * 5_000_000}))])
    assert len(paper.data) == MAX_BYTES + 1


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda: zipped({}), "NO_PAPERS"),
        (lambda: zipped({f"{n}.txt": "e" for n in range(201)}), "TOO_MANY"),
        (lambda: zipped({f"{n}.txt": b" " * MAX_BYTES for n in range(17)}), "TOO_LARGE"),
        (lambda: zipped({"a.txt": U10})[:-30], "DAMAGED"),
        (lambda: zipped({"a.txt": U10}, zipfile.ZIP_BZIP2), "ODD_COMPRESSION"),
    ],
)
def test_a_zip_past_the_limits_is_refused(make, problem):
    with pytest.raises(BadTable, match=problem):
        unpack([("class.zip", make())])


@pytest.mark.parametrize(("written_in", "code_page"), [("cp866", "cp1251"), ("utf-8", "cp1252")])
def test_a_name_in_a_zip_is_read_as_windows_or_macos_wrote_it(written_in, code_page):
    name = "Иванова".encode(written_in)
    packed = zipped({"x" * len(name): U10}).replace(b"x" * len(name), name)
    assert [paper.name for paper in unpack([("c.zip", packed)], code_page)] == ["Иванова"]
