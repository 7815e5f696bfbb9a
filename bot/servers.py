"""The servers that the bot is in: their settings, and what happens when it is removed from one."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from storage import privacy, servers
from storage.servers import ServerSettings
from storage.store import Store

KEPT_AFTER_REMOVAL_SECONDS = 30 * 24 * 60 * 60

_DEFAULTS = ServerSettings()


class Servers:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock
        self._settings: dict[int, ServerSettings] = {}
        self._changing = asyncio.Lock()

    async def load(self) -> None:
        self._settings = await self._store.read(servers.all_settings)

    def settings(self, server_id: int) -> ServerSettings:
        return self._settings.get(server_id, _DEFAULTS)

    async def change(self, server_id: int, **changes: Any) -> None:
        async with self._changing:
            settings = replace(self.settings(server_id), **changes)
            await self._store.write(servers.change_settings, server_id, settings)
            self._settings[server_id] = settings

    async def joined(self, server_ids: Collection[int]) -> None:
        await self._store.write(servers.joined, server_ids)

    async def removed(self, server_id: int) -> None:
        await self._store.write(servers.removed, server_id, self._clock())

    async def missing_from(self, server_ids: Collection[int]) -> set[int]:
        """The servers that we think we are in, but that are not among these."""
        return set(await self._store.read(servers.present)).difference(server_ids)

    async def erase_expired(self) -> list[int]:
        """Erase the servers that removed the bot long enough ago, and say which they were."""
        cut_off = self._clock() - KEPT_AFTER_REMOVAL_SECONDS
        expired = await self._store.read(servers.removed_before, cut_off)
        for server_id in expired:
            while not await self._store.write(privacy.erase_some_of_server, server_id):
                pass
            self._settings.pop(server_id, None)
        return expired
