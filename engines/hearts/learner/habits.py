"""What the learner knows of one person, and the counts behind its findings."""

import json
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Final, NamedTuple, Self

from engines.hearts.options import Rules

FEWEST_CHANCES: Final = 10
"""A habit is reported only once there have been this many chances to show it."""

PREDICTABLE: Final = 0.85
"""A habit is worth a remark if the person shows it at least this often."""


class Habit(StrEnum):
    PASSES_QUEEN = auto()
    """Dealt Q♠, passes it."""
    DROPS_QUEEN = auto()
    """Able to discard Q♠, does."""
    DUCKS = auto()
    """Able to play over or under the winning card, plays under."""
    GOES_FOR_MOON = auto()
    """Alone in having penalty cards, plays to win a trick with more, and could have ducked."""
    STOPS_MOON = auto()
    """Overtakes a rival who is on a moon run, in a trick with points, and could have ducked."""


class Finding(NamedTuple):
    habit: Habit
    times: int
    chances: int


@dataclass(frozen=True)
class HabitCounts:
    """By a `Habit`'s name: how often it was shown, and how often it could have been."""

    times: Counter[str] = field(default_factory=Counter)
    chances: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "HabitCounts") -> "HabitCounts":
        return HabitCounts(self.times + other.times, self.chances + other.chances)

    def findings(self) -> list[Finding]:
        every = (Finding(habit, self.times[habit], self.chances[habit]) for habit in Habit)
        return [finding for finding in every if finding.chances >= FEWEST_CHANCES]


@dataclass(frozen=True)
class Habits:
    """One person's. `Habits()` is a stranger's."""

    tally: HabitCounts = field(default_factory=HabitCounts)
    styles: tuple[float, ...] = ()
    """How many of their recent hands each style of play explains."""
    taught: float = 0.0
    """How many hands they have taught beyond their share, when the memory had `as_of` lessons."""
    as_of: int = 0

    def to_json(self) -> str:
        return json.dumps({**vars(self), "tally": vars(self.tally)})

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        tally = HabitCounts(**{name: Counter(counts) for name, counts in fields["tally"].items()})
        return cls(**fields | {"tally": tally, "styles": tuple(fields["styles"])})


def strangers(rules: Rules) -> dict[int, Habits]:
    """A table at which every seat is a person whom the learner has never met."""
    return dict.fromkeys(rules.seats, Habits())


def remark_on(habits: Habits, hand: HabitCounts) -> Finding | None:
    """A settled habit that a person has just shown again, as it stood before that hand."""
    settled = [
        finding
        for finding in habits.tally.findings()
        if hand.times[finding.habit]
        and finding.times >= PREDICTABLE * finding.chances
        and finding.habit is not Habit.DUCKS  # Nearly everyone ducks in nearly every hand.
    ]
    return min(settled, key=lambda finding: finding.chances, default=None)
