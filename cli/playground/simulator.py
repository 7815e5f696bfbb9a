"""Simcord's simulated Discord, with a longer time-out for starting the bot, and one correction.

Simcord allows a start five seconds, whatever `settle_timeout` says, and compiling an engine takes
longer. This overrides a private method, which is why simcord's version is pinned exactly.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord
import simcord

from bot.tasks import KeyedTasks

SETTLE_SECONDS = 300
"""How long the bot may take over a start or a click."""


class PatientEnv(simcord.Env):
    async def start(self) -> None:
        """Simcord takes a private message for its channel's last, so it would count as chat."""
        backend, commit = self.backend, self.backend.commit_message

        def commit_message(message: Any, **how: Any) -> Any:
            channel = backend.get_channel(message.channel_id)
            last_id, committed = channel.last_message_id, commit(message, **how)
            if message.is_ephemeral:
                channel.last_message_id = last_id
            return committed

        backend.commit_message = commit_message  # type: ignore[method-assign]
        await super().start()

    async def _settle_internal(self, **how: Any) -> None:
        how.pop("timeout", None)
        await super()._settle_internal(**how)

    def _settlement_state(self) -> Any:
        """Leave a long pause, as before a forced card, to the clock, so that it can be seen."""
        for timer in self._work.callbacks:
            delayed = timer.label == KeyedTasks.request.__qualname__
            if delayed and timer.real_handle and (timer.when or 0) > self._virtual_time + 1:
                timer.real_handle.cancel()
        return super()._settlement_state()


@asynccontextmanager
async def simulating(client: discord.Client, **options: Any) -> AsyncIterator[simcord.Env]:
    """Like `simcord.run`, but it leaves the bot's errors to the log."""
    env = PatientEnv(client, settle_timeout=SETTLE_SECONDS, **options)
    await env.start()
    with env.time_context():
        try:
            yield env
        finally:
            await env.shutdown()
