"""One interaction: how it has been answered, and what its token can still do.

Discord wants a first answer within three seconds, and allows only one. The token then edits the
message of that answer, and posts follow-ups, for fifteen minutes.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import TypeAlias, TypeVar

import discord
from discord import InteractionCallbackResponse

from bot.client import Parlour
from bot.outages.reachability import (
    CALL_SECONDS,
    DELIVERY_FAILURES,
    EDITED_TOO_OFTEN,
    UNKNOWN_MESSAGE,
)
from bot.process.requests import Lifecycle
from bot.screens.render import NO_MENTIONS, Outgoing, Rendered

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction[Parlour]
Result = TypeVar("Result")

PATIENCE_SECONDS = 0.1
"""How long a click waits for its real answer, which saves a call, before it is acknowledged."""

_FIRST_ANSWER_SECONDS = 5
_TOKEN_SECONDS = 14.5 * 60
"""Discord allows fifteen minutes. The rest is a margin for slow calls."""
_FOLLOW_UPS = 5
"""All that Discord allows in a place that the bot is not in."""
_ALREADY_ANSWERED = 40060


class Answer(Enum):
    DUE = auto()
    THINKING = auto()
    """People see "thinking…" where the token's message will be."""
    SENT = auto()
    """The token's message is a new one."""
    ON_CLICKED = auto()
    """The token's message is the one that was clicked."""
    FORM = auto()
    LOST = auto()
    """The first answer did not get through, so the token is of no use."""


