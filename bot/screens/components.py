"""Turns a screen's blocks into Discord's components, clipped to Discord's limits.

They are built directly as JSON, since our own router dispatches their clicks.
"""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from discord import ChannelType, ComponentType

from bot.api.outgoing import LAYOUT, Outgoing
from bot.screens.screen import (
    Beside,
    Block,
    Button,
    ButtonStyle,
    ChannelMenu,
    Choice,
    Divider,
    Download,
    Menu,
    PeopleMenu,
    RoleMenu,
    Row,
    Screen,
)
from bot.words.languages import Language
from bot.words.text import Text, Words, resolve

Component: TypeAlias = dict[str, Any]

TEXT_LIMIT = 4000
TWIN_MARK = "~"
"""Appended to a repeated id, since ids in a message must be unique. The router removes it."""

_BARE_SUIT = re.compile("[♠♣♥♦](?![\ufe0e\ufe0f])")
_GAME_CHANNELS = (ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice)


def text_length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways in which Discord may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or text_length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def _fit(text: str, limit: int) -> str:
    # Left to itself, a phone draws ♠ and ♣ as black emoji, which vanish in the dark theme.
    return clip(_BARE_SUIT.sub(lambda suit: f"{suit[0]}\ufe0e", text), limit)


def _component(kind: ComponentType, **fields: object) -> Component:
    return {"type": kind.value, **fields}


def notification(text: str, buttons: Sequence[Button], language: Language) -> Outgoing:
    """A message of the older kind, whose text is shown in the notifications that it sends."""
    builder = Builder(language)
    if buttons:
        builder.add(Row(tuple(buttons)))
    return Outgoing({"content": text, "components": builder.parts})


class Builder:
    def __init__(self, language: Language) -> None:
        self._files: dict[str, bytes] = {}
        self._language = language
        self.parts: list[Component] = []
        self._ids: set[str] = set()
        # Each text needs at least its ellipsis, and a message has at most 40 components.
        self._room = TEXT_LIMIT - 40

    def message(self, screen: Screen) -> Outgoing:
        accent = screen.accent
        box = _component(ComponentType.container, accent_color=accent.value, components=self.parts)
        attached = [{"id": index, "filename": name} for index, name in enumerate(self._files)]
        fields = {"components": [box], "attachments": attached, "flags": LAYOUT}
        return Outgoing(fields, self._files, screen)

    def add_picture(self, image: bytes, alt: Words) -> None:
        media = self._attach(f"picture-{len(self._files) + 1}.png", image)
        item = {"media": media, "description": clip(self._plain(alt), 1024)}
        self.parts.append(_component(ComponentType.media_gallery, items=[item]))

    def add(self, block: Block) -> None:
        match block:
            case Row():
                controls = [self._button(button) for button in block.buttons]
                part = _component(ComponentType.action_row, components=controls)
            case Beside():
                text, button = self._text(resolve(block.words, self._language)), block.button
                part = _component(
                    ComponentType.section, components=[text], accessory=self._button(button)
                )
            case str() | Text():
                part = self._text(resolve(block, self._language))
            case Menu() | ChannelMenu() | RoleMenu() | PeopleMenu():
                part = _component(ComponentType.action_row, components=[self._menu(block)])
            case Download():
                part = _component(ComponentType.file, file=self._attach(block.name, block.content))
            case Divider():
                part = _component(ComponentType.separator)
        self.parts.append(part)

    def _plain(self, words: Words) -> str:
        return resolve(words, self._language, markdown=False)

    def _attach(self, name: str, content: bytes) -> dict[str, str]:
        self._files[name] = content
        return {"url": f"attachment://{name}"}

    def _unique(self, component_id: str) -> str:
        while component_id in self._ids:
            component_id += TWIN_MARK
        self._ids.add(component_id)
        return component_id

    def _text(self, text: str) -> Component:
        text = _fit(text, max(self._room, 1))
        self._room -= text_length(text)
        return _component(ComponentType.text_display, content=text)

    def _button(self, button: Button) -> Component:
        part = _component(ComponentType.button, style=button.style.value, disabled=button.disabled)
        if button.style is ButtonStyle.link:
            part["url"] = button.id
        else:
            part["custom_id"] = self._unique(button.id)
        if button.label:
            part["label"] = _fit(self._plain(button.label), 80)
        if button.emoji:
            part["emoji"] = {"name": button.emoji}
        return part

    def _menu(self, menu: Menu | ChannelMenu | RoleMenu | PeopleMenu) -> Component:
        match menu:
            case Menu():
                options = [self._choice(choice) for choice in menu.choices]
                part = _component(ComponentType.select, options=options)
                least, most = menu.least, menu.most
            case ChannelMenu():
                kinds = [ChannelType.text] if menu.to_post_in else _GAME_CHANNELS
                part = _component(
                    ComponentType.channel_select,
                    channel_types=[kind.value for kind in kinds],
                    default_values=[{"id": str(one), "type": "channel"} for one in menu.chosen],
                )
                least, most = (1, 1) if menu.to_post_in else (0, 25)
            case RoleMenu():
                chosen = [{"id": str(menu.chosen), "type": "role"}] if menu.chosen else []
                part = _component(ComponentType.role_select, default_values=chosen)
                least, most = 0, 1
            case PeopleMenu():
                part = _component(ComponentType.user_select)
                least, most = 1, menu.most
        return part | {
            "custom_id": self._unique(menu.id),
            "placeholder": clip(self._plain(menu.placeholder), 150),
            "min_values": least,
            "max_values": most,
        }

    def _choice(self, choice: Choice) -> Component:
        label = _fit(self._plain(choice.label), 100)
        part = {"label": label, "value": choice.value, "default": choice.chosen}
        if choice.description:
            part["description"] = _fit(self._plain(choice.description), 100)
        return part
