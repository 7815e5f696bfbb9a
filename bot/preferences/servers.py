"""The servers that the bot is in: their settings, and what happens when it is removed from one."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from storage.shards import Shard
from storage.store import Store
from storage.tables import privacy, servers
from storage.tables.servers import Absence, ServerSettings

KEPT_AFTER_REMOVAL_SECONDS = 30 * 24 * 60 * 60
KEPT_AFTER_VISIT_SECONDS = 90 * 24 * 60 * 60
SEEK_PING_GAP_SECONDS = 10 * 60

_DEFAULTS = ServerSettings()


class Servers:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock
        self._settings: dict[int, ServerSettings] = {}
        self._changing = asyncio.Lock()

    async def load(self) -> None:
        async with self._changing:
            self._settings = await self._store.read(servers.all_settings)

    def settings(self, server_id: int) -> ServerSettings:
        return self._settings.get(server_id, _DEFAULTS)

    async def change(self, server_id: int, **changes: Any) -> None:
        async with self._changing:
            settings = replace(self.settings(server_id), **changes)
            await self._store.write(servers.change_settings, server_id, settings)
            self._settings[server_id] = settings

    async def removed(self, server_id: int) -> None:
        await self._store.write(servers.removed, server_id, self._clock())

    async def long_gone(self, shard: Shard) -> dict[int, Absence]:
        """The servers that the bot left so long ago that their data is due to be erased."""
        cut_off = self._clock() - KEPT_AFTER_REMOVAL_SECONDS
        known = await self._store.read(servers.in_shard, shard)
        return {one: gone for one, gone in known.items() if gone and gone.since <= cut_off}

    async def long_unvisited(self) -> list[int]:
        """The servers and group DMs without the bot that have been idle long enough to erase."""
        cut_off = self._clock() - KEPT_AFTER_VISIT_SECONDS
        return await self._store.read(servers.unvisited_since, cut_off)

    async def role_to_ping(self, server_id: int) -> int | None:
        """The role to ping about a seek, if a ping is due. This records the ping as sent."""
        role_id = self.settings(server_id).seek_role
        claim = (server_id, self._clock(), SEEK_PING_GAP_SECONDS)
        due = role_id and await self._store.write(servers.claim_seek_ping, *claim)
        return role_id if due else None

    async def erase(self, server_id: int) -> None:
        while not await self._store.write(privacy.erase_some_of_server, server_id):
            pass
        self._settings.pop(server_id, None)
