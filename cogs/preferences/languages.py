"""The menu of languages that `/me` and `/settings` share."""

from bot.screens.screen import CHOICES_IN_A_MENU, Choice, Menu
from bot.words.languages import spoken
from bot.words.text import Text, say
from cogs.common.replies import Interaction, chosen_value

AUTOMATIC = "auto"


def language_menu(menu_id: str, code: str | None, automatic: Text) -> Menu:
    """`automatic` says what happens when no language is chosen."""
    choices = [Choice(automatic, AUTOMATIC, chosen=code not in spoken())]
    choices += [Choice(one.name, one.code, chosen=one.code == code) for one in spoken().values()]
    return Menu(menu_id, say("Language"), tuple(choices[:CHOICES_IN_A_MENU]))


def chosen_language(interaction: Interaction) -> str | None:
    code = chosen_value(interaction, {AUTOMATIC, *spoken()})
    return None if code == AUTOMATIC else code
