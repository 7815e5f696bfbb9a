"""Tracks which shards are connected and which servers are available.

A missing server may be in an outage, or may have removed the bot while it was offline. Either way
its clocks are stopped and its games are kept.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

import discord

from bot.outages import Outages
from storage.errors import CannotSave
from storage.shards import Shard
from storage.store import Store
from storage.tables import servers

log = logging.getLogger(__name__)


class Presence:
    def __init__(
        self,
        store: Store,
        outages: Outages,
        cached: Callable[[], Sequence[discord.Guild]],
        clock: Callable[[], float],
    ) -> None:
        self._store = store
        self._outages = outages
        self._clock = clock
        self._cached = cached
        # discord.py keeps a shard's old servers through a new session. It makes a new object for
        # each one that Discord lists again, so an old object is a server that was not listed.
        self._left_over: dict[int, dict[int, discord.Guild]] = {}
        self._arriving: dict[int, set[int]] = {}
        """For each shard whose session is starting, the servers that have come in so far."""
        self._disconnected: set[int] = set()

    def shard_lost(self, shard: int) -> None:
        self._left_over[shard] = {one.id: one for one in self._cached() if one.shard_id == shard}
        self._disconnected.add(shard)
        self._outages.shards.out(shard)

    def shard_resumed(self, shard: int) -> None:
        self._disconnected.discard(shard)
        self._note_if_back(shard)

    def _note_if_back(self, shard: int) -> None:
        # discord.py calls a session ready after a silence, even one caused by a lost connection.
        if shard not in self._arriving and shard not in self._disconnected:
            self._left_over.pop(shard, None)
            self._outages.shards.back(shard)

    def session_starting(self, shard: int) -> None:
        self._disconnected.discard(shard)
        self._outages.shards.out(shard)
        self._arriving[shard] = set()

    async def session_ready(self, shard: Shard) -> None:
        """Discord has sent all of the shard's servers, so mark any others as missing."""
        arrived = self._arriving.setdefault(shard.number, set())
        left_over = self._left_over.get(shard.number, {})
        arrived.update(
            one.id
            for one in self._cached()
            if shard.holds(one.id) and not one.unavailable and left_over.get(one.id) is not one
        )
        try:
            known = await self._outages.retry(lambda: self._store.read(servers.in_shard, shard))
            if self._arriving.get(shard.number) is not arrived:
                return  # A newer session has begun meanwhile, and will have its own list.
            missing = known.keys() - arrived
            self._outages.servers.out(*missing)
            if newly := sorted(server_id for server_id in missing if known[server_id] is None):
                log.warning(
                    "Missing from shard %d: %d of its servers, such as %d. Their games are kept, "
                    "with the clocks stopped, and go on if they return",
                    shard.number,
                    len(newly),
                    newly[0],
                )
            with suppress(CannotSave):  # The next session records it.
                await self._store.write(servers.went_missing, newly, self._clock())
                await self._store.write(servers.joined, set(arrived))
        finally:
            if self._arriving.get(shard.number) is arrived:
                del self._arriving[shard.number]
                self._note_if_back(shard.number)

    async def server_arrived(self, server_id: int, shard: int) -> None:
        self._outages.servers.back(server_id)
        if shard in self._arriving:
            self._arriving[shard].add(server_id)
        else:
            await self._store.write(servers.joined, [server_id])

    def server_unavailable(self, server_id: int) -> None:
        log.warning("Server %d is unavailable, so its clocks are stopped", server_id)
        self._outages.servers.out(server_id)
