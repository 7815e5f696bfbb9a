"""Screens: what a message should show, as plain values that can be compared and tested.

`render.py` turns one into a Components V2 message.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from bot.words.text import Words

BUTTONS_IN_A_ROW = 5
CHOICES_IN_A_MENU = 25


class Accent(IntEnum):
    """The stripe down a message's side."""

    PLAY = 0x2FA56B
    WAIT = 0x5865F2
    WIN = 0xFFC94A
    OVER = 0x80848E
    WRONG = 0xD1342F


class ButtonStyle(IntEnum):
    """The same as discord.py's, so that a screen can be built without importing discord.py."""

    primary = 1
    secondary = 2
    success = 3
    danger = 4
    link = 5


@dataclass(frozen=True, slots=True)
class Button:
    label: Words | None
    id: str
    """Or, for a button that is a link, its address."""
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Beside:
    """Words with a button at their right."""

    words: Words
    button: Button


@dataclass(frozen=True, slots=True)
class Choice:
    label: Words
    value: str
    description: Words | None = None
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    id: str
    placeholder: Words
    choices: tuple[Choice, ...]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class ChannelMenu:
    id: str
    placeholder: Words
    chosen: tuple[int, ...]
    to_post_in: bool = False
    """Whether it asks for exactly one text channel."""


@dataclass(frozen=True, slots=True)
class RoleMenu:
    id: str
    placeholder: Words
    chosen: int | None


@dataclass(frozen=True, slots=True)
class PeopleMenu:
    id: str
    placeholder: Words
    most: int = 10


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture that is drawn only when it is sent, and never on the event loop."""

    draw: Callable[..., bytes]
    arguments: tuple[Hashable, ...]
    alt: Words
    instead: Words = ""
    """The Markdown shown in its place where pictures are off."""
    chart: bool = False
    """Whether `draw` uses Matplotlib, and so runs in the chart worker's process."""
    description: Words = ""
    """The Markdown read out in the text view, if `instead` is a diagram that would not do."""
    caption: Words = ""
    """Shown under the picture, and only with it: a key to its marks."""
    takes_language: bool = False
    """Whether `draw` takes the reader's language after its arguments."""


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Divider:
    pass


Block = (
    Words | Row | Beside | Menu | ChannelMenu | RoleMenu | PeopleMenu | Picture | Download | Divider
)


@dataclass(frozen=True, slots=True)
class Screen:
    blocks: tuple[Block, ...]
    accent: Accent


def screen(*blocks: Block | None, accent: Accent = Accent.PLAY) -> Screen:
    """A screen of these blocks, leaving out any that is None or empty."""
    return Screen(tuple(block for block in blocks if block), accent)


def row(*buttons: Button | None) -> Row | None:
    present = tuple(button for button in buttons if button)
    return Row(present) if present else None


def rows(buttons: Sequence[Button], widest: int = BUTTONS_IN_A_ROW) -> list[Row]:
    """As few rows as will hold the buttons, filled evenly."""
    count = -(-len(buttons) // widest)
    edges = [-(-len(buttons) * index // count) for index in range(count + 1)] if count else []
    return [Row(tuple(buttons[start:end])) for start, end in pairwise(edges)]


def component_id(*parts: object) -> str:
    """The id of a button or menu: the cog's prefix, the action and its arguments."""
    return ":".join(map(str, parts))


def progress_bar(share: float) -> str:
    filled = round(10 * share)
    return "▰" * filled + "▱" * (10 - filled)
