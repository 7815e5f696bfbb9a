"""Asking before doing what cannot be undone.

The confirming button's id says what was described, so that its handler can ask again if that has
changed in the meantime. The router answers Cancel.
"""

from bot.screens.screen import Accent, Button, ButtonStyle, Screen, component_id, row, screen
from bot.words.text import Words, say


def question(words: Words, label: Words, confirm_id: str) -> Screen:
    buttons = row(
        Button(label, confirm_id, ButtonStyle.danger),
        Button(say("Cancel"), component_id("question", "cancel")),
    )
    return screen(words, buttons, accent=Accent.WRONG)


def is_this_meant(name: Words, label: Words, confirm_id: str) -> Screen:
    """For a command that found its game or tournament by only part of a name."""
    # Translators: {name} is a game's or a tournament's.
    return question(say("Do you mean {name}? This cannot be undone.", name=name), label, confirm_id)
