"""The reply to `/group mark`: a summary of the class, with the marks and feedback as files."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from bot.refusals import Refusal
from bot.words.languages import ENGLISH, nearest
from bot.words.text import Words, heading, joined, lines, markup, plural, say, small
from cogs.groups.pages import Address, Illustration, Page, PageKind, possible_puzzles
from cogs.groups.tutor.answers import notes
from cogs.groups.tutor.figures import illustration
from cogs.groups.tutor.fitting import PAGE_ROOM, bullet, first_few, subheading
from cogs.groups.tutor.lookup import one_group
from cogs.groups.words import marks, reading
from cogs.groups.words.notation import Notation, group_name, quote
from engines.groups.errors import BadTable
from engines.groups.teaching.bundles import unpack
from engines.groups.teaching.marking import Grade, MarkedPaper, key_from, mark_all
from engines.text import code_page_of

_MARK_SECONDS: Final = 15.0
_FEEDBACK_BYTES: Final = 3 * 2**20
"""Well within what Discord lets a bot upload, in any language."""
_MOST_LINES: Final = 12


def marks_page(files: Sequence[tuple[str, bytes]], key_text: str, language_code: str) -> Page:
    """Raises `Refusal`."""
    code_page = code_page_of(language_code)
    try:
        papers = unpack(files, code_page)
    except BadTable as error:
        raise Refusal(reading.refusal(error)) from error
    key = verdict = None
    basis: Words = say("There was no key, so I went by each table's title or by the axioms.")
    if key_text.strip():
        verdict = one_group(key_text, say("I cannot use that key"))
        key, name = key_from(verdict), verdict.table.name or verdict.groups[0]
        basis = say(
            "The key is {group}, on the elements {elements}.",
            group=quote(name) if verdict.table.name else group_name(name),
            elements=Notation(verdict.table).set(range(verdict.table.order)),
        )
        basis = lines(basis, *first_few(notes(verdict), 3, PAGE_ROOM // 5))
    marked = list(mark_all(papers, key, _MARK_SECONDS, _FEEDBACK_BYTES, code_page=code_page))
    language = nearest(language_code) or ENGLISH
    files_made: tuple[tuple[str, str | bytes], ...] = (
        ("marks.csv", marks.summary_csv(marked, language)),
        ("feedback.txt", marks.feedback_text(marked, language)),
    )
    if len(marked) > 1:
        files_made += (("feedback.zip", marks.feedback_zip(marked, language)),)
    title = heading(plural("Marks for {count} table", "Marks for {count} tables", len(marked)))
    body = _one(marked[0]) if len(marked) == 1 else _many(marked)
    text = joined("\n\n", [lines(title, basis, *body), small(say("I keep none of these files."))])
    pictures = _picture(marked[0]) if len(marked) == 1 else ()
    tables = possible_puzzles(
        [verdict.table if verdict else None, *(paper.table for paper in marked)]
    )
    return Page(Address(PageKind.ANSWER), text, pictures, files=files_made, judged=tables)


def _one(paper: MarkedPaper) -> list[Words]:
    feedback = list(map(bullet, marks.feedback(paper)))
    title = subheading(markup("{}: {}", quote(*marks.titles([paper])), marks.result(paper)))
    return [title, *first_few(feedback, _MOST_LINES, PAGE_ROOM * 2 // 3)]


def _many(papers: Sequence[MarkedPaper]) -> list[Words]:
    tally = Counter(map(marks.result, papers)).most_common()
    totals = joined("\n", (markup("{}: **{}**", result, count) for result, count in tally))
    faulty = [
        bullet(markup("{}: {}", quote(title), joined(" ", marks.remarks(one))))
        for title, one in zip(marks.titles(papers), papers, strict=True)
        if not one.marks or one.marks.grade is not Grade.RIGHT
    ]
    listed = first_few(faulty, _MOST_LINES, PAGE_ROOM * 2 // 3)
    return [markup("\n{}", totals), *listed]


def _picture(paper: MarkedPaper) -> tuple[Illustration, ...]:
    if paper.table is None or paper.marks is None:
        return ()
    wrong = frozenset(cell[:2] for cell in paper.marks.wrong)
    return (illustration(paper.table, wrong, say("Gold corners mark the wrong cells.")),)