class Responder:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.answer = Answer.DUE
        clicked = interaction.message
        self.clicked_id = clicked.id if clicked else None
        self.private = clicked is not None and clicked.flags.ephemeral
        """Whether the token's message is for this person alone."""
        self.meant_private = False
        """Whether a private reply was promised, even if the click had been accepted by then."""
        # By our own clock, since the time in the interaction's id is Discord's and may not agree.
        self._arrived_at = interaction.client.clock()
        self._stopwatch = time.perf_counter()
        self.follow_ups_left = _FOLLOW_UPS
        self._answering = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._acknowledging: asyncio.Task[None] | None = None
        """Held only because the event loop would let an unreferenced task be collected."""
        self._promise: asyncio.Future[None] | None = None

    @classmethod
    def of(cls, interaction: Interaction) -> "Responder":
        if "responder" not in interaction.extras:
            interaction.extras["responder"] = cls(interaction)
        responder: Responder = interaction.extras["responder"]
        return responder

    @property
    def works(self) -> bool:
        age = self.interaction.client.clock() - self._arrived_at
        return self.answer not in (Answer.LOST, Answer.FORM) and age < _TOKEN_SECONDS

    @property
    def can_follow_up(self) -> bool:
        """Whether it can post a follow-up, and still have one left to tell its person something."""
        return self.works and self.answer is not Answer.THINKING and self.follow_ups_left > 1

    async def defer(self, *, private: bool) -> None:
        """Promise a new message, unless something has been answered already."""
        response, self.meant_private = self.interaction.response, private
        await self._answer(
            lambda: response.defer(thinking=True, ephemeral=private), Answer.THINKING, private
        )

    async def acknowledge(self) -> None:
        """Accept a click, or promise a private reply to a command. Failing to is not an error."""
        try:
            if self.clicked_id is None:
                await self.defer(private=True)
            else:
                await self._answer(self.interaction.response.defer, Answer.ON_CLICKED, self.private)
        except DELIVERY_FAILURES as error:
            log.warning("An interaction could not be acknowledged: %r", error)
        self._stop_waiting()

    def acknowledge_soon(self) -> None:
        """Acknowledge in the background, unless there is a real answer first."""

        def begin() -> None:
            self._acknowledging = asyncio.create_task(self.acknowledge())

        if self.answer is Answer.DUE and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, begin)
            self._promise = self.interaction.client.requests.pending_reply()

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self._answer(lambda: self.interaction.response.send_modal(form), Answer.FORM, True)

    async def send(
        self, message: Rendered, *, private: bool, mentions: discord.AllowedMentions = NO_MENTIONS
    ) -> None:
        """Show a new message. After `defer`, each call rewrites that same message."""

        def at_once() -> Awaitable[object]:
            return self.interaction.response.send_message(
                view=message.view, files=message.files, ephemeral=private, allowed_mentions=mentions
            )

        if await self._answer(at_once, Answer.SENT, private):
            return
        if self.answer is Answer.ON_CLICKED:
            await self.follow_up(message, private=private)
        else:
            await self.edit(message)

    async def edit(self, message: Outgoing) -> int:
        """Rewrite the token's message, or the clicked one if nothing is answered. Gives its id."""
        interaction, edit = self.interaction, message.as_edit()
        if self.clicked_id is None:
            await self.acknowledge()
        elif await self._answer(
            lambda: interaction.response.edit_message(**edit), Answer.ON_CLICKED, self.private
        ):
            return self.clicked_id
        edited = await self._call(lambda: interaction.edit_original_response(**edit))
        if self.answer is Answer.THINKING:
            self.answer = Answer.SENT
        return edited.id

    async def delete(self) -> None:
        await self.acknowledge()
        await self._call(self.interaction.delete_original_response)

    async def follow_up(self, message: Outgoing, *, private: bool) -> discord.WebhookMessage:
        await self.acknowledge()
        self.follow_ups_left -= 1
        self._expect_post(private)
        send = self.interaction.followup.send
        sent: discord.WebhookMessage = await self._call(
            lambda: send(**message.as_new(), ephemeral=private, wait=True)
        )
        return sent

    async def edit_follow_up(self, message_id: int, message: Outgoing) -> None:
        edit = self.interaction.followup.edit_message
        await self._call(lambda: edit(message_id, **message.as_edit()))

    async def delete_follow_up(self, message_id: int) -> None:
        await self._call(lambda: self.interaction.followup.delete_message(message_id))

    async def tell(self, text: str) -> None:
        """Say something to this person alone, whatever has been answered so far."""
        interaction = self.interaction
        at_once = interaction.response.send_message
        if await self._answer(lambda: at_once(text, ephemeral=True), Answer.SENT, True):
            return
        if await self.make_way_for_private():
            await self._call(lambda: interaction.edit_original_response(content=text))
            self.answer = Answer.SENT
        else:
            await self._call(lambda: interaction.followup.send(text, ephemeral=True))

    async def make_way_for_private(self) -> bool:
        """Whether a private "thinking…" is waiting to be filled. A public one is taken away."""
        if self.answer is not Answer.THINKING:
            return False
        if not self.private:
            self.answer = Answer.SENT
            # While it is empty, a follow-up would fill it and be as public as it is.
            with suppress(discord.NotFound):
                await self._call(lambda: self.interaction.edit_original_response(content="…"))
                await self.delete()
        return self.private

    async def _answer(
        self, call: Callable[[], Awaitable[object]], answer: Answer, private: bool
    ) -> bool:
        """Make the first answer. False if there has been one."""
        async with self._answering:
            if self.answer is not Answer.DUE:
                return False
            if answer in (Answer.THINKING, Answer.SENT):
                self._expect_post(private)
            try:
                answered = await self._call(call, _FIRST_ANSWER_SECONDS)
            except DELIVERY_FAILURES as error:
                if not _only_the_content_was_refused(error):
                    self.answer = Answer.LOST
                    self._stop_waiting()
                raise
            # Discord makes a visitor's replies private where outside apps are not allowed.
            reported = answered if isinstance(answered, InteractionCallbackResponse) else None
            forced = answer is not Answer.ON_CLICKED and reported and reported.is_ephemeral()
            self.answer, self.private = answer, private or bool(forced)
        self._stop_waiting()
        waited = time.perf_counter() - self._stopwatch
        self.interaction.client.metrics.acknowledged.observe(waited)
        return True

    def _expect_post(self, private: bool) -> None:
        if not private and self.interaction.channel_id:
            self.interaction.client.messages.chat.expect_post(self.interaction.channel_id)

    def _stop_waiting(self) -> None:
        if self._timer and self._promise and not self._promise.done():
            self._timer.cancel()
            self._promise.set_result(None)

    async def _call(
        self, call: Callable[[], Awaitable[Result]], seconds: float = CALL_SECONDS
    ) -> Result:
        if self.answer is Answer.LOST:
            raise ConnectionError("the interaction's first answer did not reach Discord")
        if self.interaction.client.requests.lifecycle is Lifecycle.CLOSED:
            raise ConnectionError("the bot has closed")
        async with asyncio.timeout(seconds):
            return await call()


def _only_the_content_was_refused(error: Exception) -> bool:
    """Whether another first answer could still be given."""
    status, code = getattr(error, "status", None), getattr(error, "code", None)
    if code in (EDITED_TOO_OFTEN, UNKNOWN_MESSAGE):
        return True
    return status in (400, 403, 413) and code != _ALREADY_ANSWERED
