"""Turns a screen into a message for one audience, with its pictures drawn or replaced by text."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
from cachetools import LRUCache

from bot.refusals import Busy
from bot.screens.components import Builder, ComponentsView
from bot.screens.screen import Download, Picture, Screen
from bot.tasks import KeyedLocks
from bot.words.languages import ENGLISH, Language
from bot.words.text import say
from bot.workers import Workers

log = logging.getLogger(__name__)

_FILES_FORBIDDEN = (400001, 50013)
"""Discord's codes for a server whose uploads are limited, and for a missing permission."""
_NO_FILES = say("Discord will not take files from me here just now.")
_drawn: LRUCache[Hashable, bytes] = LRUCache(128)
_drawing = KeyedLocks[Hashable]()

NO_MENTIONS = discord.AllowedMentions.none()
"""Pass this in every call: Discord does not remember it, and discord.py omits it in some edits."""

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Look:
    """How an audience is shown a screen."""

    language: Language = ENGLISH
    pictures: bool = True
    text_view: bool = False
    """Whether to describe boards in sentences, for a screen reader."""


@dataclass(frozen=True, slots=True)
class Rendered:
    view: ComponentsView
    files: list[discord.File]
    screen: Screen

    def as_new(self) -> dict[str, Any]:
        """The arguments of any of discord.py's methods that send a message."""
        return {"view": self.view, "files": self.files, "allowed_mentions": NO_MENTIONS}

    def as_edit(self) -> dict[str, Any]:
        return {"view": self.view, "attachments": self.files, "allowed_mentions": NO_MENTIONS}


@dataclass(frozen=True, slots=True)
class PlainText:
    """A message of the older kind, whose text is shown in the notifications that it sends."""

    text: str
    mentions: discord.AllowedMentions
    buttons: tuple[tuple[str, str], ...] = ()
    """Each one's label and id."""

    def as_new(self) -> dict[str, Any]:
        message: dict[str, Any] = {"content": self.text, "allowed_mentions": self.mentions}
        if self.buttons:
            view = message["view"] = discord.ui.View()
            for label, button_id in self.buttons:
                view.add_item(discord.ui.Button(label=label, custom_id=button_id))
            view.stop()  # discord.py keeps every running view for ever.
        return message

    as_edit = as_new


Outgoing = Rendered | PlainText


async def deliver(
    screen: Screen, workers: Workers, look: Look, send: Callable[[Rendered], Awaitable[Result]]
) -> Result:
    """Render a screen and send it.

    If Discord refuses it, it is resent with text for its pictures, and then without its downloads.
    """
    message = await render(screen, workers, look)
    try:
        return await send(message)
    except discord.HTTPException as error:
        # A 400 need not say which part was at fault, so any may be about a file.
        if not (message.files and (error.status in (400, 413) or error.code in _FILES_FORBIDDEN)):
            raise
        log.info("A message with files was refused, and goes again with fewer: %r", error)
    downloads = sum(isinstance(block, Download) for block in screen.blocks)
    if len(message.files) == downloads:
        screen = _without_downloads(screen)
    return await deliver(screen, workers, replace(look, pictures=False), send)


def _without_downloads(screen: Screen) -> Screen:
    blocks = [block for block in screen.blocks if not isinstance(block, Download)]
    return replace(screen, blocks=(*blocks, _NO_FILES))


async def render(screen: Screen, workers: Workers, look: Look) -> Rendered:
    builder = Builder(look.language)
    for block in screen.blocks:
        if not isinstance(block, Picture):
            builder.add(block)
        elif look.text_view:
            builder.add(block.description or block.instead or block.alt)
        elif look.pictures and (image := await _draw(_in_language(block, look), workers)):
            builder.add_picture(image, block.alt)
            if block.caption:
                builder.add(block.caption)
        elif block.instead:
            builder.add(block.instead)
    return Rendered(builder.layout(screen.accent), builder.files, screen)


def _in_language(picture: Picture, look: Look) -> Picture:
    arguments = (*picture.arguments, look.language) if picture.takes_language else picture.arguments
    return replace(picture, arguments=arguments)


async def _draw(picture: Picture, workers: Workers) -> bytes | None:
    """The picture as a PNG, or None if it cannot be drawn just now."""
    key = (picture.draw, picture.arguments)
    lane = workers.chart if picture.chart else workers.quick
    async with _drawing[key]:  # Several people often need the same picture at once.
        try:
            if key not in _drawn:
                _drawn[key] = await lane.run(picture.draw, *picture.arguments)
        except Busy:
            return None
        except Exception:
            log.exception("A picture could not be drawn, so its text is shown")
            return None
        return _drawn[key]
