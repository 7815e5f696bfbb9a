"""Pages about one group: its facts, a subgroup's cosets, and its diagrams."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from bot.screens.screen import CHOICES_IN_A_MENU, Choice
from bot.words.text import Words, heading, joined, lines, literal, markup, say
from cogs.groups.pages import Address, Illustration, Page, PageKind
from cogs.groups.tutor import cayley, lattice
from cogs.groups.tutor.answers import notes
from cogs.groups.tutor.figures import captioned, illustration, numbering, progress
from cogs.groups.tutor.fitting import (
    PAGE_ROOM,
    bullet,
    first_few,
    page_number,
    spans,
    subheading,
    within,
)
from cogs.groups.words import about
from cogs.groups.words.notation import Notation, group_name, quote
from engines.groups.group import Group, relabelled
from engines.groups.solver import TableVerdict
from engines.groups.table import GroupTable, freeze
from engines.groups.teaching.about import (
    Cosets,
    cosets_of,
    covers,
    plainest_generators,
    subgroups_of,
)

_LINES_A_PAGE: Final = CHOICES_IN_A_MENU
"""A page's subgroups are offered in one menu."""


class _ShownGroup:
    def __init__(self, verdict: TableVerdict, number: int) -> None:
        example, table = verdict.examples[number], verdict.table
        self.name = quote(table.name) if table.name else group_name(example.group)
        self.maths, self.group = Notation(table), Group(verdict.oriented(example.grid))
        self.subgroups = subgroups_of(self.group)
        fits = {
            PageKind.CAYLEY: cayley.fits(self.group),
            PageKind.LATTICE: lattice.fits(self.subgroups),
        }
        self.diagrams = tuple(kind for kind in fits if fits[kind])


_shown_group = lru_cache(maxsize=4)(_ShownGroup)


def show_page(verdict: TableVerdict, address: Address) -> Page:
    shown, (example,) = _shown_group(verdict, address.example), verdict.examples
    is_renamed = verdict.table.name not in ("", example.group)
    text = lines(
        heading(shown.name),
        say("It is isomorphic to {group}.", group=group_name(example.group)) if is_renamed else "",
        *about.basics(shown.maths, shown.group),
        *notes(verdict),
    )
    return Page(address, text, (progress(verdict, example.grid),), diagrams=shown.diagrams)


def about_page(verdict: TableVerdict, address: Address) -> Page:
    shown = _shown_group(verdict, address.example)
    maths, group, subgroups = shown.maths, shown.group, shown.subgroups.smallest
    facts: list[Words] = [
        *about.basics(maths, group),
        subheading(say("Orders of the elements")),
        *map(bullet, about.element_orders(maths, group)),
        subheading(say("Inverses")),
        *map(bullet, about.inverses(maths, group)),
        subheading(about.subgroup_count(shown.subgroups)),
    ]
    every = facts + [bullet(about.subgroup_line(maths, subgroup)) for subgroup in subgroups]
    pages = spans(every, _LINES_A_PAGE)
    address = replace(address, page=within(address.page, len(pages)))
    span = pages[address.page]
    choices = tuple(
        Choice(about.subgroup_set(maths, one), str(number), about.subgroup_kind(one))
        for number, one in enumerate(subgroups)
        if span.start <= len(facts) + number < span.stop
    )
    title = heading(say("About {group}", group=shown.name), page_number(address.page, len(pages)))
    text = lines(title, *every[span])
    return Page(address, text, pages=len(pages), subgroups=choices, diagrams=shown.diagrams)


