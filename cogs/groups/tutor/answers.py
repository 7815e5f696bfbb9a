"""The Answer and Export pages of a table."""

from typing import Final

from bot.words.text import Words, heading, joined, lines, markup, say, small
from cogs.groups.pages import Address, Page
from cogs.groups.tutor.figures import progress
from cogs.groups.tutor.fitting import PAGE_ROOM, bullet, first_few, room_taken
from cogs.groups.tutor.solved import proof_of
from cogs.groups.words import reading
from cogs.groups.words.answers import answer
from cogs.groups.words.marks import correction
from cogs.groups.words.notation import Notation, group_name, quote
from cogs.groups.words.verdicts import how_it_was_taken
from engines.groups.export import as_csv, as_latex, as_text
from engines.groups.solver import TableVerdict
from engines.groups.table import Grid

_SIGNS: Final = {True: "✅", False: "❌", None: "⚪"}
_MOST_CORRECTIONS: Final = 12


def answer_page(verdict: TableVerdict, address: Address) -> Page:
    table, found = verdict.table, answer(verdict, proof_of)
    opening = lines(
        heading(found.headline),
        markup("**{}**", quote(table.name)) if table.name else None,
        *found.sentences,
        *(markup("{} {}", _SIGNS[holds], words) for holds, words in found.axioms),
    )
    closing = lines(*notes(verdict), _which_example(verdict, address))
    maths = Notation(table)
    corrections = [bullet(correction(maths, cell)) for cell in found.corrections]
    room = PAGE_ROOM - room_taken(lines(opening, closing))
    advice = found.advice and lines(found.advice, *first_few(corrections, _MOST_CORRECTIONS, room))
    grid = _shown(verdict, address)
    if found.corrections:
        wrong = frozenset(cell[:2] for cell in found.corrections)
        picture = progress(verdict, grid, wrong, say("Gold corners mark the cells to correct."))
    else:
        picture = progress(
            verdict, grid, found.evidence_cells, say("Gold corners mark the evidence.")
        )
    return Page(
        address,
        joined("\n\n", [opening, advice, closing]) if advice else lines(opening, closing),
        (picture,),
        given=as_text(table.labels, table.cells) if grid != table.cells else "",
        examples=len(verdict.examples),
        is_wrong=found.is_wrong,
    )


def export_page(verdict: TableVerdict, address: Address) -> Page:
    labels, grid = verdict.table.labels, _shown(verdict, address)
    forms = {"table.txt": as_text, "table.csv": as_csv, "table.tex": as_latex}
    files = tuple(
        (name, export(labels, grid, verdict.table.outside)) for name, export in forms.items()
    )
    text = lines(heading(say("Export")), say("Each of these reads back into `/group complete`."))
    return Page(address, text, files=files)


def notes(verdict: TableVerdict) -> list[Words]:
    """The sentences that say how the input was understood."""
    assumed = map(reading.note, verdict.table.notes)
    return [*how_it_was_taken(verdict), *map(small, assumed)]


def _which_example(verdict: TableVerdict, address: Address) -> Words | None:
    if len(verdict.examples) < 2:
        return None
    which = say(
        "**Example {number} of {examples}:** {group}",
        number=address.example + 1,
        examples=len(verdict.examples),
        group=group_name(verdict.examples[address.example].group),
    )
    return markup("\n{}", which)


def _shown(verdict: TableVerdict, address: Address) -> Grid:
    return verdict.examples[address.example].grid if verdict.examples else verdict.forced
