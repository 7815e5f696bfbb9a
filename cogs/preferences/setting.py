"""A setting that is picked from a menu, in `/me`, `/settings` or the lobby's set-up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.screens.screen import CHOICES_IN_A_MENU, Choice, Menu
from bot.words.languages import spoken
from bot.words.text import Text, Words, say
from cogs.common.replies import Interaction, chosen_value, look_up


@dataclass(frozen=True, slots=True)
class Setting:
    title: Words
    labels: Mapping[Any, Words]
    """Each value that it may have, with its label."""
    notes: Mapping[Any, Words] = field(default_factory=dict)

    def menu(self, menu_id: str, now: object) -> Menu:
        choices = [
            Choice(label, str(value), self.notes.get(value), chosen=value == now)
            for value, label in self.labels.items()
        ]
        return Menu(menu_id, self.title, tuple(choices[:CHOICES_IN_A_MENU]))

    def picked(self, interaction: Interaction) -> Any:
        return look_up({str(value): value for value in self.labels}, chosen_value(interaction))


def language_setting(automatic: Text) -> Setting:
    """`automatic` says what happens when no language is chosen."""
    names = {code: language.name for code, language in spoken().items()}
    return Setting(say("Language"), {None: automatic} | names)
