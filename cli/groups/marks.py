"""`parlour group --key KEY FILE…`: marking a class's tables."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.words.languages import ENGLISH
from bot.words.text import english, joined
from cli.groups.answers import complain, content_of, correction_records, load, show
from cogs.groups.words import marks, reading
from engines.groups.errors import BadTable
from engines.groups.options import Labels
from engines.groups.solver import solve
from engines.groups.teaching.bundles import MOST_BYTES, BadBundle, BundleProblem, unpack
from engines.groups.teaching.classwork import MarkedPaper, NotOneGroup, key_from, mark_all
from engines.text import system_code_page

_SUMMARY_START = '"File","Result"'.encode("utf-8-sig")


def mark_files(
    names: Sequence[str], key_name: str | None, labels: Labels, csv: Path | None, *, as_json: bool
) -> bool:
    """Whether every file could be read. Wrong answers are no failure."""
    unopened: list[MarkedPaper] = []

    def opened() -> Iterator[tuple[str, bytes]]:
        for name in names:
            try:
                yield name, content_of(name, MOST_BYTES)
            except BadTable as error:
                unopened.append(MarkedPaper(name, refusal=error))

    if problem := csv and _why_not_write(csv, [*names, key_name or "-"]):
        complain(problem, as_json=as_json)
        return False
    try:
        key = None if key_name is None else key_from(solve(load(key_name), labels))
    except (BadTable, NotOneGroup) as error:
        why = reading.refusal(error) if isinstance(error, BadTable) else marks.not_one_group(error)
        complain(f"The key {key_name}: {english(why)}", as_json=as_json)
        return False
    code_page = system_code_page()
    try:
        papers = [*mark_all(unpack(opened(), code_page), key, code_page=code_page), *unopened]
    except BadBundle as error:
        if not (unopened and error.kind is BundleProblem.EMPTY):
            complain(english(marks.bad_bundle(error)), as_json=as_json)
            return False
        papers = unopened
    if as_json:
        show("\n".join(json.dumps(_record(paper)) for paper in papers))
    else:
        show(marks.feedback_text(papers, ENGLISH).rstrip())
    if csv:
        try:
            # Without the mark, Excel takes a CSV file for the local code page.
            csv.write_bytes(marks.summary_csv(papers, ENGLISH).encode("utf-8-sig", "replace"))
        except OSError as error:
            complain(f"{csv}: I cannot write this file: {error.strerror}.", as_json=as_json)
            return False
    return all(paper.marks for paper in papers)


def _why_not_write(csv: Path, inputs: Sequence[str]) -> str | None:
    """`--csv *.csv` would otherwise write the summary over the first student's work."""
    try:
        if any(Path(name).resolve() == csv.resolve() for name in inputs):
            return f"{csv} is one of the files to read. Give the summary a name of its own."
        if csv.is_file() and not content_of(str(csv), 100).startswith(_SUMMARY_START):
            return f"{csv} exists and is not a summary, so I will not write over it."
    except (OSError, BadTable):
        return f"{csv}: I cannot write this file."
    return None


def _record(paper: MarkedPaper) -> dict[str, object]:
    remarks = english(joined(" ", marks.remarks(paper)))
    if paper.table is None or paper.marks is None:
        return {"file": paper.name, "status": "error", "message": remarks}
    return {
        "file": paper.name,
        "status": paper.marks.grade.name.lower(),
        "corrections": correction_records(paper.table, (*paper.marks.wrong, *paper.marks.blank)),
        "message": remarks,
    }
