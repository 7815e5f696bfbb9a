"""Sentences that say why two groups are isomorphic, or why they are not."""

from collections import Counter

import numpy as np

from bot.words.text import Text, Words, markup, number, plural, say
from cogs.groups.words.notation import Notation
from engines.groups.group import Group
from engines.groups.table import Product

Side = tuple[Notation, Group]


def mapping_lines(first: Notation, second: Notation, mapping: tuple[int, ...]) -> list[Text]:
    return [markup("{} ↦ {}", first.element(a), second.element(b)) for a, b in enumerate(mapping)]


def mapping_checked(order: int) -> Text:
    return plural(
        "It is one-to-one, and I checked that f(xy) = f(x)f(y) for the {count} pair.",
        "It is one-to-one, and I checked that f(xy) = f(x)f(y) for all {count} pairs.",
        order**2,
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
