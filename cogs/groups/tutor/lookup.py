"""Makes the page of a table that an `Address` names."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from bot.words.text import say
from cogs.groups.pages import Address, Page, PageKind, possible_puzzles
from cogs.groups.tutor import answers, structure
from cogs.groups.tutor.fitting import within
from cogs.groups.tutor.solved import no_group, verdict_on
from engines.groups.errors import BadTable
from engines.groups.options import Labels
from engines.groups.solver import TableStatus, TableVerdict
from engines.groups.unread import require_settled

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
        verdict = verdict_on(text, labels, picks)
    except BadTable as error:
        if address.kind is PageKind.SHOW:
            raise no_group(text, error, say("I cannot show that group")) from error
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
