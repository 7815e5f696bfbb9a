"""The order in which to match a table's labels with the elements of a group.

Once two of the three labels of a given cell are matched, the third follows. The order does not
depend on the group, so it is worked out once, to keep the expected number of partial matches low.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.groups.table import Condition, GroupTable, Product, Word, products
from engines.groups.time_limit import TimeLimit

_EFFORT: Final = 5000
"""The beam search's width is this number divided by the number of given cells."""
_WIDEST: Final = 100
_WIDE_STAGES: Final = 4
_CHEAP_ENOUGH: Final = 3000
"""A first plan that is expected to cost no more than this is not worth improving."""
_COINCIDENCE: Final = 4
"""How much likelier a cell is to hold in a group than in a table of random entries."""


@dataclass(frozen=True, slots=True)
class MatchStep:
    """Match one unknown, then test the cells whose three unknowns are now all matched."""

    unknown: int
    source: Product | None
    """The cell that determines the unknown, or None if every element has to be tried."""
    checks: tuple[Product, ...]


@dataclass(frozen=True, slots=True)
class MatchPlan:
    stages: tuple[tuple[MatchStep, ...], ...]
    """Each stage is one free choice, followed by the steps that it determines."""
    work_ahead: tuple[float, ...]
    """What one partial match is expected to cost from the start of each stage."""
    unmentioned: tuple[int, ...]
    """Labels in no given cell, which can take the remaining elements in any order."""
    places: dict[int, int]
    """The turn at which each unknown is matched."""
    checks: dict[int, NDArray[np.intp]]
    """By unknown, the places in its step's checks: a row of lefts, of rights and of values."""
    inequalities: dict[int, list[Condition]]
    """Each is filed under its last label to be matched, which is when it can be tested."""


@dataclass(frozen=True, slots=True)
class _PartialPlan:
    stages: tuple[tuple[MatchStep, ...], ...] = ()
    matched: frozenset[int] = frozenset()
    rows: float = 1
    """How many partial matches would get this far if the cells were random."""
    cost: float = 0
    earlier: tuple[tuple[float, float], ...] = ()
    """The rows and the cost at the start of each stage."""


def plan_for(table: GroupTable, limit: TimeLimit) -> MatchPlan:
    """Unknowns below the table's order are labels. The rest stand for parts of longer words."""
    cells = [*products(table.cells), *_relations_as_cells(table)]
    constraints = list(dict.fromkeys(map(_simplified, cells)))
    mentions: dict[int, list[Product]] = {}
    for cell in constraints:
        for unknown in set(cell):
            mentions.setdefault(unknown, []).append(cell)
    for inequality in table.inequalities:
        for label in inequality.left + inequality.right:
            mentions.setdefault(label, [])
    best = _beam_search(mentions, table.order, 1, limit)
    if best.cost > _CHEAP_ENOUGH:
        width = min(_WIDEST, 1 + _EFFORT // max(1, len(constraints)))
        wider = _beam_search(mentions, table.order, width, limit)
        best = min(best, wider, key=lambda partial: partial.cost)
    work_ahead = tuple((best.cost - cost) / rows for rows, cost in best.earlier)
    unmentioned = tuple(a for a in range(table.order) if a not in mentions)
    steps = [step for stage in best.stages for step in stage]
    places = {step.unknown: place for place, step in enumerate(steps)}
    checks = {
        step.unknown: np.array([[places[a] for a in cell] for cell in step.checks]).T
        for step in steps
    }
    inequalities: dict[int, list[Condition]] = {}
    for one in table.inequalities:
        inequalities.setdefault(max(one.left + one.right, key=places.__getitem__), []).append(one)
    return MatchPlan(best.stages, work_ahead, unmentioned, places, checks, inequalities)


def _beam_search(
    mentions: dict[int, list[Product]], order: int, width: int, limit: TimeLimit
) -> _PartialPlan:
    labels = {unknown for unknown in mentions if unknown < order}
    beam, finished = [_PartialPlan()], []
    while beam:
        partials: dict[frozenset[int], _PartialPlan] = {}
        for partial in beam:
            limit.check()
            if partial.matched >= labels:
                finished.append(partial)
            for label in labels - partial.matched:
                longer = _choose(partial, label, mentions, order)
                if longer.cost <= partials.get(longer.matched, longer).cost:
                    partials[longer.matched] = longer
        beam = sorted(partials.values(), key=lambda partial: partial.rows)[:width]
        # The first few choices settle nearly all of the cost.
        if beam and len(beam[0].stages) >= _WIDE_STAGES:
            width = 1 + width // 4
    return min(finished, key=lambda partial: partial.cost)


def _choose(
    partial: _PartialPlan, label: int, mentions: dict[int, list[Product]], order: int
) -> _PartialPlan:
    matched, rows, cost = set(partial.matched), partial.rows, partial.cost
    unused = order - sum(unknown < order for unknown in matched)
    steps = []
    queue: list[tuple[int, Product | None]] = [(label, None)]
    queued = {label}
    for unknown, source in queue:
        matched.add(unknown)
        checks = []
        for cell in mentions[unknown]:
            missing = [other for other in cell if other not in matched]
            if not missing and cell != source:
                checks.append(cell)
            elif len(missing) == 1 and missing[0] not in queued:
                queued.add(missing[0])
                queue.append((missing[0], cell))
        if source is None:
            rows *= order
        cost += rows
        if unknown < order:
            rows *= unused / order
            unused -= 1
        # Cells that hold in one group are far from independent, so only a few count as filters.
        for cell in checks[:2]:
            is_identity = len(set(cell)) == 1
            rows *= (1 if is_identity else min(_COINCIDENCE, order)) / order
        steps.append(MatchStep(unknown, source, tuple(checks)))
    earlier = (*partial.earlier, (partial.rows, partial.cost))
    return _PartialPlan((*partial.stages, tuple(steps)), frozenset(matched), rows, cost, earlier)


def _simplified(cell: Product) -> Product:
    """Reduce a·b = a to b·b = b, since all that it says is that b is the identity."""
    if cell.value == cell.left:
        return Product(cell.right, cell.right, cell.right)
    if cell.value == cell.right:
        return Product(cell.left, cell.left, cell.left)
    return cell


def _relations_as_cells(table: GroupTable) -> Iterator[Product]:
    parts: dict[tuple[int, int], int] = {}

    def unknown_for(word: Word) -> int:
        value = word[0]
        for letter in word[1:]:
            value = parts.setdefault((value, letter), table.order + len(parts))
        return value

    for relation in table.relations:
        short, long = sorted((relation.left, relation.right), key=len)
        if short != long:
            if not short or len(long) == 1:
                # Multiplying both sides by a label keeps the equation, and gives it a cell's form.
                short, long = short + long[:1], long + long[:1]
            yield Product(unknown_for(long[:-1]), long[-1], unknown_for(short))
    for (left, right), value in parts.items():
        yield Product(left, right, value)
