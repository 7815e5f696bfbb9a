"""The buttons by which other screens lead to `/learn` or to a puzzle."""

from bot.screens.screen import Button, ButtonStyle, component_id
from bot.words.text import Words, say


def learn_button(kind: str = "", theme: str = "", label: Words | None = None) -> Button:
    """Opens `/learn` in a new private message: its first page, a game's, or a theme's lesson."""
    return Button(label or say("Learn"), component_id("learn", "start", kind, theme), emoji="🎓")


def solve_button(puzzle_id: int, label: Words) -> Button:
    """Opens a posted puzzle privately, where the person who taps has got to in it."""
    return Button(label, component_id("puzzle", "open", puzzle_id), ButtonStyle.primary)
