"""Screens that ask for confirmation before something that cannot be undone.

The confirm button's id should record the state that the question described, so that its handler
can ask again if that state has changed. The router handles the Cancel button.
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
    """The question for a command that matched only part of a game's or tournament's name."""
    # Translators: {name} is a game's or a tournament's.
    return question(say("Do you mean {name}? This cannot be undone.", name=name), label, confirm_id)
