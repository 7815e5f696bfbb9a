"""People's puzzle ratings and puzzles' grades, on one Elo scale.

Someone solves half of the puzzles that are graded at their rating, and three in four of those that
are 191 below it. Each first result moves both figures, by less as each becomes better known.
"""

from collections.abc import Sequence
from math import log10
from typing import Final

NEWCOMER: Final = 1000.0
SUCCESS_WANTED: Final = 0.75
NEAR: Final = 75
"""A puzzle whose grade is this near to the one wanted is as good as any."""
FAR: Final = 250
"""A puzzle that is further than this from the grade wanted is worse than a short wait."""

_NEXT_STEPS: Final = (0, 150, -150)
"""Where the wanted grade may be after the next result or two."""
_READY_AT_EACH: Final = 2


def chance(rating: float, grade: float) -> float:
    return 1 / (1 + 10 ** ((grade - rating) / 400))


def grade_for(rating: float, grades: range) -> float:
    """The grade that suits a rating, among the `grades` that a game has."""
    return _within(grades, rating - 400 * log10(SUCCESS_WANTED / (1 - SUCCESS_WANTED)))


def changes(
    rating: float, rating_results: int, grade: float, grade_results: int, *, solved: bool
) -> tuple[float, float]:
    """What a first result adds to the rating and to the grade. Each had so many results before."""
    surprise = solved - chance(rating, grade)
    rating_step = max(32, 320 / (1 + rating_results / 5))
    # A newcomer's result says more about them than about the puzzle.
    trust = (rating_results + 1) / (rating_results + 6)
    grade_step = trust * max(12, 120 / (1 + grade_results / 6))
    return rating_step * surprise, -grade_step * surprise


def grade_lacking(rating: float, grades: range, unseen: Sequence[float]) -> float | None:
    """A grade that this person may soon need, and that the puzzles they have not seen lack."""
    for step in _NEXT_STEPS:
        wanted = _within(grades, grade_for(rating, grades) + step)
        if sum(abs(grade - wanted) <= NEAR for grade in unseen) < _READY_AT_EACH:
            return wanted
    return None


def _within(grades: range, grade: float) -> float:
    return min(max(grade, grades[0]), grades[-1])
