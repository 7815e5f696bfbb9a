"""All that the learner has learned from everyone, and how one more hand changes it.

A memory is immutable and holds no ids. The caller keeps each person's `Habits`, by whatever id it
likes, and passes them in by seat.
"""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, Final, NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from engines.hearts.fast.position import PERSON
from engines.hearts.learner.habits import HabitCounts, Habits
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.learner.model import PeopleModel
from engines.hearts.learner.records import RECORD, record_of, table_kind
from engines.hearts.options import Rules
from engines.hearts.rivals import ASSUMED_STYLES, Rivals

FORMAT: Final = 1
"""Raise this when the network's features or `RECORD` change."""

BATCH: Final = 50
"""After this many hands a new model is trained on all the earlier ones, and tested on these."""

KEPT_HANDS: Final = 4500
"""The latest hands are kept to train on. With the network, they come to just under 2 MB."""

CURVE_POINTS: Final = 200

FREE_HANDS: Final = 100
EARNED_BY_OTHERS: Final = 0.5
"""After `FREE_HANDS`, a person may teach one hand for every two that others teach."""

OWN_RECENT_HANDS: Final = 40
STRANGER_HANDS: Final = 5
"""In guessing a person's style, what is known of everyone weighs as this many of their hands."""

HEDGE: Final = 0.3
"""The chance that a table of strangers is all as `expert` assumes, whatever others have taught."""


class NotAMemory(ValueError):
    """The bytes are damaged, or are not a memory that this release can read."""


class CurvePoint(NamedTuple):
    """The chance given to the card that a person chose, as a geometric mean over unseen hands."""

    hands: int
    chance: float
    chance_at_first: float


@dataclass(frozen=True, eq=False)
class HeartsMemory:
    hands: int = 0
    lessons: int = 0
    """A hand is one lesson for each person who taught in it."""
    model: PeopleModel = field(default_factory=PeopleModel)
    records: NDArray[Any] = field(default_factory=lambda: np.zeros(0, RECORD))
    tests: NDArray[Any] = field(default_factory=lambda: np.zeros((0, 4)))
    """A row for each run of hands: their number, their choices, and two log-likelihoods."""
    tally: HabitCounts = field(default_factory=HabitCounts)

    def rivals(self, rules: Rules, people: Mapping[int, Habits]) -> Rivals:
        """What a search should believe of a table with these `people`, by seat, and else bots."""
        usual = self.model.rivals(table_kind(rules))
        priors = np.tile(ASSUMED_STYLES, (rules.players, 1))
        for seat, habits in people.items():
            weights = STRANGER_HANDS * usual.model.priors[seat] + (habits.styles or 0)
            priors[seat] = weights / weights.sum() if habits.styles else usual.model.priors[seat]
        known = max((sum(habits.styles) for habits in people.values()), default=0)
        hedge = HEDGE * STRANGER_HANDS / (STRANGER_HANDS + known)
        return usual.seated(priors, hedge if priors[:, PERSON:].any() else 0.0)

    def learn(
        self, lesson: HeartsLesson, people: Mapping[int, Habits]
    ) -> tuple[Self, dict[int, Habits]]:
        """The memory after a hand, and the new habits of the `people` who sat in it, by seat."""
        styles = self.model.styles_in(record_of(lesson, set(people)))[0]
        after, teachers, tally = {}, set(), self.tally
        for seat, habits in people.items():
            shown, taught, as_of = lesson.tally(seat), self._taught(habits), self.lessons
            if styles[seat].any() and taught < FREE_HANDS:
                teachers.add(seat)
                tally, taught, as_of = tally + shown, taught + 1, as_of + 1
            recent = np.multiply(habits.styles or 0, 1 - 1 / OWN_RECENT_HANDS) + styles[seat]
            after[seat] = Habits(habits.tally + shown, tuple(recent.tolist()), taught, as_of)
        if not teachers:
            return self, after
        # Joining the bytes is many times quicker than joining field by field.
        kept = self.records[1 - KEPT_HANDS :].tobytes() + record_of(lesson, teachers).tobytes()
        memory = replace(
            self,
            hands=self.hands + 1,
            lessons=self.lessons + len(teachers),
            records=np.frombuffer(kept, RECORD),
            tally=tally,
        )
        return memory if memory.hands % BATCH else memory._studied(), after

    def curve(self) -> list[CurvePoint]:
        hands, chances = self.tests[:, 0].cumsum(), np.exp(self.tests[:, 2:] / self.tests[:, 1:2])
        return [CurvePoint(int(n), *pair) for n, pair in zip(hands, chances.tolist(), strict=True)]

    def to_bytes(self) -> bytes:
        facts = [FORMAT, self.hands, self.lessons, self.tally.times, self.tally.chances]
        arrays = self.model.weights, self.model.counts, self.records, self.tests
        np.savez(file := BytesIO(), json.dumps(facts), *arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            facts, weights, counts, records, tests = np.lib.npyio.NpzFile(BytesIO(data)).values()
            version, hands, lessons, times, chances = json.loads(str(facts))
        except (BadZipFile, ValueError, TypeError, OSError, EOFError, RuntimeError) as error:
            raise NotAMemory from error
        if version != FORMAT:
            raise NotAMemory
        tally = HabitCounts(Counter(times), Counter(chances))
        return cls(hands, lessons, PeopleModel(weights, counts), records, tests, tally)

    def _taught(self, habits: Habits) -> float:
        return max(habits.taught - EARNED_BY_OTHERS * max(self.lessons - habits.as_of, 0), 0)

    def _studied(self) -> Self:
        """Train a new model, and keep it only if it better predicts hands that neither has seen."""
        earlier, unseen, model = self.records[:-BATCH], self.records[-BATCH:], self.model
        score, choices = model.score(unseen)
        tests = np.vstack([self.tests, (BATCH, choices, score, PeopleModel().score(unseen)[0])])
        if len(tests) == CURVE_POINTS:
            tests = tests[::2] + tests[1::2]
        if len(earlier):
            candidate = model.trained(earlier, BATCH, np.random.default_rng(self.hands))
            if candidate.score(unseen)[0] > score:
                model = candidate
        return replace(self, model=model, tests=tests)
