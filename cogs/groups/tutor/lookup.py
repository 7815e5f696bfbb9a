"""Reads and solves a table, and makes the page of it that an `Address` names."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Final

from bot.refusals import Refusal
from bot.words.text import Words, heading, lines, say
from cogs.groups.pages import Address, Page, PageKind, possible_puzzles
from cogs.groups.tutor import answers, structure
from cogs.groups.tutor.fitting import within
from cogs.groups.words import reading
from engines.groups.errors import BadTable, TableProblem
from engines.groups.options import Labels
from engines.groups.picks import with_picks
from engines.groups.reading.reader import read
from engines.groups.solver import TableStatus, TableVerdict, require_settled, solve
from engines.groups.teaching.marking import key_from

SOLVE_SECONDS: Final = 25.0
_ONE_OF_SEVERAL_SECONDS: Final = 10.0
"""The limit for an answer key or a compared group, whose job has more work to do afterwards."""

_Maker = Callable[[TableVerdict, Address], Page]

_OF_ANY_TABLE: Final[dict[PageKind, _Maker]] = {
    PageKind.ANSWER: answers.answer_page,
    PageKind.EXPLAIN: answers.explain_page,
    PageKind.HINT: answers.hint_page,
    PageKind.EXPORT: answers.export_page,
}
_OF_A_GROUP: Final[dict[PageKind, _Maker]] = {
    PageKind.SHOW: structure.show_page,
    PageKind.ABOUT: structure.about_page,
    PageKind.COSETS: structure.cosets_page,
    PageKind.CAYLEY: structure.cayley_page,
    PageKind.LATTICE: structure.lattice_page,
}


def look_up(
    text: str, labels: Labels, address: Address, picks: str = "", *, ask: bool = False
) -> Page:
    """A table with no such page gives its answer, which says why.

    Raises `BadTable`, or for `/group show` `Refusal`. Unless it may `ask`, it skips unread lines.
    """
    try:
        verdict = _verdict_on(text, labels, picks)
    except BadTable as error:
        if address.kind is PageKind.SHOW:
            raise _no_group(text, error, say("I cannot show that group")) from error
        raise
    if ask:
        require_settled(verdict, labels)
    address = replace(address, example=within(address.example, len(verdict.examples)))
    if not _has(verdict, address.kind):
        address = Address(PageKind.ANSWER)
    page = (_OF_ANY_TABLE | _OF_A_GROUP)[address.kind](verdict, address)
    return replace(page, judged=possible_puzzles([verdict.table]))


def _has(verdict: TableVerdict, kind: PageKind) -> bool:
    if kind is PageKind.SHOW:
        return verdict.status is TableStatus.UNIQUE and not verdict.table.claim
    if kind is PageKind.HINT:
        return verdict.status is not TableStatus.IMPOSSIBLE
    return kind in _OF_ANY_TABLE or bool(verdict.examples)


@lru_cache(maxsize=12)
def _verdict_on(
    text: str, labels: Labels, picks: str = "", seconds: float = SOLVE_SECONDS
) -> TableVerdict:
    """It is cached so that turning a page solves nothing again. A verdict can take a megabyte."""
    return solve(with_picks(read(text), picks), labels, seconds)


def one_group(text: str, complaint: Words) -> TableVerdict:
    """Raises `Refusal`, headed by the complaint, unless the text stands for just one group."""
    try:
        verdict = _verdict_on(text, Labels.AUTO, seconds=_ONE_OF_SEVERAL_SECONDS)
        key_from(require_settled(verdict, Labels.AUTO))
    except BadTable as error:
        raise _no_group(text, error, complaint) from error
    return verdict


def _no_group(text: str, error: BadTable, complaint: Words) -> Refusal:
    """Where a group was asked for, one line with no table in it is refused as an unknown name."""
    if error.kind is TableProblem.NO_TABLE and len(text.strip().splitlines()) == 1:
        error = BadTable(TableProblem.UNKNOWN_GROUP, text=text)
    return Refusal(lines(heading(complaint), reading.refusal(error)))
