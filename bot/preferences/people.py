"""Each person's own settings, which apply in every server."""

import asyncio
from typing import Any

from storage.store import Store
from storage.tables import people
from storage.tables.people import PersonSettings

_DEFAULTS = PersonSettings()


class People:
    """Caches everyone's settings, since every reply needs them and few people change any."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._settings: dict[int, PersonSettings] = {}
        self._changing = asyncio.Lock()

    async def load(self) -> None:
        async with self._changing:
            self._settings = await self._store.read(people.all_settings)

    def settings(self, user_id: int) -> PersonSettings:
        return self._settings.get(user_id, _DEFAULTS)

    async def change(self, user_id: int, **changes: Any) -> None:
        async with self._changing:
            self._keep(user_id, await self._store.write(people.change_settings, user_id, changes))

    async def reload(self, user_id: int) -> None:
        async with self._changing:
            self._keep(user_id, await self._store.read(people.settings_of, user_id))

    def _keep(self, user_id: int, settings: PersonSettings) -> None:
        if settings == _DEFAULTS:
            self.forget(user_id)
        else:
            self._settings[user_id] = settings

    def forget(self, user_id: int) -> None:
        """Drop a person's cached settings, after they are erased from the database."""
        self._settings.pop(user_id, None)
