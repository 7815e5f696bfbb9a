"""The page that says whether two groups are isomorphic."""

from dataclasses import replace
from typing import Final

from bot.words.text import Words, english, heading, joined, lines, say
from cogs.groups.pages import Address, Illustration, Page, PageKind, possible_puzzles
from cogs.groups.tutor.answers import notes
from cogs.groups.tutor.figures import captioned, illustration
from cogs.groups.tutor.fitting import PAGE_ROOM, bullet, first_few, room_taken, subheading
from cogs.groups.tutor.solved import one_group
from cogs.groups.words import comparing
from cogs.groups.words.notation import Notation, group_name, quote
from engines.groups.group import Group, isomorphism
from engines.groups.solver import TableVerdict
from engines.groups.table import GroupTable

_MOST_PAIRS: Final = 16
_LARGEST_PICTURED: Final = 16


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
        reason, evidence = comparing.difference(*sides)
        title = heading(say("No, they are not isomorphic"))
        text = lines(title, *introduction, joined("", ["\n", reason]), *map(bullet, evidence))
        return Page(address, text, is_wrong=True)
    pairs = comparing.mapping_lines(ours, theirs, mapping)
    opening = lines(
        heading(say("Yes, they are isomorphic")), *introduction, subheading(say("An isomorphism f"))
    )
    shown = first_few(list(map(bullet, pairs)), _MOST_PAIRS, PAGE_ROOM - room_taken(opening))
    whole = "".join(f"{english(pair)}\n" for pair in pairs)
    is_cut = len(pairs) > _MOST_PAIRS or shown[-1] != bullet(pairs[-1])
    return Page(
        address,
        joined("\n\n", [lines(opening, *shown), comparing.mapping_checked(one.order)]),
        _matched(first, second, mapping) if one.order <= _LARGEST_PICTURED else (),
        files=(("isomorphism.txt", whole),) if is_cut else (),
    )


def _side(verdict: TableVerdict) -> comparing.Side:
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
