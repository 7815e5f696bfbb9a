"""Feedback on each marked table, and the summary of a class."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from typing import Final

from bot.words.languages import Language
from bot.words.text import Text, Words, joined, literal, plural, resolve, say, say_as
from cogs.groups.words import reading
from cogs.groups.words.notation import Notation, group_name, quote, typeset
from engines.groups.teaching.bundles import student_of
from engines.groups.teaching.marking import Correction, Grade, MarkedPaper, Marks
from engines.spreadsheet import to_csv

FEEDBACK_MARK: Final = b"Feedback from Parlour"
"""The comment that ends our own zips, by which one is known to be safe to overwrite."""
_MOST_IN_A_CELL: Final = 100
"""The most corrections to put in one spreadsheet cell, whose size is limited."""


def correction(maths: Notation, cell: Correction) -> Text:
    values = {
        "row": maths.element(cell.row),
        "column": maths.element(cell.column),
        "right": maths.element(cell.right),
    }
    if cell.written is None:
        return say("Row {row}, column {column} is blank, and should be {right}.", **values)
    written = quote(typeset(cell.written))
    return say(
        "Row {row}, column {column} should be {right}, not {written}.", written=written, **values
    )


def result(paper: MarkedPaper) -> Text:
    """The grade in a word or two. It has no details, so that papers can be counted by it."""
    if paper.marks is None:
        return say_as("mark", "Unreadable") if paper.refusal else say_as("mark", "Not marked")
    return {
        Grade.RIGHT: say_as("mark", "Right"),
        Grade.WRONG: say_as("mark", "Has mistakes"),
        Grade.UNFINISHED: say_as("mark", "Unfinished"),
        Grade.ISOMORPHIC: say_as("mark", "Isomorphic"),
        Grade.OTHER_GROUP: say_as("mark", "Another group"),
        Grade.NOT_A_GROUP: say_as("mark", "Not a group"),
        Grade.OTHER_ELEMENTS: say_as("mark", "Other elements"),
        Grade.ONLY_A_NAME: say_as("mark", "No table"),
    }[paper.marks.grade]


def remarks(paper: MarkedPaper) -> list[Words]:
    if paper.refusal:
        return [reading.refusal(paper.refusal)]
    if paper.table is None or paper.marks is None:
        return [
            say("I ran out of time or room before I came to it. Send it again, with fewer others.")
        ]
    marks = paper.marks
    said = [_why(marks)]
    if marks.fits_transposed:
        said.append(say("It fits far better if each cell is read as column×row."))
    if marks.was_transposed:
        said.append(say("I read each of its cells as column×row, as some books do."))
    if marks.wrong and marks.group:
        said.append(say("As it stands it is a group, {group}.", group=group_name(marks.group)))
    if marks.blank:
        said.append(plural("{count} cell is blank.", "{count} cells are blank.", len(marks.blank)))
    return [sentence for sentence in said if sentence]


def nearest(marks: Marks) -> Text:
    assert marks.nearest
    return plural(
        "The nearest group table is {group}, which differs in {count} cell.",
        "The nearest group table is {group}, which differs in {count} cells.",
        len(marks.wrong),
        group=group_name(marks.nearest),
    )


def feedback(paper: MarkedPaper) -> list[Words]:
    """The full feedback on a paper, with a correction for every wrong cell."""
    if paper.table is None or paper.marks is None:
        return remarks(paper)
    maths, cells = Notation(paper.table), (*paper.marks.wrong, *paper.marks.blank)
    corrections = (correction(maths, cell) for cell in cells)
    return [*remarks(paper), *corrections, *map(reading.note, paper.table.notes)]


def titles(papers: Sequence[MarkedPaper]) -> list[str]:
    """What to call each paper: its student's name if Moodle gave one, and otherwise its path."""
    found = [student_of(paper.name) for paper in papers]
    count = Counter(student[0] for student in found if student)
    return [
        paper.name if not one else one[0] if count[one[0]] == 1 else "{} ({}, {})".format(*one)
        for paper, one in zip(papers, found, strict=True)
    ]


