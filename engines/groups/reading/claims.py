"""Applies a title's claim that a typed table is a certain group, or a certain operation."""

from dataclasses import replace

from engines.groups.factors import factorise
from engines.groups.group import is_group
from engines.groups.labels import without_class_marks
from engines.groups.named.permutations import permutation
from engines.groups.notes import Assumption, noted
from engines.groups.reading.drafts import TableDraft
from engines.groups.reading.presentations import IDENTITY_NAMES
from engines.groups.table import (
    BLANK,
    Condition,
    ConditionKind,
    Grid,
    GroupTable,
    Outside,
    Relation,
    TitleClaim,
    blanks,
    freeze,
    products,
)


def claim(
    draft: TableDraft, named: GroupTable, source: str, *, by_labels: bool, binding: bool
) -> bool:
    """Record that the draft should be `named`. Return False if the two cannot be compared.

    Blank cells get relations and stay blank, so that marking does not count them as answered. A
    claim that is only asked about is not `binding`, and puts no constraint on the blanks.
    """
    is_a_group = is_group(named.cells)
    meant = _in_layout(draft, named) if by_labels else None
    if is_a_group:
        meant = meant and _either_way_round(draft, meant)
        if draft.claim is None or (meant and meant.cells == draft.claim.cells):
            draft.claim = TitleClaim(named.name, named.cells, meant.cells if meant else None)
        elif binding:
            draft.conditions.append(Condition(ConditionKind.ISOMORPHIC, source, group=named.cells))
    elif meant is None:
        return False
    if meant and binding:
        _expect(draft, meant, is_reported=is_a_group)
    elif binding and named.order == len(draft.cells) and blanks(freeze(draft.cells)):
        draft.conditions.append(Condition(ConditionKind.ISOMORPHIC, source, group=named.cells))
    return True


def _agreement(draft: TableDraft, grid: Grid) -> int:
    """How many of the typed cells the grid has too."""
    return sum(grid[a][b] == value for a, b, value in products(freeze(draft.cells)))


def _expect(draft: TableDraft, meant: GroupTable, *, is_reported: bool) -> None:
    labels, cells = draft.alphabet.labels, draft.cells
    draft.sign, draft.literal = meant.sign, True
    draft.notes += meant.notes
    strays = {(a, b): value for a, b, value in meant.outside}
    for a, b, value in products(freeze(cells)):
        if (right := meant.cells[a][b]) != value:
            if not is_reported:
                draft.notes.append(
                    noted(
                        Assumption.NOT_THE_OPERATION,
                        name=meant.name,
                        row=labels[a],
                        column=labels[b],
                        typed=labels[value],
                        right=strays.get((a, b)) or labels[right],
                    )
                )
            return
    typed = {(a, b) for a, b, _ in draft.outside}
    draft.outside += [one for one in meant.outside if one[:2] not in typed]
    for a, b, value in products(meant.cells):
        if cells[a][b] == BLANK:
            source = f"{labels[a]} {meant.sign} {labels[b]} = {labels[value]}"
            draft.relations.append(Relation((a, b), (value,), source))


def _in_layout(draft: TableDraft, named: GroupTable) -> GroupTable | None:
    """The named table in the draft's order, or None if the draft has other elements."""
    found = [_element(label, named) for label in draft.alphabet.labels]
    elements = [element for element in found if element is not None]
    if len(found) != named.order or len(set(elements)) != named.order:
        return None
    place = {element: number for number, element in enumerate(elements)} | {BLANK: BLANK}
    return replace(
        named,
        cells=freeze((place[named.cells[a][b]] for b in elements) for a in elements),
        outside=tuple(Outside(place[a], place[b], value) for a, b, value in named.outside),
    )


def _either_way_round(draft: TableDraft, meant: GroupTable) -> GroupTable:
    """Transpose `meant` if that fits better, since books differ on which symmetry acts first."""
    other = meant.transposed()
    if _agreement(draft, other.cells) > _agreement(draft, meant.cells):
        return replace(other, notes=(noted(Assumption.OTHER_WAY_ROUND, name=meant.name),))
    return meant


def _element(label: str, named: GroupTable) -> int | None:
    """Which of the named group's elements a label is: [3] is 3, (1,2) is (1 2), and sr is r³s."""
    for spelling in (label, without_class_marks(label)):
        if spelling in named.labels:
            return named.labels.index(spelling)
    if named.labels[0] not in IDENTITY_NAMES or named.labels[-1].isdigit():
        return None
    if (value := permutation(label)) is not None:
        return next((n for n, own in enumerate(named.labels) if permutation(own) == value), None)
    letters = {own: n for n, own in enumerate(named.labels) if len(own) == 1}
    if named.outside or not (readings := factorise(label, letters)):
        return None
    element = 0
    for factor in readings[0]:
        row = named.cells[element]
        if factor < 0 and 0 not in named.cells[~factor]:
            return None
        element = row[factor if factor >= 0 else named.cells[~factor].index(0)]
    return element
