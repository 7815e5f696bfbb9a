"""A bot that never logs in, and a made-up manager who uses it and sees its screens."""

from typing import Any

import discord

from bot.api.outgoing import Outgoing
from bot.client import Parlour
from bot.screens.screen import Screen
from bot.sessions.actions import Person
from bot.words.languages import ENGLISH
from bot.words.text import Words, resolve
from cogs.common.looks import Interaction
from cogs.common.responder import Responder
from cogs.common.router import route

MANAGER = Person(1, "Amber")
SERVER_ID = CHANNEL_ID = 1

_BOT: Any = {"id": 0, "username": "Parlour", "discriminator": 0, "avatar": ""}
_SERVER: Any = {"id": SERVER_ID}
_CLICK: Any = {
    "id": 1,
    "type": discord.InteractionType.component.value,
    "token": "",
    "version": 1,
    "application_id": 0,
    "attachment_size_limit": 0,
    "guild_id": SERVER_ID,
    "channel": {"id": CHANNEL_ID, "type": 0, "name": "games", "position": 0},
    "member": {
        "user": {"id": MANAGER.user_id, "username": MANAGER.name, "discriminator": 0, "avatar": ""},
        "roles": [],
        "flags": 0,
        "permissions": discord.Permissions.all().value,
    },
    "app_permissions": discord.Permissions.all().value,
}


class OfflineBot(Parlour):
    """Each of the manager's actions returns the screen that answers it."""

    answer: Outgoing
    screen: Screen

    @property
    def application_id(self) -> int:
        """Only a login gives the real id, and a temporary database accepts any."""
        return 0

    async def load_cogs(self) -> None:
        self._connection.user = discord.ClientUser(state=self._connection, data=_BOT)
        self._connection._add_guild_from_data(_SERVER)
        await super().load_cogs()

    async def slash(self, name: str, **options: Any) -> Screen:
        command: Any = next(one for one in self.tree.walk_commands() if one.qualified_name == name)
        await command.callback(command.binding, self._interaction(), **options)
        return self.screen

    async def tap(self, custom_id: str) -> Screen:
        await route(self._interaction(), custom_id)
        return self.screen

    async def follow(self, part: str) -> Screen:
        """Tap the first control of the last answer whose id has this part."""
        ids = (control["custom_id"] for control in self.answer.controls)
        return await self.tap(next(one for one in ids if part in one.split(":")))

    def _interaction(self) -> Interaction:
        state: Any = self._connection
        interaction: Interaction = discord.Interaction(data=_CLICK, state=state)
        interaction.extras["responder"] = _OfflineResponder(interaction, self)
        return interaction


class _OfflineResponder(Responder):
    def __init__(self, interaction: Interaction, bot: OfflineBot) -> None:
        super().__init__(interaction)
        self._offline = bot

    async def defer(self, *, private: bool) -> None: ...

    async def acknowledge(self) -> None: ...

    def acknowledge_soon(self) -> None: ...

    async def send(self, message: Outgoing, *, private: bool) -> None:
        await self.edit(message)

    async def edit(self, message: Outgoing) -> int:
        assert message.screen is not None
        self._offline.answer, self._offline.screen = message, message.screen
        return 0

    async def tell(self, words: Words) -> None:
        raise RuntimeError(f"A sample screen was refused: {resolve(words, ENGLISH)}")
