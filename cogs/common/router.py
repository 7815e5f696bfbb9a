"""Sending each click to the method that its component's id names.

An id holds all that its handler needs, so nothing is kept in memory for a message, and every
button works after a restart. An id that fits no method, as after an upgrade, goes to its cog's
`unknown_click`.
"""

import inspect
from collections.abc import Callable, Coroutine
from functools import cache
from types import MethodType
from typing import Any

import discord
from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal, UnknownComponent
from bot.screens.components import TWIN_MARK
from bot.screens.screen import Accent, screen
from bot.words.text import say
from cogs.common.feature import Feature, admit, answering, on_click
from cogs.common.replies import Interaction, read_number, update

Route = Callable[..., Coroutine[Any, Any, None]]

AGREED = "agreed"
"""The key in `interaction.extras` for the checksum of the question that was just accepted."""


@cache
def _routes(owner: type) -> dict[str, tuple[Route, list[type]]]:
    """By action, each handler and the types of its arguments."""
    return {
        action: (
            method,
            [one.annotation for one in inspect.signature(method).parameters.values()][2:],
        )
        for _, method in inspect.getmembers(owner, inspect.isfunction)
        for action in getattr(method, "actions", ())
    }


def _read(texts: list[str], kinds: list[type]) -> list[object] | None:
    """Convert an id's parts to a handler's arguments. None if their number or type is wrong."""
    if len(texts) != len(kinds):
        return None
    try:
        return [read_number(one) if kinds[at] is int else one for at, one in enumerate(texts)]
    except UnknownComponent:
        return None


def _handler_of(bot: Parlour, component_id: str) -> tuple[Route, list[object]]:
    """The method that answers an id, and its arguments after the interaction."""
    prefix, _, rest = component_id.rstrip(TWIN_MARK).partition(":")
    action, *texts = rest.split(":")
    cogs = bot.cogs.values()
    cog = next((one for one in cogs if isinstance(one, Feature) and one.prefix == prefix), None)
    if cog is None:
        raise UnknownComponent
    for owner in (cog, *cog.helpers):
        owner_type: type = type(owner)
        handler, kinds = _routes(owner_type).get(action, (None, []))
        if handler and (arguments := _read(texts, kinds)) is not None:
            return MethodType(handler, owner), arguments
    return cog.unknown_click, [texts]


async def route(interaction: Interaction, component_id: str) -> None:
    handler, arguments = _handler_of(interaction.client, component_id)
    await handler(interaction, *arguments)


class Router(Feature):
    prefix = "question"

    async def cog_load(self) -> None:
        self.bot.tree.error(self._command_failed)

    @Feature.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            async with answering(interaction):
                handler, arguments = _handler_of(self.bot, interaction.custom_id or "")
                admit(self.bot, handler)
                await handler(interaction, *arguments)

    @on_click("cancel")
    async def _cancel(self, interaction: Interaction) -> None:
        await update(interaction, screen(say("Nothing has changed."), accent=Accent.OVER))

    @on_click("agree")
    async def _agree(self, interaction: Interaction, checksum: int, again: str) -> None:
        """Run the handler that asked a question once more, now that it has its answer."""
        interaction.extras[AGREED] = checksum
        await route(interaction, again.replace("/", ":"))

    async def _command_failed(
        self, interaction: Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Only failures that come before a command's own code get here."""
        async with answering(interaction):
            admit(self.bot)
            outdated = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)
            if isinstance(error, outdated):
                raise Refusal(say("That command has changed. Reload Discord, and try it again."))
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(say("One of those options is not valid here. Pick from the list."))
            raise error
