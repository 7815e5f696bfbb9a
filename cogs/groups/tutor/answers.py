"""The pages that any table has: Answer, Explain, Hint and Export."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final

from bot.words.text import Text, Words, heading, joined, lines, markup, say, small
from cogs.groups.pages import Address, Page
from cogs.groups.tutor.figures import progress
from cogs.groups.tutor.fitting import (
    PAGE_ROOM,
    bullet,
    first_few,
    page_number,
    room_taken,
    spans,
    within,
)
from cogs.groups.words import reading
from cogs.groups.words.answers import answer
from cogs.groups.words.marks import correction
from cogs.groups.words.notation import Notation, group_name, quote
from cogs.groups.words.steps import Sentence
from cogs.groups.words.verdicts import explanation, hint_sentences, how_it_was_taken
from engines.groups.export import as_csv, as_latex, as_text
from engines.groups.solver import TableStatus, TableVerdict
from engines.groups.table import Grid, blanks, grid_of, products
from engines.groups.teaching.proof import TableProof, evidence_cells, hint, prove

_SIGNS: Final = {True: "✅", False: "❌", None: "⚪"}
_MOST_CORRECTIONS: Final = 12
_STEPS_A_PAGE: Final = 8
_LONGEST_HINT: Final = 32
_SUPPOSITIONS_RECALLED: Final = 3
_PROVE_SECONDS: Final = 5.0


@lru_cache(maxsize=2)  # A large table's proof can take ten megabytes.
def proof_of(verdict: TableVerdict) -> TableProof:
    return prove(verdict, _PROVE_SECONDS)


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


def explain_page(verdict: TableVerdict, address: Address) -> Page:
    sentences, pages = _paged_explanation(verdict)
    address = replace(address, page=within(address.page, len(pages)))
    span, order = pages[address.page], verdict.table.order
    text = lines(
        heading(say("Why"), page_number(address.page, len(pages))),
        _open_suppositions(sentences, span.start),
        *map(_bullet, sentences[span]),
    )
    if verdict.status is TableStatus.IMPOSSIBLE:
        # Only the given cells are shown, since the contradiction's cell would clash with them.
        grid, marked = verdict.table.cells, evidence_cells(verdict, proof_of(verdict))
        meaning = say("Gold corners mark the evidence.")
    else:
        so_far = [cell for sentence in sentences[: span.stop] for cell in sentence.fills]
        grid = verdict.oriented(grid_of(order, [*products(verdict.problem.cells), *so_far]))
        new = grid_of(order, (cell for sentence in sentences[span] for cell in sentence.fills))
        marked = frozenset(cell[:2] for cell in products(verdict.oriented(new)))
        meaning = say("Gold corners mark the cells on this page.")
    return Page(address, text, (progress(verdict, grid, marked, meaning),), pages=len(pages))


def hint_page(verdict: TableVerdict, address: Address) -> Page:
    # There is a page for each cell that can be hinted, and a last one that says no more can.
    pages = blanks(verdict.table.cells) - blanks(verdict.forced) + 1
    address = replace(address, page=within(address.page, pages))
    found = hint(verdict, proof_of(verdict), address.page)
    title = say("Hint {number}", number=address.page + 1)
    top = heading(title if found.cell else say("No cell to hint at"))
    bottom = lines(*notes(verdict)) if address.page == 0 else ""
    sentences = hint_sentences(verdict, found)
    said = [_bullet(one) if len(sentences) > 2 else one.words for one in sentences]
    if len(spans(said, _LONGEST_HINT, PAGE_ROOM - room_taken(lines(top, bottom)))) > 1:
        advice = say("It takes a long look at cases, as **Explain** on the answer shows.")
        said = [sentences[-1].words, advice]
    marked = frozenset(filter(None, [found.cell]))
    picture = progress(verdict, found.grid, marked, say("The gold corner marks this hint."))
    return Page(address, joined("\n\n", [lines(top, *said), bottom]), (picture,), pages=pages)


@lru_cache(maxsize=1)
def _paged_explanation(verdict: TableVerdict) -> tuple[list[Sentence], list[slice]]:
    sentences = explanation(verdict, proof_of(verdict))
    return sentences, spans(map(_bullet, sentences), _STEPS_A_PAGE)


def _bullet(sentence: Sentence) -> Text:
    """Nesting is shown by › marks, since Markdown cannot begin a page with a nested list."""
    template = "{}**{}**" if sentence.supposes else "{}{}"
    return bullet(markup(template, "› " * sentence.depth, sentence.words))


def _open_suppositions(sentences: Sequence[Sentence], start: int) -> Text | None:
    """Repeat the open "Suppose that…" lines on a page that begins in the middle of a case."""
    first = sentences[start]
    latest = {sentence.depth: sentence for sentence in sentences[:start] if sentence.supposes}
    still = [latest[depth].words for depth in range(1, first.depth + 1 - first.supposes)]
    if not still:
        return None
    recalled = joined(" ", still[-_SUPPOSITIONS_RECALLED:])
    return small(say("Continued from: {suppositions}", suppositions=recalled))
