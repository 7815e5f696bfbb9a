"""Suggesting values for a command's option, and reading what was typed there instead."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

from discord import app_commands

from bot.screens.components import clip
from bot.screens.screen import CHOICES_IN_A_MENU
from bot.words.text import Words, english, resolve
from cogs.common.looks import Interaction, own_language

Suggestions: TypeAlias = list[app_commands.Choice[str]]


def suggestions(interaction: Interaction, offered: Iterable[tuple[Words, str]]) -> Suggestions:
    """Make suggestions from pairs of a label and a value, clipped to Discord's limits."""
    return [
        app_commands.Choice(name=clip(_shown(interaction, label), 100), value=value)
        for label, value in islice(offered, CHOICES_IN_A_MENU)
    ]


def suggest_among(interaction: Interaction, typed: str, labels: Mapping[str, Words]) -> Suggestions:
    """Suggest each value that contains what has been typed so far, or whose label does."""
    wanted = typed.strip().casefold()
    fitting = (
        (label, value)
        for value, label in labels.items()
        if wanted in value.casefold() or wanted in _searched(interaction, label)
    )
    return suggestions(interaction, fitting)


def means(interaction: Interaction, typed: str, label: Words, number: int) -> bool:
    """Whether `typed` is an item's number, or part of its label. `#1` never means `#12`."""
    wanted = typed.strip().casefold()
    if (bare := wanted.removeprefix("#")).isdigit():
        return bare == str(number)
    whole_number = r"(?!\d)" if wanted[-1:].isdigit() else ""
    return bool(re.search(re.escape(wanted) + whole_number, _searched(interaction, label)))


def is_exact(interaction: Interaction, typed: str, names: Iterable[Words], number: int) -> bool:
    """Whether `typed` gives an item's number, or one of its names in full."""
    wanted = typed.strip().casefold()
    if wanted == str(number) or re.search(rf"#{number}(?!\d)", wanted):
        return True
    return any(wanted in _searched(interaction, name).split("\n") for name in names)


def _shown(interaction: Interaction, label: Words) -> str:
    return resolve(label, own_language(interaction), markdown=False)


def _searched(interaction: Interaction, label: Words) -> str:
    """The text to match: the label in the person's language and, like commands, in English."""
    return f"{_shown(interaction, label)}\n{english(label)}".casefold()
