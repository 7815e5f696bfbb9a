"""Turns a screen into a message for one audience, with its pictures drawn or replaced by text."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar

import discord
from cachetools import LRUCache

from bot.api.outgoing import Outgoing
from bot.refusals import Busy
from bot.screens.components import Builder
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

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Look:
    """How an audience is shown a screen."""

    language: Language = ENGLISH
    pictures: bool = True
    text_view: bool = False
    """Whether to describe boards in sentences, for a screen reader."""


async def deliver(
    screen: Screen, workers: Workers, look: Look, send: Callable[[Outgoing], Awaitable[Result]]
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


async def render(screen: Screen, workers: Workers, look: Look) -> Outgoing:
    builder = Builder(look.language)
    for block in screen.blocks:
        if not isinstance(block, Picture):
            builder.add(block)
        elif look.text_view:
            builder.add(block.description or block.instead or block.alt)
        elif look.pictures and (image := await _draw(block, look.language, workers)):
            builder.add_picture(image, block.alt)
            if block.caption:
                builder.add(block.caption)
        elif block.instead:
            builder.add(block.instead)
    return builder.message(screen)


async def _draw(picture: Picture, language: Language, workers: Workers) -> bytes | None:
    """The picture as a PNG, or None if it cannot be drawn just now."""
    arguments = (*picture.arguments, language) if picture.takes_language else picture.arguments
    key = (picture.draw, arguments)
    lane = workers.chart if picture.chart else workers.quick
    async with _drawing[key]:  # Several people often need the same picture at once.
        try:
            image = _drawn[key] = _drawn.get(key) or await lane.run(picture.draw, *arguments)
        except Busy:
            return None
        except Exception:
            log.exception("A picture could not be drawn, so its text is shown")
            return None
        return image
