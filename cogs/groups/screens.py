"""Adds buttons and menus to the tutor's pages."""

from dataclasses import replace
from typing import Final

from bot.screens.paging import pager, stepper
from bot.screens.screen import (
    Accent,
    Block,
    Button,
    ButtonStyle,
    Menu,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import Words, heading, lines, plural, say, small
from cogs.groups import blocks
from cogs.groups.forms import fits_form
from cogs.groups.pages import Address, Page, PageKind
from cogs.groups.tutor.figures import illustration
from cogs.puzzles.buttons import solve_button
from engines.groups.table import GroupTable, blanks
from storage.tables.group_tables import Submission

_DIAGRAMS: Final = {PageKind.CAYLEY: say("Cayley diagram"), PageKind.LATTICE: say("Lattice")}


def tutor_screen(table_id: int, table: Submission, page: Page, *, may_attach: bool) -> Screen:
    match page.address.kind:
        case PageKind.SHOW if blocks.has_short_table(page):
            body = blocks.illustrations(page)
        case PageKind.ANSWER | PageKind.SHOW:
            body = blocks.picture_and_table(page, may_attach=may_attach)
        case PageKind.EXPORT:
            body = blocks.exports(page, may_attach=may_attach)
        case _:
            body = blocks.illustrations(page)
    controls = _Controls(table_id, table, page).rows()
    return screen(page.text, *body, *controls, accent=_accent(page))


def report_screen(page: Page, *, may_attach: bool) -> Screen:
    """The screen of a comparison or a marked class, which have no further pages."""
    body = [*blocks.illustrations(page), *blocks.downloads(page, may_attach=may_attach)]
    return screen(page.text, *body, accent=_accent(page))


def posted_screen(puzzle_id: int, table: GroupTable) -> Screen:
    task = plural(
        "Fill in the {count} blank so that this is a group. There is exactly one way.",
        "Fill in the {count} blanks so that this is a group. There is exactly one way.",
        blanks(table.cells),
    )
    return screen(
        lines(heading(say("A puzzle of order {order}", order=table.order)), task),
        blocks.picture(illustration(table)),
        row(
            solve_button(puzzle_id, say("Solve")),
            Button(say("Solvers"), component_id("group", "solved-by", puzzle_id)),
        ),
    )


def refusal_screen(reason: Words, way_back: Button | None) -> Screen:
    advice = small(say("It is too long for the form, so send it again as a file."))
    return screen(reason, None if way_back else advice, row(way_back), accent=Accent.WRONG)


def edit_button(action: str, *table_ids: int) -> Button:
    return Button(say("Edit"), component_id("group", action, *table_ids))


def _accent(page: Page) -> Accent:
    return Accent.WRONG if page.is_wrong else Accent.PLAY


def page_id(action: str, table_id: int, address: Address) -> str:
    """The id of a button to a page. `open` sends a new message, and `turn` edits this one."""
    if address.kind is PageKind.COSETS:
        return component_id(
            "group", "cosets", table_id, address.example, address.subgroup, address.page
        )
    return component_id("group", action, table_id, address.kind, address.example, address.page)


class _Controls:
    def __init__(self, table_id: int, table: Submission, page: Page) -> None:
        self._table_id, self._table = table_id, table
        self._page, self._address = page, page.address

    def rows(self) -> list[Block | None]:
        page, address = self._page, self._address
        to_form = edit_button("edit", self._table_id) if fits_form(self._table.text) else None
        about = self._button("turn", say("Back to About"), PageKind.ABOUT)
        match address.kind:
            case PageKind.ANSWER:
                more = address.example + 1 < page.examples
                buttons = row(
                    self._button("open", say("Explain"), PageKind.EXPLAIN, ButtonStyle.primary),
                    self._button("open", say("Hint"), PageKind.HINT) if page.given else None,
                    self._button("open", say("About"), PageKind.ABOUT) if page.examples else None,
                    self._button("open", say("Export"), PageKind.EXPORT),
                    to_form,
                )
                return [pager(self._to_example, address.example, more=more), buttons]
            case PageKind.SHOW:
                buttons = row(
                    self._button("open", say("About"), PageKind.ABOUT, ButtonStyle.primary),
                    *self._diagrams("open"),
                    self._button("open", say("Export"), PageKind.EXPORT),
                )
                return [buttons]
            case PageKind.HINT:
                onward = Button(
                    say("Next hint"), self._to_page(address.page + 1), ButtonStyle.primary
                )
                answer = self._button("turn", say("Show the answer"), PageKind.ANSWER)
                return [row(onward if address.page + 1 < page.pages else None, answer, to_form)]
            case PageKind.ABOUT:
                return [self._subgroups(), self._stepper(), row(*self._diagrams("turn"))]
            case PageKind.COSETS | PageKind.CAYLEY | PageKind.LATTICE:
                return [self._subgroups(), self._stepper(), row(about, *self._diagrams("turn"))]
        return [self._stepper()]

    def _button(
        self,
        action: str,
        label: Words,
        kind: PageKind,
        style: ButtonStyle = ButtonStyle.secondary,
    ) -> Button:
        address = Address(kind, self._address.example)
        return Button(label, page_id(action, self._table_id, address), style)

    def _diagrams(self, action: str) -> list[Button]:
        others = (one for one in self._page.diagrams if one is not self._address.kind)
        return [self._button(action, _DIAGRAMS[kind], kind) for kind in others]

    def _subgroups(self) -> Menu | None:
        if not self._page.subgroups:
            return None
        return Menu(
            component_id("group", "subgroup", self._table_id, self._address.example),
            say("Cosets of a subgroup"),
            self._page.subgroups,
        )

    def _stepper(self) -> Block | None:
        last = self._page.pages - 1
        return stepper(self._to_page, self._address.page, last) if last else None

    def _to_page(self, number: int) -> str:
        return page_id("turn", self._table_id, replace(self._address, page=number))

    def _to_example(self, number: int) -> str:
        return page_id("turn", self._table_id, replace(self._address, example=number))
