"""Tables in spreadsheets, Word documents and a course site's export."""

import io
import sys
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from bot.words.languages import ENGLISH
from bot.words.text import english
from cogs.groups.words import marks, reading
from engines.groups.documents import read_file
from engines.groups.errors import BadTable
from engines.groups.reading.reader import read
from engines.groups.solver import solve
from engines.groups.teaching.bundles import Paper, unpack
from engines.groups.teaching.marking import key_from, mark_all
from tests.engines.groups.test_marking import zipped

C3 = [["*", "e", "a", "a²"], ["e", "e", "a", "a²"], ["a", "a", "a²", "e"], ["a²", "a²", "e", "a"]]
CELLS = ((0, 1, 2), (1, 2, 0), (2, 0, 1))
TYPED = "\n".join(map(" ".join, C3))
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx(*sheets, top=0, left=0, hidden=(), far=""):
    """`far` is the address of one more cell."""

    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>' * bool(value)
        return f'<c r="{address}"><v>{value}</v></c>'

    parts, listed, links = {}, "", ""
    for n, rows in enumerate(sheets):
        data = "".join(
            f"<row>{''.join(cell(f'{chr(65 + x)}{y}', v) for x, v in enumerate(row, left))}</row>"
            for y, row in enumerate(rows, top + 1)
        )
        data += f"<row>{cell(far, 'x')}</row>" * bool(far)
        parts[f"xl/worksheets/s{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        state = "hidden" if n in hidden else "visible"
        listed += f'<sheet name="S{n}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/s{n}.xml"/>'
    main = f'<Relationship Id="m" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    parts["_rels/.rels"] = f"<Relationships>{main}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(parts)


def ods(rows, down=1, across=1):
    cell = (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{across}">'
        "<text:p>{}</text:p></table:table-cell>"
    )
    row = f'<table:table-row table:number-rows-repeated="{down}">{{}}</table:table-row>'
    # LibreOffice ends a formatted sheet with a million empty rows.
    rest = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    body = "".join(row.format("".join(map(cell.format, one))) for one in rows) + rest
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<table:table table:name="S">{body}</table:table>',
    }
    return zipped(parts, zipfile.ZIP_STORED)


def word(*blocks, edit=lambda document: None):
    document, saved = docx.Document(), io.BytesIO()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        for row, texts in zip(
            document.add_table(len(block), len(block[0])).rows, block, strict=True
        ):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    edit(document)
    document.save(saved)
    return saved.getvalue()


def moodle():
    slip = [*C3[:3], ["a²", "a²", "e", "e"]]
    page = "<html><body><p>" + TYPED.replace(" ", "&nbsp; ").replace("\n", "<br>") + "</p></body>"
    return zipped(
        {
            "Ana Núñez_11_assignsubmission_file/hw.xlsx": xlsx(C3),
            "Bo Li_12_assignsubmission_file_hw.docx": word("Homework", slip),
            "Cy_13_assignsubmission_onlinetext_/onlinetext.html": page,
            "Di_14_assignsubmission_file/hw.zip": zipped({"hw/t.ods": ods(C3), ".DS_Store": ""}),
            "Di_14_assignsubmission_file/scan.pdf": "%PDF-1.7",
            "Ed_15_assignsubmission_file/hw.zip": zipped({"t.txt": TYPED})[:-30],
        }
    )


def table_in(data):
    return read_file(data, "cp1252")


def refusal(data):
    with pytest.raises(BadTable) as caught:
        table_in(data)
    return english(reading.refusal(caught.value))


def framed(document):
    inner = document.tables[0].cell(0, 0).add_table(4, 4)
    for place in range(16):
        inner.cell(*divmod(place, 4)).text = C3[place // 4][place % 4]


NAMED = [["Name:", "Ann Klein"], [], *C3]
BESIDE = [["Name", "", *C3[0], "", "Mark"], ["Ann", "", *C3[1]], *(["", "", *r] for r in C3[2:])]


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(C3),
        lambda: xlsx(NAMED, top=200, left=20),
        lambda: xlsx(BESIDE),
        lambda: xlsx([["Table of C3", "", "Date:", "14 March"], *C3], far="Z4000"),
        lambda: word([[""]], edit=framed),
        lambda: xlsx([["Fill in the next sheet"]], C3, [["*", "x"]] * 3, hidden=[2]),
        lambda: ods(C3),
        lambda: word("Homework 3", [["Name", "Ann"]], "", C3, "Thanks for marking!"),
        lambda: word(*TYPED.split("\n")),
    ],
)
def test_a_table_is_found_wherever_it_sits(make):
    table = table_in(make())
    assert (table.labels, table.cells) == (("e", "a", "a²"), CELLS)


