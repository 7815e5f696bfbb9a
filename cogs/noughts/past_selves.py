"""Past selves: snapshots of a shared learner after 0, 10, 100 games and so on, to play against."""

from collections.abc import Collection
from typing import Final

from bot.refusals import Refusal
from bot.screens.screen import Choice, Menu, component_id
from bot.words.text import Text, listing, number, plural, say

LEARNER: Final = "learner"
"""The level of a shared learner as it is today."""

AGES: Final = (0, *(10**power for power in range(1, 8)))
"""An age is a number of games learned from."""


def level_at(age: int) -> str:
    return f"learner-{age}"


def age_of(level: str | None) -> int | None:
    """The age of the past self that a level names, or None for any other level."""
    return next((age for age in AGES if level == level_at(age)), None)


def name_at(age: int) -> Text:
    return plural("The Learner after {count} game", "The Learner after {count} games", age)


def kept_level(age: int, kept: Collection[int]) -> str:
    """The level of the past self of this age. Refuses an age that has no snapshot."""
    ages = [one for one in AGES if one in kept]
    if age not in ages:
        raise Refusal(
            plural(
                "The Learner has no past self of that age. So far you can play only age {ages}.",
                "The Learner has no past self of that age. You can play ages {ages}.",
                len(ages),
                ages=listing(map(number, ages)),
            )
        )
    return level_at(age)


def menu(kind: str, kept: Collection[int]) -> Menu:
    choices = tuple(Choice(name_at(age), str(age)) for age in AGES if age in kept)
    return Menu(component_id(kind, "past"), say("Play a past self"), choices)
