"""Match a table's labels with the elements of one group, so that every given cell holds.

The search is depth first, but it carries a batch of partial matches at a time through NumPy.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.groups.group import Elements, Group
from engines.groups.search.plan import MatchPlan, MatchStep
from engines.groups.search.symmetry import ALL, Symmetries
from engines.groups.table import Word

_CALL_COST: Final = 400
"""The overhead of one step on a batch, counted in partial matches."""
_STABILISER_COST: Final = 4000
_WORD_BITS: Final = 64
"""A set of more elements than this needs Python's own integers, which are slower."""
_FIRST_BATCH, _FIRST_SLOW_BATCH = 64, 4
_LARGEST_BATCH: Final = 512

Rows = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Matches:
    """The result of one stage of the search. Most stages only report their work."""

    work: int
    elements: Elements | None = None
    """Indexed by label, then match. Unmentioned labels get the spare elements in one order."""
    weight: int = 0
    """How many matches these stand for, given the group's symmetry."""


@dataclass(slots=True)
class _Batch:
    values: Elements
    """Indexed by unknown, in the order they are matched, and then by partial match."""
    used: NDArray[np.uint64]
    weights: NDArray[np.int64]
    stabilisers: Rows

    def __len__(self) -> int:
        return len(self.used)

    def take(self, rows: Rows) -> "_Batch":
        return _Batch(
            self.values.take(rows, axis=1),
            self.used[rows],
            self.weights[rows],
            self.stabilisers[rows],
        )


class Embedding:
    def __init__(self, plan: MatchPlan, group: Group, symmetries: Symmetries) -> None:
        self.plan, self.place, self.symmetries = plan, plan.places, symmetries
        self.order, self.table, self.identity = group.order, group.table, group.identity
        self.right_factor = np.argsort(group.table, axis=1).astype(np.uint8)
        self.left_factor = np.argsort(group.table.T, axis=1).astype(np.uint8)
        bit_type = object if self.order > _WORD_BITS else np.uint64
        self.bits = np.array([1 << a for a in range(self.order)], bit_type)
        self.work = 0

    def search(self) -> Iterator[Matches]:
        values, used = np.zeros((0, 1), np.uint8), np.zeros(1, self.bits.dtype)
        return self._descend(_Batch(values, used, np.ones(1, np.int64), np.array([ALL])), 0)

    def _descend(self, batch: _Batch, depth: int) -> Iterator[Matches]:
        if depth == len(self.plan.stages):
            yield Matches(len(batch), self._by_label(batch), int(batch.weights.sum()))
            return
        stage = self.plan.stages[depth]
        self.work = 0
        if depth and batch.stabilisers.any():
            chosen = batch.values[self.place[self.plan.stages[depth - 1][0].unknown]]
            known = len(self.symmetries)
            batch.stabilisers = self.symmetries.fixing(
                batch.stabilisers, chosen, self.plan.work_ahead[depth]
            )
            self.work += _STABILISER_COST * (len(self.symmetries) - known)
        batch = self._follow(self._try_everything(batch, len(stage)), stage)
        yield Matches(self.work)
        # A small first batch reaches a first match soon where there are many.
        start, size = 0, _FIRST_SLOW_BATCH if self.order > _WORD_BITS else _FIRST_BATCH
        while start < len(batch):
            rows = np.arange(start, min(start + size, len(batch)))
            yield from self._descend(batch.take(rows), depth + 1)
            start, size = start + size, min(4 * size, _LARGEST_BATCH)

    def _try_everything(self, batch: _Batch, new_unknowns: int) -> _Batch:
        """Extend each partial match with each element that could come next."""
        weights = self._unused(batch).astype(np.uint8)
        if batch.stabilisers.any():
            weights *= self.symmetries.orbit_sizes(batch.stabilisers)
        rows, elements = np.nonzero(weights)
        known = len(batch.values)
        room = np.zeros((new_unknowns, len(batch)), np.uint8)
        batch.values = np.concatenate([batch.values, room])
        batch = batch.take(rows)
        batch.values[known] = elements
        batch.weights *= weights[rows, elements]
        return batch

    def _follow(self, batch: _Batch, stage: tuple[MatchStep, ...]) -> _Batch:
        alive = np.ones(len(batch), bool)
        for step in stage:
            self.work += len(batch) + _CALL_COST
            values = batch.values[self.place[step.unknown]]
            if step.source:
                values[:] = self._solve_for(step, batch)
            if step.unknown < self.order:
                bits = self.bits.take(values)
                alive &= (batch.used & bits) == 0
                batch.used |= bits
            if step.checks:
                left, right, value = batch.values[self.plan.checks[step.unknown]]
                alive &= (self._look_up(self.table, left, right) == value).all(axis=0)
                self.work += left.size // 4
            for one in self.plan.inequalities.get(step.unknown, ()):
                alive &= self._value(one.left, batch) != self._value(one.right, batch)
            # Copying is slow, so failed matches are dropped only once they are the majority.
            survivors = np.count_nonzero(alive)
            if 2 * survivors < len(batch) or step is stage[-1]:
                batch, alive = batch.take(np.flatnonzero(alive)), np.ones(survivors, bool)
            if not survivors:
                break
        return batch

    def _solve_for(self, step: MatchStep, batch: _Batch) -> Elements:
        assert step.source
        left, right, value = (batch.values[self.place[unknown]] for unknown in step.source)
        if step.unknown == step.source.value:
            return self._look_up(self.table, left, right)
        if step.unknown == step.source.right:
            return self._look_up(self.right_factor, left, value)
        return self._look_up(self.left_factor, right, value)

    def _value(self, word: Word, batch: _Batch) -> Elements:
        """Multiply out a word in each partial match."""
        value = np.full(len(batch), self.identity, np.uint8)
        for label in word:
            value = self._look_up(self.table, value, batch.values[self.place[label]])
        self.work += len(word) * len(batch)
        return value

    def _look_up(self, table: Elements, rows: Elements, columns: Elements) -> Elements:
        return table.take(rows * np.uint16(self.order) + columns)

    def _unused(self, batch: _Batch) -> NDArray[np.bool]:
        unused: NDArray[np.bool] = (batch.used[:, None] & self.bits) == 0
        return unused

    def _by_label(self, batch: _Batch) -> Elements:
        elements = np.empty((self.order, len(batch)), np.uint8)
        labels = [unknown for unknown in self.place if unknown < self.order]
        elements[labels] = batch.values[[self.place[label] for label in labels]]
        spare = np.nonzero(self._unused(batch))[1].reshape(len(batch), -1)
        elements[list(self.plan.unmentioned)] = spare.T
        return elements