def cosets_page(verdict: TableVerdict, address: Address) -> Page:
    shown = _shown_group(verdict, address.example)
    maths, subgroups = shown.maths, shown.subgroups.smallest
    address = replace(address, subgroup=within(address.subgroup, len(subgroups)))
    subgroup, letter = subgroups[address.subgroup], about.letter_for_subgroup(maths)
    cosets = cosets_of(shown.group, subgroup)
    names = about.coset_names(maths, letter, cosets.left)
    every: list[Words] = [
        markup("{} = {}", letter, maths.set(subgroup.members)),
        about.index_of(letter, subgroup, cosets),
        about.normality(maths, letter, cosets),
        subheading(say("Cosets") if cosets.quotient else say("Left cosets")),
        *map(bullet, about.coset_lines(maths, names, cosets.left)),
    ]
    if not cosets.quotient:
        right = about.coset_names(maths, letter, cosets.right, left=False)
        every += [subheading(say("Right cosets"))]
        every += map(bullet, about.coset_lines(maths, right, cosets.right))
    pages = spans(every, _LINES_A_PAGE, PAGE_ROOM - 400)
    address = replace(address, page=within(address.page, len(pages)))
    title = heading(
        say("A subgroup of {group}", group=shown.name), page_number(address.page, len(pages))
    )
    pictures = [_regrouped(verdict, shown.group, cosets)]
    if cosets.quotient and 1 < len(cosets.left) < shown.group.order:
        quotient = GroupTable(names, verdict.oriented(cosets.quotient.grid))
        pictures.append(captioned(illustration(quotient), say("The table of the quotient.")))
    text = lines(title, *every[pages[address.page]])
    return Page(address, text, tuple(pictures), pages=len(pages), diagrams=shown.diagrams)


def cayley_page(verdict: TableVerdict, address: Address) -> Page:
    shown = _shown_group(verdict, address.example)
    if PageKind.CAYLEY not in shown.diagrams:
        return about_page(verdict, Address(PageKind.ABOUT, address.example))
    maths, group = shown.maths, shown.group
    generators = plainest_generators(group)
    title = say("Cayley diagram of {group}", group=shown.name)
    cycles: list[Words] = [about.cycles_of(maths, group, one) for one in generators]
    picture = Illustration(
        cayley.lay_out(maths.labels, group, generators),
        alt=joined(" ", [markup("{}.", title), *cycles]),
        legend=say(
            "Each line leads from x to {product}, where g is the generator that has its style in "
            "the key. A line with no arrow leads both ways.",
            product=f"x{maths.sign}g",
        ),
        numbering=numbering(maths.labels),
        description=lines(*first_few(cycles, len(cycles), PAGE_ROOM)),
    )
    generated = say("Generated by {elements}", elements=maths.elements(generators))
    return Page(address, lines(heading(title), generated), (picture,), diagrams=shown.diagrams)


def lattice_page(verdict: TableVerdict, address: Address) -> Page:
    shown = _shown_group(verdict, address.example)
    if PageKind.LATTICE not in shown.diagrams:
        return about_page(verdict, Address(PageKind.ABOUT, address.example))
    subgroups = shown.subgroups.smallest
    names = [shown.maths.generated_by(one.generators) for one in subgroups]
    edges = covers(subgroups)
    inclusions: list[Words] = [
        about.lies_inside(literal(name), [literal(names[b]) for a, b in edges if a == low])
        for low, name in enumerate(names[:-1])
    ]
    title = say("Lattice of {group}", group=shown.name)
    picture = Illustration(
        lattice.lay_out(names, subgroups, edges),
        alt=joined(" ", [say("The lattice of subgroups."), *inclusions]),
        legend=say(
            "A line leads up from a subgroup to one that contains it. The numbers on the left "
            "are their orders. Solid subgroups are normal."
        ),
        numbering=numbering(names),
        description=lines(*first_few(inclusions, len(inclusions), PAGE_ROOM)),
    )
    choices = tuple(
        Choice(literal(name), str(number), about.subgroup_kind(subgroups[number]))
        for number, name in enumerate(names)
    )
    text = lines(heading(title), about.subgroup_count(shown.subgroups))
    return Page(address, text, (picture,), subgroups=choices, diagrams=shown.diagrams)


def _regrouped(verdict: TableVerdict, group: Group, cosets: Cosets) -> Illustration:
    """Illustrate the table sorted by coset, in the person's own row and column convention."""
    elements = [a for coset in cosets.left for a in coset]
    grid = verdict.oriented(freeze(relabelled(group.table, elements).tolist()))
    table = GroupTable(tuple(verdict.table.labels[a] for a in elements), grid)
    key = (
        say("The table is regrouped and coloured by coset. Each block lies in a single coset.")
        if cosets.quotient
        else say("The table is regrouped and coloured by left coset. Some blocks mix cosets.")
    )
    return captioned(illustration(table, coset_size=len(cosets.left[0])), key)
