"""The tutor's pages as messages, with their buttons."""

from dataclasses import replace
from typing import Final

from discord import ButtonStyle

from cogs.common.paging import pager, stepper
from cogs.common.render import text_length
from cogs.common.screen import (
    Accent,
    Block,
    Button,
    Download,
    Picture,
    Row,
    Screen,
    component_id,
    row,
    screen,
)
from cogs.common.wording import count
from cogs.groups.pages import Figure, Kind, Page, Place, View
from cogs.groups.pictures import table_picture

FORM_LIMIT: Final = 4000
_TEXT_ROOM: Final = 3800
_LONGEST_TABLE: Final = 1400
"""A longer one would wrap or fill the channel, so it goes as a file."""
_FORMATS: Final = {"txt": ("Text", ""), "csv": ("CSV", ""), "tex": ("LaTeX", "latex")}
_NO_FILES: Final = "-# This is too large for a message, and I lack Attach Files here."


def tutor_screen(table_id: int, page: Page, edit: Button | None, *, may_attach: bool) -> Screen:
    view = page.place.view
    body: list[Block | None] = [_picture(page)]
    if view is View.ANSWER:
        body = _answer_body(page, may_attach=may_attach)
    elif view is View.EXPORT:
        body = _export_body(page, may_attach=may_attach)
    accent = Accent.WRONG if page.is_wrong else Accent.PLAY
    return screen(page.text, *body, *_controls(table_id, page, edit), accent=accent)


def attempt_screen(puzzle_id: int, attempt_id: int, page: Page, *, solved: bool) -> Screen:
    if solved:
        about = Button("About this group", _to("open", puzzle_id, Place(View.ABOUT)))
        return screen(page.text, _picture(page), row(about), accent=Accent.WIN)
    hint = Button("Hint", _to("open", puzzle_id, Place(View.HINT)))
    buttons = row(answer_button("Carry on", puzzle_id, attempt_id), hint)
    accent = Accent.WRONG if page.is_wrong else Accent.PLAY
    return screen(page.text, _picture(page), buttons, accent=accent)


def refusal_screen(reason: str, way_back: Button | None) -> Screen:
    advice = None if way_back else "-# It is too long for the form, so send it again as a file."
    return screen(reason, advice, row(way_back), accent=Accent.WRONG)


def fits_form(text: str) -> bool:
    return text_length(text) <= FORM_LIMIT


def edit_button(table_id: int) -> Button:
    return Button("Edit", component_id("group", "edit", table_id))


def answer_button(label: str, puzzle_id: int, attempt_id: int) -> Button:
    return Button(label, component_id("group", "try", puzzle_id, attempt_id), ButtonStyle.primary)


def _to(action: str, table_id: int, place: Place) -> str:
    """`open` gives the person a message of their own, and `turn` rewrites the one they clicked."""
    return component_id("group", action, table_id, place.view, place.example, place.page)


def _controls(table_id: int, page: Page, edit: Button | None) -> list[Row | None]:
    place = page.place

    def opening(label: str, view: View, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, _to("open", table_id, Place(view, place.example)), style)

    def to_page(number: int) -> str:
        return _to("turn", table_id, replace(place, page=number))

    def to_example(number: int) -> str:
        return _to("turn", table_id, replace(place, example=number))

    match place.view:
        case View.ANSWER:
            return [
                pager(to_example, place.example, more=place.example + 1 < page.examples),
                row(
                    opening("Explain", View.EXPLAIN, ButtonStyle.primary),
                    opening("Hint", View.HINT) if page.given else None,
                    opening("About", View.ABOUT) if page.examples else None,
                    opening("Export", View.EXPORT),
                    edit,
                ),
            ]
        case View.HINT:
            more = place.page + 1 < page.pages
            return [
                row(
                    Button("Next hint", to_page(place.page + 1), ButtonStyle.primary)
                    if more
                    else None,
                    Button("Show the answer", _to("turn", table_id, Place(View.ANSWER))),
                    edit,
                )
            ]
        case View.PUZZLE:
            answer = answer_button("Answer", table_id, table_id)
            return [row(answer, opening("Hint", View.HINT), opening("Solution", View.ANSWER))]
    return [stepper(to_page, place.page, page.pages - 1) if page.pages > 1 else None]


def _answer_body(page: Page, *, may_attach: bool) -> list[Block | None]:
    room = min(_LONGEST_TABLE, (_TEXT_ROOM - text_length(page.text)) // 2)
    if text_length(page.table) <= room:
        given = page.given and f"Given:\n{_code(page.given)}\nFilled in:"
        return [_picture(page, given), _code(page.table)]
    file = Download("table.txt", page.table.encode()) if may_attach else _NO_FILES
    return [_picture(page, ""), file]


def _export_body(page: Page, *, may_attach: bool) -> list[Block | None]:
    body: list[Block | None] = []
    room = _TEXT_ROOM - text_length(page.text)
    for name, content in page.files:
        title, language = _FORMATS[name.rpartition(".")[2]]
        is_short = text_length(content) <= (_LONGEST_TABLE if may_attach else room)
        if is_short and text_length(content) <= room:
            body.append(f"**{title}**\n{_code(content, language)}")
            room -= text_length(content)
        elif may_attach:
            # Without the mark, Excel takes a CSV file for the local code page.
            body.append(Download(name, content.encode("utf-8-sig" if title == "CSV" else "utf-8")))
        else:
            body.append(f"**{title}**\n{_NO_FILES}")
    return body


def _picture(page: Page, instead: str | None = None) -> Picture | None:
    if page.figure is None:
        return None
    if instead is None:
        fits = text_length(page.table + page.text) <= _TEXT_ROOM
        instead = _code(page.table) if fits else ""
    return Picture(table_picture, (page.figure,), _alt(page.figure), instead)


def _alt(figure: Figure) -> str:
    labels, order = figure.labels, len(figure.labels)
    cells = [
        "blank" if kind == Kind.BLANK else labels[value]
        for value, kind in zip(figure.values, figure.kinds, strict=True)
    ]
    rows = (
        f"Row {name}: {', '.join(cells[n * order :][:order])}."
        for n, name in enumerate(labels[:12])
    )
    given = count(figure.kinds.count(Kind.GIVEN), "given cell")
    return f"A group table of order {order}, with {given}. {' '.join(rows)}"


def _code(text: str, language: str = "") -> str:
    """The reader drops backticks, so no label can end the block."""
    return f"```{language}\n{text.strip()}\n```"
