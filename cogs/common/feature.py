"""The base of every cog, and the error handling that gives every command and click an answer."""

import logging
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

from discord.ext import commands

from bot.client import Parlour
from bot.outages.reachability import DELIVERY_FAILURES
from bot.process.requests import Lifecycle
from bot.refusals import Busy, Refusal, Restarting, UnknownComponent
from bot.words.text import Words, say
from bot.workers import on_behalf_of
from cogs.common.looks import Interaction
from cogs.common.replies import tell
from cogs.common.responder import Responder
from storage.errors import CannotSave

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Cog = TypeVar("Cog", bound="Feature")
Handler = TypeVar("Handler", bound=Callable[..., Coroutine[Any, Any, None]])

_OUR_MISTAKE, _FORBIDDEN = 400, 403


class Feature(commands.Cog):
    prefix: ClassVar[str] = ""
    """The first part of the ids of this cog's components."""
    helpers: Sequence[object] = ()
    """Other objects whose `on_click` methods answer ids with that prefix."""

    def __init__(self, bot: Parlour) -> None:
        self.bot = bot

    async def unknown_click(self, interaction: Interaction, arguments: Sequence[str]) -> None:
        """Answer a click whose id has this cog's prefix but fits none of its handlers."""
        raise UnknownComponent


def on_click(*actions: str) -> Callable[[Handler], Handler]:
    """Make a method answer the button, menu or form whose id is `prefix:action:arguments…`.

    It is called with the interaction and the arguments, each an `int` or a `str` as annotated.
    """

    def mark(handler: Handler) -> Handler:
        handler.actions = actions  # type: ignore[attr-defined]
        return handler

    return mark


def makes_a_move(handler: Handler) -> Handler:
    """Mark a handler that a player needs in order to move. In a rush it is turned away last."""
    handler.is_move = True  # type: ignore[attr-defined]
    return handler


def answered(
    command: Callable[Concatenate[Cog, Interaction, Arguments], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[Cog, Interaction, Arguments], Coroutine[Any, Any, None]]:
    """Give a slash command the handling of refusals and errors that the router gives clicks."""

    @wraps(command)
    async def guarded(
        cog: Cog, interaction: Interaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        async with answering(interaction):
            admit(interaction.client, command)
            await command(cog, interaction, *args, **kwargs)

    return guarded


def admit(bot: Parlour, handler: object = None) -> None:
    """Refuse a request if the bot is closing, or is too busy for its kind of handler."""
    if bot.requests.lifecycle is not Lifecycle.RUNNING:
        raise Restarting
    bot.admission.admit(is_move=hasattr(handler, "is_move"))


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[None]:
    bot = interaction.client
    Responder.of(interaction)  # This starts the count of the interaction token's age.
    with bot.requests.running(), on_behalf_of(interaction.user.id):
        try:
            yield
        except Exception as error:
            await _apologise(interaction, _explain(error, bot))


async def _apologise(interaction: Interaction, words: Words) -> None:
    try:
        await tell(interaction, words)
    except DELIVERY_FAILURES as failure:
        log.warning("Someone could not be told why their request failed: %r", failure)


def _explain(error: Exception, bot: Parlour) -> Words:
    if isinstance(error, Busy):
        bot.metrics.turned_away.inc()
    if isinstance(error, Refusal):
        return error.words
    reference = secrets.token_hex(3)
    if isinstance(error, CannotSave):
        bot.outages.disk_failed = True
        log.error("Reference %s: %s", reference, error)
        return say(
            "That could not be saved, so nothing has changed and the clocks are stopped. Try "
            "again later, or give the bot's host the reference `{reference}`.",
            reference=reference,
        )
    if isinstance(error, DELIVERY_FAILURES) and getattr(error, "status", None) != _OUR_MISTAKE:
        log.warning("Reference %s: Discord did not take an answer: %r", reference, error)
    else:
        log.error("Reference %s", reference, exc_info=error)
    if getattr(error, "status", None) in (_OUR_MISTAKE, _FORBIDDEN):
        return say(
            "Discord refused my answer. Your games are safe. Ask a moderator to check my "
            "permissions and AutoMod here, or give the bot's host the reference `{reference}`.",
            reference=reference,
        )
    return say(
        "Something went wrong on our side. Your games are safe: try again, and if it keeps "
        "happening give the bot's host the reference `{reference}`.",
        reference=reference,
    )
