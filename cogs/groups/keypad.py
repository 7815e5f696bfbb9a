"""The picture and the buttons for filling a table by tapping.

Every tap leaves the same buttons with the same ids, and one line of text under the picture. So
nothing moves under a thumb, and Discord refuses no tap as outdated.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from bot.screens.screen import Block, Button, ButtonStyle, Choice, Menu, Picture, Row, rows
from bot.words.text import Words, joined, lines, literal, plural, say, say_as
from cogs.groups import screens
from cogs.groups.pages import Figure
from cogs.groups.tutor.figures import Cells, attempted
from cogs.groups.words.notation import Notation
from engines.groups.table import BLANK, GroupTable
from engines.groups.teaching.filling import Filling

_ARROWS: Final = {"left": "←", "up": "↑", "down": "↓", "right": "→"}
_MOST_WITH_ARROWS_ALONE: Final = 6


def picture(
    table: GroupTable, filling: Filling, wrong: Cells = frozenset(), status: Words | None = None
) -> Picture:
    maths, hand = Notation(table), divmod(filling.hand, table.order)
    left = plural("{count} empty", "{count} empty", filling.cells.count(BLANK))
    held = filling.cells[filling.hand]
    value = "?" if held == BLANK else maths.element(held)
    line = joined(" — ", [joined(" = ", [maths.product(hand), value]), status or left])
    row, column = map(maths.element, hand)
    where = say("You are at row {row}, column {column}.", row=row, column=column)
    one = attempted(table, filling.grid, wrong)
    assert isinstance(one.drawing, Figure)
    shown = screens.picture(
        replace(
            one,
            drawing=replace(one.drawing, hand=hand),
            alt=joined(" ", [where, one.alt]),
            description=lines(one.description, where, line),
            table_legend=joined(" ", [one.table_legend, where, line]),
        )
    )
    return replace(shown, caption=line)


def keys(
    table: GroupTable, filling: Filling, key_id: Callable[[str], str], *more: Button
) -> list[Block]:
    """`more` shares a row with Undo."""
    labels = Notation(table).labels
    elements = [
        Button(literal(label), key_id(str(value)), ButtonStyle.primary)
        for value, label in enumerate(labels)
    ]
    arrows = Row(tuple(Button(arrow, key_id(key)) for key, arrow in _ARROWS.items()))
    undo = Button(say_as("a cell", "Undo"), key_id("undo"))
    found: list[Block] = [*rows(elements, widest=4), arrows, Row((undo, *more))]
    if table.order > _MOST_WITH_ARROWS_ALONE:
        open_rows = sorted({place // table.order for place in filling.open_cells})
        choices = (Choice(say("Row {row}", row=literal(labels[a])), str(a)) for a in open_rows)
        found.append(Menu(key_id("row"), say("Go to a row"), tuple(choices)))
    return found