def test_a_workbooks_numbers_are_whole_and_its_empty_cells_are_blanks():
    table = table_in(xlsx([["", 1, -1], [1, 1, ""], [-1, "", 1]]))
    assert (table.spellings, table.cells) == (("1", "-1"), ((0, -1), (-1, 0)))


def test_words_superscripts_equations_and_tracked_changes_are_read_as_they_show():
    def edit(document):
        cells = [document.tables[0].cell(*at) for at in [(1, 3), (2, 2), (3, 3)]]
        raised, equation, changed = (cell.paragraphs[0].clear() for cell in cells)
        raised.add_run("a")
        raised.add_run("2").font.superscript = True
        power = "<m:e><m:r><m:t>a</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup>"
        equation._p.append(parse_xml(f"<m:oMath {nsdecls('m')}><m:sSup>{power}</m:sSup></m:oMath>"))
        for tag, inside in [("del", "<w:delText>e</w:delText>"), ("ins", "<w:t>a</w:t>")]:
            changed._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r>{inside}</w:r></w:{tag}>"))

    table = table_in(word(C3, edit=edit))
    assert (table.cells, table.notes) == (CELLS, ())


def merge(document):
    document.tables[0].cell(2, 1).merge(document.tables[0].cell(2, 2))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"%PDF-1.7\n" + b"x" * 300_000, "cannot read PDF files. Save the table as XLSX"),
        (lambda: b"{\\rtf1 e a}", "cannot read RTF files"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(30), "cannot read PNG files"),
        (lambda: b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "cannot read DOC files"),
        (lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text"}, 0), "ODT files"),
        (lambda: zipped({"Index/Document.iwa": ""}), "cannot read NUMBERS/PAGES files"),
        (lambda: b"Rar!\x1a\x07\x01\x00", "cannot open this RAR archive"),
        (lambda: zipped({"xl/workbook.xml": "<"}), "damaged"),
        (lambda: zipped({"word/document.xml": "<"}), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "has a password"),
        (lambda: zipped({"word/document.xml": b"<p/>" * 500_000}), "holds more than I can read"),
        (lambda: xlsx(C3, C3), "There are 2 tables"),
        (lambda: word(C3, edit=merge), "merged cells"),
        (lambda: xlsx(C3, far="XFD1048576"), "holds more than I can read"),
        (lambda: ods(C3, down=100, across=300), "holds more than I can read"),
        (lambda: zipped({"word/document.xml": b" " * 9_000_000}), "holds more than I can read"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, reason):
    assert reason in refusal(make())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
def test_a_small_workbook_that_needs_gigabytes_is_refused():
    assert "holds more than I can read" in refusal(xlsx(C3, far="XFD5000"))


def test_reading_a_document_stops_when_its_time_is_spent(monkeypatch):
    monkeypatch.setattr("engines.groups.documents.SECONDS", -1)
    assert "too long to read" in refusal(word(C3))


def test_a_table_that_begins_like_a_bitmap_is_text():
    assert table_in(b"BM MZ\nMZ BM").labels == ("BM", "MZ")


def test_a_moodle_export_is_marked_by_student_and_one_bad_file_spoils_no_other():
    papers = list(mark_all(unpack([("class.zip", moodle())]), key_from(solve(read("C3")))))
    results = [english(marks.result(paper)) for paper in papers]
    assert list(zip(marks.titles(papers), results, strict=True)) == [
        ("Ana Núñez", "Right"),
        ("Bo Li", "Has mistakes"),
        ("Cy", "Right"),
        ("Di (14, hw.zip/hw/t.ods)", "Right"),
        ("Di (14, scan.pdf)", "Unreadable"),
        ("Ed", "Unreadable"),
    ]
    feedback = zipfile.ZipFile(io.BytesIO(marks.feedback_zip(papers, ENGLISH)))
    own = feedback.read("Di_14_assignsubmission_file/feedback.txt").decode()
    assert len(feedback.namelist()) == 5
    assert "Right" in own and "PDF" in own and "Bo Li" not in own


def test_zips_are_opened_two_deep_and_no_further():
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"t.txt": TYPED})})})
    (paper,) = unpack([("class.zip", deep)])
    assert paper.name == "a.zip/b.zip" and "ZIP archive" in refusal(paper.data)


def test_no_path_in_the_feedback_leads_out_of_its_folder():
    papers = [Paper(name, TYPED.encode()) for name in ("../../a", "/etc/b", "C:\\..\\c")]
    feedback = marks.feedback_zip(list(mark_all(papers, None)), ENGLISH)
    assert zipfile.ZipFile(io.BytesIO(feedback)).namelist() == [
        "a feedback.txt",
        "etc/b feedback.txt",
        "C/c feedback.txt",
    ]
