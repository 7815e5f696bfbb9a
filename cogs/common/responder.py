"""One interaction: how it has been answered, and what its token can still do.

Discord wants a first answer within three seconds, and allows only one. The token then edits the
message of that answer, and posts follow-ups, for fifteen minutes.
"""

import asyncio
import logging
import time
from contextlib import suppress
from enum import Enum, auto
from typing import Any, TypeAlias

import discord
from discord import InteractionResponseType as Kind
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.api.outgoing import PRIVATE, Attaching, Outgoing
from bot.outages.reachability import (
    CALL_SECONDS,
    DELIVERY_FAILURES,
    EDITED_TOO_OFTEN,
    UNKNOWN_MESSAGE,
)
from bot.process.requests import Lifecycle
from bot.screens.components import clip
from bot.words.text import Words, resolve
from cogs.common.looks import Interaction, Reader

log = logging.getLogger(__name__)

Json: TypeAlias = dict[str, Any]

PATIENCE_SECONDS = 0.1
"""How long a click waits for its real answer, which saves a call, before it is acknowledged."""
PATIENCE_IN_A_RUSH_SECONDS = 1.5
"""In a rush every answer is slow, and a second call for each click would slow them further."""

_FIRST_ANSWER_SECONDS = 5
_TOKEN_SECONDS = 14.5 * 60
"""Discord allows fifteen minutes. The rest is a margin for slow calls."""
_FOLLOW_UPS = 5
"""All that Discord allows in a place that the bot is not in."""
_ALREADY_ANSWERED = 40060
_ORIGINAL = "@original"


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
    """It keeps none of the interaction but what it needs, since it may live for fifteen minutes."""

    def __init__(self, interaction: Interaction) -> None:
        self.reader, self.channel_id = Reader.of(interaction), interaction.channel_id
        self._bot, self._session = interaction.client, interaction._session
        self._id, self._token = interaction.id, interaction.token
        self._application_id = interaction.application_id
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
        self._follow_ups_left = _FOLLOW_UPS
        self._answering = asyncio.Lock()
        self._promise: asyncio.Future[None] | None = None

    @classmethod
    def of(cls, interaction: Interaction) -> "Responder":
        if "responder" not in interaction.extras:
            interaction.extras["responder"] = cls(interaction)
        responder: Responder = interaction.extras["responder"]
        return responder

    @property
    def works(self) -> bool:
        age = self._bot.clock() - self._arrived_at
        return self.answer not in (Answer.LOST, Answer.FORM) and age < _TOKEN_SECONDS

    @property
    def can_follow_up(self) -> bool:
        """Whether it can post a follow-up, and still have one left to tell its person something."""
        return self.works and self.answer is not Answer.THINKING and self._follow_ups_left > 1

    async def defer(self, *, private: bool) -> None:
        """Promise a new message, unless something has been answered already."""
        self.meant_private = private
        flags = {"flags": PRIVATE} if private else None
        await self._answer(Kind.deferred_channel_message, flags, Answer.THINKING, private)

    async def acknowledge(self) -> None:
        """Accept a click, or promise a private reply to a command. Failing to is not an error."""
        try:
            if self.clicked_id is None:
                await self.defer(private=True)
            else:
                await self._answer(
                    Kind.deferred_message_update, None, Answer.ON_CLICKED, self.private
                )
        except DELIVERY_FAILURES as error:
            log.warning("An interaction could not be acknowledged: %r", error)
        self._keep_promise()

    def acknowledge_soon(self) -> None:
        """Acknowledge in the background, unless there is a real answer first."""
        if self.answer is Answer.DUE and self._promise is None:
            bot = self._bot
            patience = PATIENCE_IN_A_RUSH_SECONDS if bot.admission.in_a_rush else PATIENCE_SECONDS
            timer = asyncio.get_running_loop().call_later(
                patience, lambda: bot.messages.background.start(self.acknowledge())
            )
            self._promise = bot.requests.pending_reply()
            self._promise.add_done_callback(lambda _: timer.cancel())

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self._answer(Kind.modal, form.to_dict(), Answer.FORM, True)

    async def send(self, message: Outgoing, *, private: bool) -> None:
        """Show a new message. After `defer`, each call rewrites that same message."""
        if await self._send_at_once(message, private):
            return
        if self.answer is Answer.ON_CLICKED:
            await self.follow_up(message, private=private)
        else:
            await self.edit(message)

    async def edit(self, message: Outgoing) -> int:
        """Rewrite the token's message, or the clicked one if nothing is answered. Gives its id."""
        if self.clicked_id is None:
            await self.acknowledge()
        elif await self._answer(Kind.message_update, message, Answer.ON_CLICKED, self.private):
            return self.clicked_id
        message_id = await self.edit_follow_up(_ORIGINAL, message)
        if self.answer is Answer.THINKING:
            self.answer = Answer.SENT
        return message_id

    async def delete(self) -> None:
        await self.acknowledge()
        await self.delete_follow_up(_ORIGINAL)

    async def follow_up(self, message: Outgoing, *, private: bool) -> tuple[int, bool]:
        """Gives the new message's id, and whether it is private, as Discord may have made it."""
        await self.acknowledge()
        self._follow_ups_left -= 1
        self._expect_post(private)
        message = message.flagged(PRIVATE) if private else message
        query = {"wait": 1, "with_components": 1}
        sent = await self._call(self._webhook("POST"), message.body, message, query)
        return int(sent["id"]), bool(sent.get("flags", 0) & PRIVATE)

    async def edit_follow_up(self, message_id: int | str, message: Outgoing) -> int:
        route = self._webhook("PATCH", f"/messages/{message_id}")
        return int((await self._call(route, message.body, message))["id"])

    async def delete_follow_up(self, message_id: int | str) -> None:
        await self._call(self._webhook("DELETE", f"/messages/{message_id}"))

    async def tell(self, words: Words) -> None:
        """Say something to this person alone, whatever has been answered so far."""
        message = Outgoing({"content": clip(resolve(words, self.reader.look.language), 2000)})
        if await self._send_at_once(message, private=True):
            return
        if await self.make_way_for_private():
            await self.edit(message)
        else:
            await self.follow_up(message, private=True)

    async def make_way_for_private(self) -> bool:
        """Whether a private "thinking…" is waiting to be filled. A public one is taken away."""
        if self.answer is not Answer.THINKING:
            return False
        if not self.private:
            self.answer = Answer.SENT
            # While it is empty, a follow-up would fill it and be as public as it is.
            with suppress(discord.NotFound):
                await self.edit(Outgoing({"content": "…"}))
                await self.delete()
        return self.private

    async def _send_at_once(self, message: Outgoing, private: bool) -> bool:
        message = message.flagged(PRIVATE) if private else message
        return await self._answer(Kind.channel_message, message, Answer.SENT, private)

    async def _answer(
        self, kind: Kind, data: Outgoing | Json | None, answer: Answer, private: bool
    ) -> bool:
        """Make the first answer. False if there has been one."""
        async with self._answering:
            if self.answer is not Answer.DUE:
                return False
            # Discord makes a visitor's replies private where outside apps are not allowed, and
            # only its receipt tells us so.
            query = None if private or answer is Answer.ON_CLICKED else {"with_response": 1}
            if query:
                self._expect_post(private)
            path = "/interactions/{webhook_id}/{webhook_token}/callback"
            route = Route("POST", path, webhook_id=self._id, webhook_token=self._token)
            message, data = (data, data.body) if isinstance(data, Outgoing) else (None, data)
            body = {"type": kind.value, "data": data} if data else {"type": kind.value}
            try:
                receipt = await self._call(route, body, message, query, _FIRST_ANSWER_SECONDS)
            except DELIVERY_FAILURES as error:
                if not _only_the_content_was_refused(error):
                    self.answer = Answer.LOST
                    self._keep_promise()
                raise
            forced = query and receipt["interaction"].get("response_message_ephemeral")
            self.answer, self.private = answer, private or bool(forced)
        self._keep_promise()
        self._bot.metrics.acknowledged.observe(time.perf_counter() - self._stopwatch)
        return True

    def _expect_post(self, private: bool) -> None:
        if not private and self.channel_id:
            self._bot.messages.chat.expect_post(self.channel_id)

    def _keep_promise(self) -> None:
        if self._promise and not self._promise.done():
            self._promise.set_result(None)

    def _webhook(self, method: str, rest: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        return Route(method, path, webhook_id=self._application_id, webhook_token=self._token)

    async def _call(
        self,
        route: Route,
        body: Json | None = None,
        message: Outgoing | None = None,
        query: dict[str, int] | None = None,
        seconds: float = CALL_SECONDS,
    ) -> Any:
        if self.answer is Answer.LOST:
            raise ConnectionError("the interaction's first answer did not reach Discord")
        if self._bot.requests.lifecycle is Lifecycle.CLOSED:
            raise ConnectionError("the bot has closed")
        session: Any = self._session
        files = None
        if message and message.files:
            session, files = Attaching(session, message.files), message.uploads
        send = async_context.get().request
        async with asyncio.timeout(seconds):
            return await send(route, session, payload=body, files=files, params=query)


def _only_the_content_was_refused(error: Exception) -> bool:
    """Whether another first answer could still be given."""
    status, code = getattr(error, "status", None), getattr(error, "code", None)
    if code in (EDITED_TOO_OFTEN, UNKNOWN_MESSAGE):
        return True
    return status in (400, 403, 413) and code != _ALREADY_ANSWERED
