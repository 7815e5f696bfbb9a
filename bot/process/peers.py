"""Acting on news from the other processes, and from PostgreSQL. On SQLite there is never any."""

from typing import TYPE_CHECKING

from bot.sessions import saving
from storage.errors import StorageError
from storage.tables import people

if TYPE_CHECKING:
    from bot.client import Parlour


def keep_in_step(bot: "Parlour") -> None:
    async def game_changed(message: str) -> None:
        server_id, game_id = map(int, message.split())
        # Until a shard has connected no game is in memory, and the cogs may not be loaded.
        if bot.shards and bot.claim.holds(server_id):
            await bot.sessions.reload(game_id)

    async def person_changed(message: str) -> None:
        await bot.people.reload(int(message))

    async def reconnected() -> None:
        bot.sessions.unload_all()
        await bot.people.load()
        await bot.servers.load()
        for shard in bot.own_shards():
            await bot.sessions.resume(shard)

    async def displaced(cause: StorageError) -> None:
        bot.displaced_by = cause
        await bot.close()

    peers = bot.store.peers
    peers.listen(saving.GAME_CHANGED, game_changed)
    peers.listen(people.CHANGED, person_changed)
    peers.on_reconnect(reconnected)
    peers.on_displaced(displaced)
    if bot.claim.shared:
        bot.pacer.share_with(peers)
