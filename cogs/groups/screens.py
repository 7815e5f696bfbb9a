"""Turns the tutor's pages into screens: their pictures, tables, files and buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from bot.screens.paging import pager, stepper
from bot.screens.screen import (
    Accent,
    Block,
    Button,
    ButtonStyle,
    Divider,
    Download,
    Menu,
    Picture,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import Words, heading, joined, lines, markup, plural, say, small
from cogs.groups import diagrams, pictures
from cogs.groups.forms import fits_form
from cogs.groups.pages import Address, Figure, Illustration, Page, PageKind
from cogs.groups.tutor.figures import illustration
from cogs.groups.tutor.fitting import room_taken
from cogs.puzzles.buttons import solve_button
from engines.groups.table import GroupTable, blanks
from storage.tables.group_tables import Submission

_LABELS: Final = {
    PageKind.ANSWER: say("Show the answer"),
    PageKind.EXPLAIN: say("Explain"),
    PageKind.HINT: say("Hint"),
    PageKind.ABOUT: say("About"),
    PageKind.EXPORT: say("Export"),
    PageKind.CAYLEY: say("Cayley diagram"),
    PageKind.LATTICE: say("Lattice"),
}
_TEXT_ROOM: Final = 3800
_LONGEST_TABLE: Final = 1400
"""A longer one would wrap or fill the channel, so it goes as a file."""
_FORMATS: Final[dict[str, tuple[Words, str]]] = {
    "txt": (say("Text"), ""),
    "csv": ("CSV", ""),
    "tex": ("LaTeX", "latex"),
}
_TOO_LARGE: Final = small(say("The picture holds too much to describe here."))
_NO_FILES: Final = small(say("This is too large for a message, and I lack Attach Files here."))


def tutor_screen(table_id: int, table: Submission, page: Page, *, may_attach: bool) -> Screen:
    match page.address.kind:
        case PageKind.SHOW if _has_short_table(page):
            body = _illustrations(page)
        case PageKind.ANSWER | PageKind.SHOW:
            body = _picture_and_table(page, may_attach=may_attach)
        case PageKind.EXPORT:
            body = _exports(page, may_attach=may_attach)
        case _:
            body = _illustrations(page)
    return screen(page.text, *body, *_controls(table_id, table, page), accent=_accent(page))


def report_screen(page: Page, *, may_attach: bool) -> Screen:
    """The screen of a comparison or a marked class, which have no further pages."""
    files: list[Block] = [_download(name, content) for name, content in page.files]
    if files and not may_attach:
        files = [small(say("There is more in a file, but I lack Attach Files here."))]
    return screen(page.text, *_illustrations(page), *files, accent=_accent(page))


def posted_screen(puzzle_id: int, table: GroupTable) -> Screen:
    task = plural(
        "Fill in the {count} blank so that this is a group. There is exactly one way.",
        "Fill in the {count} blanks so that this is a group. There is exactly one way.",
        blanks(table.cells),
    )
    return screen(
        lines(heading(say("A puzzle of order {order}", order=table.order)), task),
        picture(illustration(table)),
        row(
            solve_button(puzzle_id, say("Solve")),
            Button(say("Solvers"), component_id("group", "solved-by", puzzle_id)),
        ),
    )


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


def _controls(table_id: int, table: Submission, page: Page) -> list[Block | None]:
    here, last = page.address, page.pages - 1

    def button(action: str, kind: PageKind, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        label = (
            say("Back to About") if (action, kind) == ("turn", PageKind.ABOUT) else _LABELS[kind]
        )
        return Button(label, page_id(action, table_id, Address(kind, here.example)), style)

    def to_page(number: int) -> str:
        return page_id("turn", table_id, replace(here, page=number))

    def to_example(number: int) -> str:
        return page_id("turn", table_id, replace(here, example=number))

    edit = edit_button("edit", table_id) if fits_form(table.text) else None
    export = button("open", PageKind.EXPORT)
    match here.kind:
        case PageKind.ANSWER:
            explain = button("open", PageKind.EXPLAIN, ButtonStyle.primary)
            hint = button("open", PageKind.HINT) if page.given else None
            about = button("open", PageKind.ABOUT) if page.examples else None
            examples = pager(to_example, here.example, more=here.example + 1 < page.examples)
            return [examples, row(explain, hint, about, export, edit)]
        case PageKind.SHOW:
            about = button("open", PageKind.ABOUT, ButtonStyle.primary)
            return [row(about, *(button("open", kind) for kind in page.diagrams), export)]
        case PageKind.HINT:
            onward = Button(say("Next hint"), to_page(here.page + 1), ButtonStyle.primary)
            return [
                row(onward if here.page < last else None, button("turn", PageKind.ANSWER), edit)
            ]
    steps = stepper(to_page, here.page, last) if last else None
    if here.kind in (PageKind.EXPLAIN, PageKind.EXPORT):
        return [steps]
    menu_id = component_id("group", "subgroup", table_id, here.example)
    menu = Menu(menu_id, say("Cosets of a subgroup"), page.subgroups) if page.subgroups else None
    others = (kind for kind in (PageKind.ABOUT, *page.diagrams) if kind is not here.kind)
    return [menu, steps, row(*(button("turn", kind) for kind in others))]


def _illustrations(page: Page) -> Sequence[Block | None]:
    room = _room(page) // max(1, len(page.illustrations))
    return [block for one in page.illustrations for block in (Divider(), picture(one, room))][1:]


def picture(one: Illustration, room: int = _TEXT_ROOM - 1000) -> Picture:
    instead = one.description
    if one.table:
        instead = lines(_code(one.table), one.table_legend and small(one.table_legend))
    return _picture(one, instead, room)


def _has_short_table(page: Page) -> bool:
    return room_taken(_code(page.illustrations[0].table)) <= min(_LONGEST_TABLE, _room(page) // 2)


def _picture_and_table(page: Page, *, may_attach: bool) -> list[Block | None]:
    """The table comes as text too, to be copied."""
    (one,) = page.illustrations
    room, table = _room(page) // 2, _code(one.table)
    if not _has_short_table(page):
        file = Download("table.txt", one.table.encode()) if may_attach else _NO_FILES
        return [_picture(one, "", room), file]
    given = page.given and lines(say("Given:"), _code(page.given), say("Filled in:"))
    return [_picture(one, given, room), table]


def _exports(page: Page, *, may_attach: bool) -> list[Block | None]:
    blocks: list[Block | None] = []
    room = _room(page) - 2 * room_taken(_NO_FILES)
    for name, content in page.files:
        assert isinstance(content, str)
        title, language = _FORMATS[name.rpartition(".")[2]]
        if room_taken(content) <= (min(room, _LONGEST_TABLE) if may_attach else room):
            blocks.append(markup("**{}**\n{}", title, _code(content, language)))
            room -= room_taken(content)
        elif may_attach:
            blocks.append(_download(name, content))
        else:
            blocks.append(markup("**{}**\n{}", title, _NO_FILES))
    return blocks


def _room(page: Page) -> int:
    return _TEXT_ROOM - room_taken(page.text)


def _picture(one: Illustration, instead: Words, room: int) -> Picture:
    def first_that_fits(*choices: Words) -> Words:
        return next((words for words in choices if words and room_taken(words) <= room), "")

    drawing = one.drawing
    if isinstance(drawing, Figure):
        is_numbered = pictures.is_numbered(drawing)
    else:
        is_numbered = diagrams.is_numbered(drawing)
    numbering = one.numbering if is_numbered else None
    legend = first_that_fits(joined(" ", [one.legend, numbering])) or one.legend
    return Picture(
        pictures.table_picture if isinstance(drawing, Figure) else diagrams.diagram_picture,
        (drawing,),
        one.alt,
        first_that_fits(instead),
        description=first_that_fits(one.description, instead) or _TOO_LARGE,
        caption=legend and small(legend),
    )


def _download(name: str, content: str | bytes) -> Download:
    if isinstance(content, bytes):
        return Download(name, content)
    # Without the mark, Excel takes a CSV file for the local code page.
    return Download(
        name, content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8", "replace")
    )


def _code(text: str, language: str = "") -> str:
    """The reader drops backticks, so no label can end the block."""
    return f"```{language}\n{text.strip()}\n```"
