"""`parlour group FILE…`: the answer to each table, as a report or as JSON."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final

import typer

from bot.words.text import Words, english, markup
from cogs.groups.words import reading
from cogs.groups.words.answers import answer
from cogs.groups.words.marks import correction
from cogs.groups.words.notation import Notation, group_name
from cogs.groups.words.verdicts import explanation, how_it_was_taken
from engines.groups.documents import read_file
from engines.groups.errors import BadTable, TableProblem
from engines.groups.export import as_text
from engines.groups.options import Labels
from engines.groups.reading.reader import read
from engines.groups.solver import TableStatus, TableVerdict, require_settled, solve
from engines.groups.table import MAX_BYTES, GroupTable
from engines.groups.teaching.marking import Correction, fits_title, mark_without_key
from engines.groups.teaching.proof import prove
from engines.text import system_code_page

_SIGNS: Final = {True: "✓", False: "✗", None: "–"}
_PROBLEMS_OF_A_NAME: Final = (
    TableProblem.GROUP_TOO_LARGE,
    TableProblem.INFINITE,
    TableProblem.NO_SUCH_ORDER,
    TableProblem.UNCLEAR_DIHEDRAL,
    TableProblem.SEVERAL_GROUPS,
)


def answer_all(
    names: Sequence[str], labels: Labels, *, explain: bool, as_json: bool, skip: bool
) -> bool:
    """Whether all could be read."""
    succeeded = True
    for name in names:
        try:
            verdict = solved(name, labels, skip=skip)
        except BadTable as error:
            succeeded = False
            refuse(name, error, as_json=as_json)
            continue
        if as_json:
            show(json.dumps(_record(verdict, explain=explain)))
            for note in verdict.table.notes:
                typer.echo(f"{name}: {english(reading.note(note))}", err=True)
        else:
            report = _report(verdict, explain=explain)
            show(f"== {name}\n{report}\n" if len(names) > 1 else report)
    return succeeded


def solved(name: str, labels: Labels, *, skip: bool) -> TableVerdict:
    """Raises `BadTable`."""
    verdict = solve(_load(name), labels)
    return verdict if skip else require_settled(verdict, labels)


def refuse(name: str, error: BadTable, *, as_json: bool) -> None:
    message = f"{name}: {english(reading.refusal(error))}"
    if error.kind is TableProblem.UNREAD:
        advice = "Write it as an equation or in English, or leave it out with --skip-unread."
        complain(f"{message} {advice}", as_json=as_json, unread=error.values["lines"])
    else:
        complain(message, as_json=as_json)


def _load(name: str) -> GroupTable:
    """A file's table, or if there is no such file the group of that name. Raises `BadTable`."""
    if name != "-" and not os.path.lexists(name):
        try:
            if (table := read(name)).name:
                return table
        except BadTable as error:
            # Anything else is likelier to be a mistyped path than a mistyped group.
            if error.kind in _PROBLEMS_OF_A_NAME or name.startswith(("<", "⟨", "{")):
                raise
    return read_file(content_of(name, MAX_BYTES), system_code_page())


def content_of(name: str, limit: int) -> bytes:
    """Cut off just past the limit. Raises `BadTable`."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(limit + 1)
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadTable(TableProblem.CANNOT_OPEN, reason=str(error.strerror)) from error


def show(text: str) -> None:
    """As bytes, because a redirected Windows console has no code for ₂ or θ."""
    typer.echo(text.encode(errors="replace"))


def complain(message: str, *, as_json: bool, **fields: object) -> None:
    if as_json:
        show(json.dumps({"status": "error", "message": message, **fields}))
    else:
        typer.echo(message, err=True)


def correction_records(
    table: GroupTable, cells: Iterable[Correction]
) -> list[dict[str, str | None]]:
    names = table.spellings
    spelled: dict[str | None, str] = dict(zip(table.labels, names, strict=True))
    return [
        {
            "row": names[row],
            "column": names[column],
            "written": spelled.get(written, written),
            "right": names[right],
        }
        for row, column, written, right in cells
    ]


def _record(verdict: TableVerdict, *, explain: bool) -> dict[str, object]:
    table, names = verdict.table, verdict.table.spellings
    example = verdict.examples[0] if verdict.examples else None
    record: dict[str, object] = {
        "status": verdict.status,
        "elements": names,
        "table": example and [[names[value] for value in row] for row in example.grid],
        "completions": verdict.count if verdict.exact else None,
        "group": example and english(group_name(example.group)),
        "reading": verdict.reading,
    }
    if table.unread:
        record["unread"] = [one.line for one in table.unread]
    marks = mark_without_key(table)
    if table.claim:
        record["title"] = {"name": table.claim.name, "fits": fits_title(table, marks)}
    if marks and marks.wrong:
        record["corrections"] = correction_records(table, marks.wrong)
    if explain:
        record["explanation"] = _explanation(verdict)
    return record


def _report(verdict: TableVerdict, *, explain: bool) -> str:
    table, found, maths = verdict.table, answer(verdict, prove), Notation(verdict.table)
    said: list[Words | None] = [
        markup("{}.", found.headline),
        *found.sentences,
        *(markup("{} {}", _SIGNS[holds], words) for holds, words in found.axioms),
        found.advice,
        *(correction(maths, cell) for cell in found.corrections),
        *how_it_was_taken(verdict),
        *map(reading.note, table.notes),
    ]
    parts = ["\n".join(english(words) for words in said if words)]
    grids = {table.cells: table.name or "Given"}
    if verdict.status is not TableStatus.UNIQUE:
        grids.setdefault(verdict.forced, "Forced")
    for example in verdict.examples[:1]:
        is_only, name = verdict.status is TableStatus.UNIQUE, english(group_name(example.group))
        grids.setdefault(example.grid, "Completed" if is_only else f"For example, {name}")
    parts += [
        f"{title}:\n{as_text(table.labels, grid, table.outside)}" for grid, title in grids.items()
    ]
    if explain:
        parts.append("\n".join(_explanation(verdict)))
    return "\n\n".join(parts)


def _explanation(verdict: TableVerdict) -> list[str]:
    sentences = explanation(verdict, prove(verdict))
    return ["    " * sentence.depth + english(sentence.words) for sentence in sentences]
