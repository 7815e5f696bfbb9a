"""The question about lines that could not be read, and the menus that add a condition instead."""

from collections.abc import Iterator
from typing import Final

from bot.screens.screen import (
    CHOICES_IN_A_MENU,
    Accent,
    Button,
    ButtonStyle,
    Choice,
    Menu,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import Text, Words, heading, lines, markup, say, small
from cogs.groups.tutor.fitting import bullet
from cogs.groups.words import reading
from cogs.groups.words.notation import Notation
from engines.groups.picks import Pick, PickKind, choices, read_picks
from engines.groups.reading.reader import read
from engines.groups.table import GroupTable

_LONGEST_PICKS: Final = 54
"""One more pick must fit in an id."""
_ADD: Final = say("Add a condition")
_KINDS: Final = {
    PickKind.IDENTITY: say("The identity is…"),
    PickKind.ORDER: say("An element's order…"),
    PickKind.INVERSE: say("An element's inverse…"),
    PickKind.ABELIAN: say("The group is abelian"),
    PickKind.NOT_ABELIAN: say("The group is not abelian"),
    PickKind.CYCLIC: say("The group is cyclic"),
    PickKind.NOT_CYCLIC: say("The group is not cyclic"),
    PickKind.ADD: say("Addition modulo…"),
    PickKind.MULTIPLY: say("Multiplication modulo…"),
}


def question_screen(draft_id: int, question: Words, edit: Button | None) -> Screen:
    skip = Button(say("Skip it"), _id("skip", draft_id, ""))
    add = Button(_ADD, _id("pick", draft_id, ""), ButtonStyle.primary)
    text = lines(heading(say("Before I answer")), question)
    return screen(text, row(add, skip, edit), accent=Accent.WAIT)


def picking_screen(draft_id: int, text: str, picked: str) -> Screen:
    """The conditions so far, and a menu for the next choice. The last pick may be unfinished."""
    table, picks = read(text), read_picks(picked)
    offered = choices(table, picks[-1]) if picks else None
    unread = reading.quoted(one.line for one in table.unread)
    top = lines(
        heading(_ADD),
        small(say("In place of {lines}", lines=unread)) if unread else None,
        *(bullet(_sentence(Notation(table), pick)) for pick in picks),
    )
    back = Button(say("Back"), _id("pick", draft_id, picked.rpartition("_")[0]))
    if offered is not None:
        return screen(top, *_menus(draft_id, table, picked, offered), row(back), accent=Accent.WAIT)
    kinds = (Choice(_KINDS[k], f"{picked}_{k}") for k in PickKind if choices(table, Pick(k)) != [])
    advice = say("Add another") if picks else say("Choose a condition")
    more = Menu(_id("pick", draft_id, ""), advice, tuple(kinds))
    label = say("Complete") if picks else say("Complete with none")
    done = Button(label, _id("skip", draft_id, picked), ButtonStyle.primary)
    buttons = row(done, back if picks else None)
    return screen(top, more if len(picked) < _LONGEST_PICKS else None, buttons, accent=Accent.WAIT)


def _menus(draft_id: int, table: GroupTable, picked: str, offered: list[int]) -> Iterator[Menu]:
    kind, numbers = read_picks(picked)[-1]
    is_number = kind in (PickKind.ADD, PickKind.MULTIPLY) or (kind is PickKind.ORDER and numbers)
    advice = say("Choose a number") if is_number else say("Choose an element")
    maths = Notation(table)
    listed = [Choice(str(n) if is_number else maths.element(n), f"{picked}.{n}") for n in offered]
    for start in range(0, len(listed), CHOICES_IN_A_MENU):
        part = tuple(listed[start : start + CHOICES_IN_A_MENU])
        span = markup("{} … {}", part[0].label, part[-1].label)
        yield Menu(_id("pick", draft_id, ""), advice if part == tuple(listed) else span, part)


def _sentence(maths: Notation, pick: Pick) -> Text:
    def element(place: int) -> Words:
        return maths.element(pick.numbers[place]) if pick.numbers[place:] else "…"

    def number(place: int) -> Words:
        return str(pick.numbers[place]) if pick.numbers[place:] else "…"

    match pick.kind:
        case PickKind.IDENTITY:
            return say("The identity is {element}", element=element(0))
        case PickKind.ORDER:
            return say("{element} has order {order}", element=element(0), order=number(1))
        case PickKind.INVERSE:
            return say("The inverse of {one} is {other}", one=element(0), other=element(1))
        case PickKind.ADD:
            return say("Addition modulo {modulus}", modulus=number(0))
        case PickKind.MULTIPLY:
            return say("Multiplication modulo {modulus}", modulus=number(0))
    return _KINDS[pick.kind]


def _id(action: str, draft_id: int, picked: str) -> str:
    return component_id("group", action, draft_id, picked)
