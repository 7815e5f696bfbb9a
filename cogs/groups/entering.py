"""Entering an exercise by tapping, from an empty table.

The stored text is the order, the number of the set of labels, and then the `Filling`, if begun.
"""

from dataclasses import replace
from functools import cache, partial
from typing import Final

from bot.screens.screen import Button, ButtonStyle, Choice, Menu, Screen, component_id, row, screen
from bot.words.text import heading, joined, lines, literal, say
from cogs.common.checks import require_allowed_channel
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, chosen_value, defer, reply, update
from cogs.common.taps import Show, TapQueue
from cogs.groups import keypad, screens, stored
from cogs.groups.pages import LARGEST_PUZZLE
from cogs.groups.tables import TableReplies
from cogs.groups.tutor.figures import illustration
from cogs.groups.words.notation import typeset
from engines.groups.export import as_text
from engines.groups.named.names import by_name
from engines.groups.table import GroupTable, grid_of
from engines.groups.teaching.filling import Filling
from storage.tables import group_tables
from storage.tables.group_tables import Purpose, Submission

_TITLE: Final = heading(say("Enter a table"))
_NAMED: Final = {
    2: ["U(4)"],
    4: ["Z2xZ2", "U(8)", "U(10)", "U(12)"],
    6: ["D3", "S3", "U(9)", "U(14)"],
    8: ["D4", "Q8", "Z2xZ4", "U(15)", "U(16)", "U(20)", "U(24)"],
    9: ["Z3xZ3"],
    10: ["D5"],
    12: ["D6", "A4", "Dic3"],
    14: ["D7"],
    16: ["D8", "Q16"],
}
_ALSO: Final = ("1 -1", "1 -1 i -i", "e a b ab", "e a a² b ab a²b", "e r r² s sr sr²")


class Entering:
    def __init__(self, tables: TableReplies) -> None:
        self._tables, self._taps = tables, TapQueue()

    async def begin(self, interaction: Interaction, order: int, options: Submission) -> None:
        await defer(interaction, private=True)
        entry = replace(options, text=f"{order} 0")
        entry_id = await stored.keep(interaction, entry, Purpose.ENTRY)
        await reply(interaction, _screen(entry_id, entry.text))

    @on_click("empty")
    async def _from_help(self, interaction: Interaction) -> None:
        require_allowed_channel(interaction)
        await self.begin(interaction, 4, stored.submission(interaction, "", private=True))

    @on_click("enter")
    async def _tap(self, interaction: Interaction, entry_id: int, key: str) -> None:
        key += chosen_value(interaction)
        await self._taps.take(interaction, partial(self._press, interaction, entry_id, key))

    async def _press(self, interaction: Interaction, entry_id: int, key: str) -> Show | None:
        entry = await stored.find(interaction, entry_id)
        table, saved = _opened(entry.text)
        filling, start = Filling.of(table.cells, saved), " ".join(entry.text.split()[:2])
        if key in ("complete", "conditions"):
            require_allowed_channel(interaction)
            typed = replace(entry, text=as_text(table.labels, filling.grid))
            go_on = self._tables.submit if key == "complete" else self._tables.add_conditions
            await go_on(interaction, typed)
            return None
        if key.startswith("order"):
            text = f"{int(key.removeprefix('order'))} 0"
        elif key.startswith("labels"):
            text = f"{table.order} {int(key.removeprefix('labels'))}"
        else:
            text = " ".join([start, *filling.press(key).saved])
        await interaction.client.store.write(group_tables.rewrite, entry_id, text)
        return partial(update, interaction, _screen(entry_id, text))


def _opened(text: str) -> tuple[GroupTable, list[str]]:
    order, number, *saved = text.split()
    offered = _label_sets(int(order))
    return GroupTable(offered[int(number) % len(offered)], grid_of(int(order), [])), saved


def _screen(entry_id: int, text: str) -> Screen:
    (table, saved), key_id = _opened(text), partial(component_id, "group", "enter", entry_id)
    if saved:
        filling = Filling.of(table.cells, saved)
        advice = say("Tap each cell's element, or **?** if the exercise leaves it blank.")
        complete = Button(say("Complete"), key_id("complete"), ButtonStyle.success)
        return screen(
            lines(_TITLE, advice),
            keypad.picture(replace(table, cells=filling.grid), filling),
            *keypad.keys(table, filling, key_id, Button("?", key_id("blank"), ButtonStyle.primary)),
            row(complete, Button(say("Conditions"), key_id("conditions"))),
        )
    orders = (
        Choice(say("Order {order}", order=n), str(n), chosen=n == table.order)
        for n in range(2, LARGEST_PUZZLE + 1)
    )
    labels = (
        Choice(joined(", ", map(literal, map(typeset, one))), str(n), chosen=one == table.labels)
        for n, one in enumerate(_label_sets(table.order))
    )
    return screen(
        lines(_TITLE, say("Choose the order and the labels that your exercise has.")),
        screens.picture(illustration(table)),
        Menu(key_id("order"), say("Order"), tuple(orders)),
        Menu(key_id("labels"), say("Labels"), tuple(labels)),
        row(Button(say("Start"), key_id("start"), ButtonStyle.success)),
    )


@cache
def _label_sets(order: int) -> list[tuple[str, ...]]:
    letters, names = "abcdefghijklmnopq", [f"Z{order}", f"C{order}", *_NAMED.get(order, [])]
    sets = [
        tuple("e" + letters.replace("e", ""))[:order],
        tuple(letters[:order]),
        tuple(map(str, range(1, order + 1))),
        *(named.labels for named in map(by_name, names) if named),
        *(tuple(one.split()) for one in _ALSO),
    ]
    return [labels for labels in dict.fromkeys(sets) if len(labels) == order]
