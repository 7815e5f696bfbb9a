"""`parlour group --key KEY FILE…`: marking a class's tables."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.words.languages import ENGLISH
from bot.words.text import english, joined
from cli.groups.answers import complain, content_of, correction_records, refuse, show, solved
from cogs.groups.words import marks, reading
from engines.groups.errors import BadTable, TableProblem
from engines.groups.options import Labels
from engines.groups.teaching.bundles import MOST_BYTES, student_of, unpack
from engines.groups.teaching.marking import MarkedPaper, key_from, mark_all
from engines.text import system_code_page

_SUMMARY_START = '"File","Result"'.encode("utf-8-sig")


def mark_files(
    names: Sequence[str],
    key_name: str | None,
    labels: Labels,
    csv: Path | None,
    feedback: Path | None,
    *,
    as_json: bool,
    skip: bool,
) -> bool:
    """Whether every file could be read. Wrong answers are no failure."""
    unopened: list[MarkedPaper] = []

    def opened() -> Iterator[tuple[str, bytes]]:
        for name in names:
            try:
                yield name, content_of(name, MOST_BYTES)
            except BadTable as error:
                unopened.append(MarkedPaper(name, refusal=error))

    inputs = [*names, key_name or "-"]
    problem = csv and _why_not_write(csv, inputs, "summary")
    if csv and feedback and csv.resolve() == feedback.resolve():
        problem = f"{csv} cannot be both the summary and the feedback zip. Give each its own name."
    if problem := problem or (feedback and _why_not_write(feedback, inputs, "feedback zip")):
        complain(problem, as_json=as_json)
        return False
    try:
        key = None if key_name is None else key_from(solved(key_name, labels, skip=skip))
    except BadTable as error:
        refuse(f"The key {key_name}", error, as_json=as_json)
        return False
    code_page = system_code_page()
    try:
        papers = [*mark_all(unpack(opened(), code_page), key, code_page=code_page), *unopened]
    except BadTable as error:
        if not (unopened and error.kind is TableProblem.NO_PAPERS):
            complain(english(reading.refusal(error)), as_json=as_json)
            return False
        papers = unopened
    if as_json:
        show("\n".join(json.dumps(_record(paper)) for paper in papers))
    else:
        show(marks.feedback_text(papers, ENGLISH).rstrip())
    try:
        if csv:
            # Without the mark, Excel takes a CSV file for the local code page.
            csv.write_bytes(marks.summary_csv(papers, ENGLISH).encode("utf-8-sig", "replace"))
        if feedback:
            feedback.write_bytes(marks.feedback_zip(papers, ENGLISH))
    except OSError as error:
        path = error.filename or csv or feedback
        complain(f"{path}: I cannot write this file: {error.strerror}.", as_json=as_json)
        return False
    return all(paper.marks for paper in papers)


def _why_not_write(path: Path, inputs: Sequence[str], kind: str) -> str | None:
    """`--csv *.csv` would otherwise write the summary over the first student's work."""
    try:
        if any(Path(name).resolve() == path.resolve() for name in inputs):
            return f"{path} is one of the files to read. Give the {kind} a name of its own."
        if path.is_file():
            old, is_summary = content_of(str(path), MOST_BYTES), kind == "summary"
            if not (
                old.startswith(_SUMMARY_START) if is_summary else old.endswith(marks.FEEDBACK_MARK)
            ):
                return f"{path} exists and is not a {kind}, so I will not write over it."
    except (OSError, BadTable):
        return f"{path}: I cannot write this file."
    return None


def _record(paper: MarkedPaper) -> dict[str, object]:
    remarks = english(joined(" ", marks.remarks(paper)))
    student = student_of(paper.name)
    whose = {"file": paper.name} | ({"student": student[0]} if student else {})
    if paper.table is None or paper.marks is None:
        return {**whose, "status": "error", "message": remarks}
    return {
        **whose,
        "status": paper.marks.grade.name.lower(),
        "corrections": correction_records(paper.table, (*paper.marks.wrong, *paper.marks.blank)),
        "message": remarks,
    }
