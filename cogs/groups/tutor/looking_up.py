"""The page at an address."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from bot.words.text import say
from cogs.groups.pages import Address, Page, Section, judged
from cogs.groups.tutor.answers import answer_page, export_page
from cogs.groups.tutor.fitting import within
from cogs.groups.tutor.lessons import explain_page, hint_page
from cogs.groups.tutor.puzzles import puzzle_page
from cogs.groups.tutor.solved import no_group, verdict_on
from cogs.groups.tutor.structure import (
    about_page,
    cayley_page,
    cosets_page,
    lattice_page,
    show_page,
)
from engines.groups.options import Labels
from engines.groups.reading.errors import Unreadable
from engines.groups.solver import Status, TableVerdict

_Maker = Callable[[TableVerdict, Address], Page]

_OF_ANY_TABLE: Final[dict[Section, _Maker]] = {
    Section.ANSWER: answer_page,
    Section.EXPLAIN: explain_page,
    Section.HINT: hint_page,
    Section.EXPORT: export_page,
    Section.PUZZLE: puzzle_page,
}
_OF_A_GROUP: Final[dict[Section, _Maker]] = {
    Section.SHOW: show_page,
    Section.ABOUT: about_page,
    Section.COSETS: cosets_page,
    Section.CAYLEY: cayley_page,
    Section.LATTICE: lattice_page,
}


def look_up(text: str, labels: Labels, address: Address) -> Page:
    """A table with no such page gives its answer, which says why.

    Raises `Unreadable`, or for `/group show` `Unusable`.
    """
    try:
        verdict = verdict_on(text, labels)
    except Unreadable as error:
        if address.section is Section.SHOW:
            raise no_group(text, error, say("I cannot show that group")) from error
        raise
    address = replace(address, example=within(address.example, len(verdict.examples)))
    if not _has(verdict, address.section):
        address = Address(Section.ANSWER)
    page = (_OF_ANY_TABLE | _OF_A_GROUP)[address.section](verdict, address)
    if address.section is Section.PUZZLE:
        return page
    return replace(page, judged=judged([verdict.table]))


def _has(verdict: TableVerdict, section: Section) -> bool:
    if section is Section.SHOW:
        return verdict.status is Status.UNIQUE and not verdict.table.claim
    if section is Section.HINT:
        return verdict.status is not Status.IMPOSSIBLE
    return section in _OF_ANY_TABLE or bool(verdict.examples)