def feedback_text(papers: Sequence[MarkedPaper], language: Language) -> str:
    sections = (
        joined("\n", [joined(": ", [literal(title), result(paper)]), *feedback(paper)])
        for title, paper in zip(titles(papers), papers, strict=True)
    )
    return resolve(joined("\n\n", sections), language, markdown=False) + "\n"


def feedback_zip(papers: Sequence[MarkedPaper], language: Language) -> bytes:
    """A file for each student. Those from Moodle are in folders named as its own export's are."""
    files: dict[str, list[MarkedPaper]] = {}
    for paper in papers:
        path = f"{paper.name[-200:]} feedback.txt"
        if student := student_of(paper.name):
            path = "{}_{}_assignsubmission_file/feedback.txt".format(*student)
        # A student's path must not lead out of the folder that the zip is unpacked into.
        parts = (part.strip(". ") for part in re.split(r"[/\\:]", path))
        files.setdefault("/".join(filter(None, parts)), []).append(paper)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = FEEDBACK_MARK
        for path, own in files.items():
            text = feedback_text(own, language).encode(errors="replace")
            archive.writestr(path.encode(errors="replace").decode(), text)
    return packed.getvalue()


def summary_csv(papers: Sequence[MarkedPaper], language: Language) -> str:
    def text(words: Words) -> str:
        return resolve(words, language, markdown=False)

    header = [
        say_as("column", "File"),
        say_as("column", "Result"),
        say_as("column", "Wrong cells"),
        say_as("column", "Blank cells"),
        say_as("column", "Corrections"),
        say_as("column", "Remarks"),
    ]
    rows: list[Sequence[str | int]] = [list(map(text, header))]
    for title, paper in zip(titles(papers), papers, strict=True):
        # An apostrophe keeps a spreadsheet from taking the name 007 for a number.
        name = title if any(map(str.isalpha, title)) else f"'{title}"
        wrong, blank, corrections = _counts(paper)
        said = joined(" ", remarks(paper))
        rows.append([name, text(result(paper)), wrong, blank, text(corrections), text(said)])
    return to_csv(rows)


def _why(marks: Marks) -> Text | None:
    group = group_name(marks.group or "")
    match marks.grade:
        case Grade.RIGHT:
            return say("The group is {group}.", group=group)
        case Grade.WRONG if marks.nearest:
            return nearest(marks)
        case Grade.WRONG:
            return plural("{count} cell is wrong.", "{count} cells are wrong.", len(marks.wrong))
        case Grade.UNFINISHED if not marks.blank:
            return say("It has blank cells, and I have no key to check the others by.")
        case Grade.ISOMORPHIC:
            return say("It is the right group, {group}, but on other elements.", group=group)
        case Grade.OTHER_GROUP:
            return say("It is {group}, which is not the group that was asked for.", group=group)
        case Grade.NOT_A_GROUP:
            return say("It is not a group, and I cannot tell which cells are the slips.")
        case Grade.OTHER_ELEMENTS:
            return say("Its elements are not those of the key.")
        case Grade.ONLY_A_NAME:
            return say("It names a group or an operation, but does not write out the table.")
    return None


def _counts(paper: MarkedPaper) -> tuple[int | str, int | str, Words]:
    """Unknown counts are left empty, because 0 would read as "no mistakes"."""
    marks = paper.marks
    if not (paper.table and marks and (marks.grade is Grade.RIGHT or marks.wrong or marks.blank)):
        return "", "", ""
    maths = Notation(paper.table)
    listed: list[Words] = [correction(maths, cell) for cell in marks.wrong[:_MOST_IN_A_CELL]]
    listed += ["…"] * (len(marks.wrong) > _MOST_IN_A_CELL)
    return len(marks.wrong), len(marks.blank), joined(" ", listed)
