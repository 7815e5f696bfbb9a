"""The sweep, which runs every ten seconds and acts on the deadlines that have passed.

An outage must never cause a loss on time. So each sweep first postpones the deadline of every game
that could not be played at some moment since the last sweep, by the whole time between the two.
"""

from collections.abc import Callable, Sequence

from bot.outages import Interruptions, Outages
from bot.sessions.service import Sessions
from storage.db import Db
from storage.shards import Shard
from storage.store import Store
from storage.tables import deadlines, games

SWEEP_SECONDS = 10
_WORTH_REDRAWING_SECONDS = 60
MISSED_SWEEPS = 3
"""A gap of more sweeps than this is an outage: the process was down or the machine asleep."""


class Sweeper:
    def __init__(
        self,
        store: Store,
        sessions: Sessions,
        outages: Outages,
        shards: Callable[[], Sequence[Shard]],
        clock: Callable[[], float],
    ) -> None:
        self._store = store
        self._sessions = sessions
        self._outages = outages
        self._shards = shards
        self._clock = clock

    async def sweep(self) -> None:
        # The time is read once, so that a slow sweep does not charge its own delay to anyone.
        now = self._clock()
        try:
            overdue, put_off = await self._settle(now)
        except BaseException:
            self._outages.all_interrupted = True
            raise
        await self._sessions.save_shown()
        for game_id in put_off:
            await self._sessions.reload(game_id)  # Its board shows the old deadline.
        for game_id in overdue:
            await self._sessions.meet_deadline(game_id, now)

    async def _settle(self, now: float) -> tuple[list[int], list[int]]:
        outages = self._outages
        if outages.disk_failed:
            # A nearly full disk can have room for a heartbeat and none for a move.
            await self._store.write(games.rehearse_move)
            outages.disk_failed, outages.all_interrupted = False, True
        if outages.api_down():
            outages.all_interrupted = True
            return [], []
        own = self._shards()
        shards = [shard for shard in own if shard.number not in outages.shards.now]
        interrupted = outages.take(own)
        found = await self._store.write(_settle_clocks, shards, interrupted, now)
        outages.settled(shards, now)
        return found


def _settle_clocks(
    db: Db, shards: Sequence[Shard], interrupted: Interruptions, now: float
) -> tuple[list[int], list[int]]:
    """Give back lost time. Returns the games that are still overdue, and those to redraw."""
    overdue, put_off = [], []
    for shard in shards:
        since = deadlines.beat(db, shard, now)
        if shard.number in interrupted.shards or abs(now - since) > MISSED_SWEEPS * SWEEP_SECONDS:
            deadlines.give_back_to_shard(db, shard, since, now)
            recalled = deadlines.recall_from_future(db, shard, now)
            if recalled or now - since > _WORTH_REDRAWING_SECONDS:
                put_off += deadlines.on_show(db, shard)
        server_ids = [one for one in interrupted.servers if shard.holds(one)]
        deadlines.give_back_to_servers(db, server_ids, since, now)
        for server_id in interrupted.servers_back.intersection(server_ids):
            put_off += deadlines.on_show_in(db, server_id)
        deadlines.give_back_to_games(db, interrupted.games, shard, since, now)
        overdue += deadlines.overdue(db, shard, now)
    return overdue, put_off
