"""A page's pictures, tables and files as blocks of a screen, in the room that its text leaves."""

from collections.abc import Sequence
from typing import Final

from bot.screens.screen import Block, Divider, Download, Picture
from bot.words.text import Words, joined, lines, markup, say, small
from cogs.groups import diagrams, pictures
from cogs.groups.pages import Figure, Illustration, Page
from cogs.groups.tutor.fitting import room_taken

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


def illustrations(page: Page) -> Sequence[Block | None]:
    room = _room(page) // max(1, len(page.illustrations))
    return [block for one in page.illustrations for block in (Divider(), picture(one, room))][1:]


def picture(one: Illustration, room: int = _TEXT_ROOM - 1000) -> Picture:
    instead = one.description
    if one.table:
        instead = lines(_code(one.table), one.table_legend and small(one.table_legend))
    return _picture(one, instead, room)


def has_short_table(page: Page) -> bool:
    return room_taken(_code(page.illustrations[0].table)) <= min(_LONGEST_TABLE, _room(page) // 2)


def picture_and_table(page: Page, *, may_attach: bool) -> list[Block | None]:
    """The table comes as text too, to be copied."""
    (one,) = page.illustrations
    room, table = _room(page) // 2, _code(one.table)
    if not has_short_table(page):
        file = Download("table.txt", one.table.encode()) if may_attach else _NO_FILES
        return [_picture(one, "", room), file]
    given = page.given and lines(say("Given:"), _code(page.given), say("Filled in:"))
    return [_picture(one, given, room), table]


def exports(page: Page, *, may_attach: bool) -> list[Block | None]:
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


def downloads(page: Page, *, may_attach: bool) -> list[Block | None]:
    if page.files and not may_attach:
        return [small(say("There is more in a file, but I lack Attach Files here."))]
    return [_download(name, content) for name, content in page.files]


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
