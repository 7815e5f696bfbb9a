"""The page that says whether two groups are isomorphic, and why."""

from collections import Counter
from dataclasses import replace
from typing import Final

import numpy as np

from bot.words.text import Text, Words, english, heading, joined, lines, markup, number, plural, say
from cogs.groups.pages import Address, Illustration, Page, PageKind, possible_puzzles
from cogs.groups.tutor.answers import notes
from cogs.groups.tutor.figures import captioned, illustration
from cogs.groups.tutor.fitting import PAGE_ROOM, bullet, first_few, room_taken, subheading
from cogs.groups.tutor.lookup import one_group
from cogs.groups.words.notation import Notation, group_name, quote
from engines.groups.group import Group, isomorphism
from engines.groups.solver import TableVerdict
from engines.groups.table import GroupTable, Product

_MOST_PAIRS: Final = 16
_LARGEST_PICTURED: Final = 16
Side = tuple[Notation, Group]


def compare_page(first_text: str, second_text: str) -> Page:
    """Raises `Refusal`."""
    first = one_group(first_text, say("I cannot use the first group"))
    second = one_group(second_text, say("I cannot use the second group"))
    return replace(_compared(first, second), judged=possible_puzzles([first.table, second.table]))


def _compared(first: TableVerdict, second: TableVerdict) -> Page:
    (ours, one), (theirs, other) = sides = _side(first), _side(second)
    mapping = isomorphism(one, other)
    introduction = [
        say("**First:** {group}", group=_name(first)),
        *first_few(notes(first), 3, PAGE_ROOM // 5),
        say("**Second:** {group}", group=_name(second)),
        *first_few(notes(second), 3, PAGE_ROOM // 5),
    ]
    address = Address(PageKind.ANSWER)
    if mapping is None:
        reason, evidence = difference(*sides)
        title = heading(say("No, they are not isomorphic"))
        text = lines(title, *introduction, joined("", ["\n", reason]), *map(bullet, evidence))
        return Page(address, text, is_wrong=True)
    pairs = [markup("{} ↦ {}", ours.element(a), theirs.element(b)) for a, b in enumerate(mapping)]
    opening = lines(
        heading(say("Yes, they are isomorphic")), *introduction, subheading(say("An isomorphism f"))
    )
    shown = first_few(list(map(bullet, pairs)), _MOST_PAIRS, PAGE_ROOM - room_taken(opening))
    whole = "".join(f"{english(pair)}\n" for pair in pairs)
    is_cut = len(pairs) > _MOST_PAIRS or shown[-1] != bullet(pairs[-1])
    checked = plural(
        "It is one-to-one, and I checked that f(xy) = f(x)f(y) for the {count} pair.",
        "It is one-to-one, and I checked that f(xy) = f(x)f(y) for all {count} pairs.",
        one.order**2,
    )
    return Page(
        address,
        joined("\n\n", [lines(opening, *shown), checked]),
        _matched(first, second, mapping) if one.order <= _LARGEST_PICTURED else (),
        files=(("isomorphism.txt", whole),) if is_cut else (),
    )


def _side(verdict: TableVerdict) -> Side:
    return Notation(verdict.table), Group(verdict.oriented(verdict.examples[0].grid))


def _name(verdict: TableVerdict) -> Words:
    name, group = verdict.table.name, verdict.groups[0]
    if name in ("", group):
        return group_name(group)
    return say("{name}, which is {group}", name=quote(name), group=group_name(group))


def _matched(
    first: TableVerdict, second: TableVerdict, mapping: tuple[int, ...]
) -> tuple[Illustration, ...]:
    """In the order that the mapping gives, the second table has the cells of the first."""
    grid = first.oriented(first.examples[0].grid)
    images = tuple(second.table.labels[b] for b in mapping)
    return (
        captioned(illustration(GroupTable(first.table.labels, grid)), say("The first table.")),
        captioned(
            illustration(GroupTable(images, grid)),
            say("The second table, in the order that f gives. Its pattern is the same."),
        ),
    )


def difference(first: Side, second: Side) -> tuple[Text, list[Words]]:
    """Return why the groups are not isomorphic, and lines of evidence for that reason.

    The invariants go from the easiest to read off a table to the hardest.
    """
    (_, one), (_, other) = sides = first, second
    if one.order != other.order:
        reason = say(
            "Isomorphic groups have the same order, but the first has order {first} and the "
            "second has order {second}.",
            first=one.order,
            second=other.order,
        )
        return reason, []
    if one.is_abelian and not other.is_abelian:
        return say("The first is abelian, but in the second {cells}.", cells=_swap(*second)), []
    if other.is_abelian and not one.is_abelian:
        return say("The second is abelian, but in the first {cells}.", cells=_swap(*first)), []
    if sorted(one.element_orders) != sorted(other.element_orders):
        reason = say("An isomorphism keeps each element's order, but the counts differ:")
        return reason, _census(Counter(one.element_orders), Counter(other.element_orders))
    if len(one.centre) != len(other.centre):
        reason = say("Their centres, the elements that commute with everything, differ in size:")
        return reason, _each([_sized(maths, sorted(group.centre)) for maths, group in sides])
    if len(one.squares) != len(other.squares):
        reason = say("They have different numbers of squares, as their diagonals show:")
        return reason, _each([_sized(maths, group.squares) for maths, group in sides])
    if one.commutes.sum() != other.commutes.sum():
        reason = say("The number of pairs x, y with xy = yx differs:")
        return reason, _each([number(int(group.commutes.sum())) for _, group in sides])
    return say(
        "They agree in every count that is easy to check by hand. This answer rests on a computer "
        "search, which ruled out every mapping."
    ), []


def _swap(maths: Notation, group: Group) -> Words:
    a, b = np.argwhere(~group.commutes)[0].tolist()
    return maths.cells([Product(a, b, group.grid[a][b]), Product(b, a, group.grid[b][a])])


def _census(first: Counter[int], second: Counter[int]) -> list[Words]:
    return [
        say(
            "Elements of order {order}: {first} in the first, {second} in the second",
            order=order,
            first=first[order],
            second=second[order],
        )
        for order in sorted(first | second)
        if order > 1
    ]


def _sized(maths: Notation, members: list[int]) -> Text:
    return plural(
        "{count} element, {elements}",
        "{count} elements, {elements}",
        len(members),
        elements=maths.set(members),
    )


def _each(evidence: list[Text]) -> list[Words]:
    first, second = evidence
    return [say("The first: {value}", value=first), say("The second: {value}", value=second)]
