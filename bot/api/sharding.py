"""A client that spaces its shards' logins with those of other processes."""

from typing import Any

import yarl
from discord.ext import commands

from storage.peers import Claim
from storage.store import Store

_IDENTIFY_GAP_SECONDS = 5.5
"""Discord asks for five. The rest is a margin for a process that is late for its turn."""


class ShardedBot(commands.AutoShardedBot):
    """Discord lets one shard in each bucket identify every five seconds, across all processes.

    In a single process, discord.py's own waits are enough.
    """

    store: Store

    def __init__(self, claim: Claim, **options: Any) -> None:
        if claim.shared:
            options["shard_ids"] = list(claim.ids)
        super().__init__(shard_count=claim.count, **options)
        self.claim = claim
        self._buckets = 1

    async def launch_shards(self) -> None:
        if self.claim.shared:
            *_, limits = await self.http.get_bot_gateway()
            self._buckets = limits["max_concurrency"]
        await super().launch_shards()

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        if self.claim.shared:
            # Queue before connecting too, since an open connection times out if it waits for long.
            await self._take_turn("connect", shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.claim.shared:
            await self._take_turn("identify", shard_id or 0)
        else:
            await super().before_identify_hook(shard_id, initial=initial)

    async def _take_turn(self, step: str, shard: int) -> None:
        await self.store.peers.take_turn(f"{step} {shard % self._buckets}", _IDENTIFY_GAP_SECONDS)
