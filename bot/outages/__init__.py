"""Tracks outages, so that the clocks of the games that they affect can be stopped."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from storage.errors import CannotSave
from storage.shards import Shard, shard_of

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)
Answer = TypeVar("Answer")

RETRY_SECONDS = 5


class Watchlist(Generic[Key]):
    """What is down `now`, and what has been down `lately`: at any time since the last sweep."""

    def __init__(self) -> None:
        self.now: set[Key] = set()
        self.lately: set[Key] = set()

    def out(self, *keys: Key) -> None:
        self.now.update(keys)
        self.lately.update(keys)

    def back(self, key: Key) -> None:
        self.now.discard(key)

    def take(self) -> set[Key]:
        lately, self.lately = self.lately, set(self.now)
        return lately


@dataclass(frozen=True, slots=True)
class Interruptions:
    """Where play has been interrupted since the last sweep."""

    shards: set[int]
    servers: set[int]
    games: set[int]
    servers_back: set[int]
    """The ones among `servers` whose outage is over."""


_NOWHERE = Interruptions(set(), set(), set(), set())


class Outages:
    def __init__(
        self,
        api_down: Callable[[], bool] = lambda: False,
        sweep_stalled: Callable[[], bool] = lambda: False,
    ) -> None:
        self.api_down = api_down
        self._sweep_stalled = sweep_stalled
        self.shards: Watchlist[int] = Watchlist()
        self.servers: Watchlist[int] = Watchlist()
        self.displays: Watchlist[tuple[int, int | None]] = Watchlist()
        """Messages that are out of date, by game id and, for a private one, its reader's id."""
        self.disk_failed = False
        """Set by any write that fails, and cleared only by one as large as a move's."""
        self.all_interrupted = True
        """Whether a sweep has been missed, or there has not yet been one."""
        self._shard_count = 1
        self._settled_at: dict[int, float] = {}
        """When each shard was last swept. Games have been given back any time lost before that."""
        self._settling = _NOWHERE
        """The interruptions that a sweep is handling, until it has stored the new deadlines."""

    def interrupt_all(self) -> None:
        """Have the next sweep give every game back the time since the last one."""
        self.all_interrupted = True

    def owed_since(self, server_id: int, game_id: int) -> float | None:
        """If an outage may have cost this game time since the last sweep, that sweep's time."""
        shard = shard_of(server_id, self._shard_count)
        interrupted = (
            self.all_interrupted
            or self.disk_failed
            or self.api_down()
            or self._sweep_stalled()
            or shard in self.shards.lately
            or server_id in self.servers.lately
            or any(behind == game_id for behind, _ in self.displays.lately)
            or shard in self._settling.shards
            or server_id in self._settling.servers
            or game_id in self._settling.games
        )
        return self._settled_at.get(shard, 0.0) if interrupted else None

    def take(self, own: Sequence[Shard]) -> Interruptions:
        """Begin a sweep of this process's shards. `settled` ends it."""
        games = {game_id for game_id, _ in self.displays.take()}
        servers, shards = self.servers.take(), self.shards.take()
        if own:
            self._shard_count = own[0].count
        if self.all_interrupted:
            shards.update(shard.number for shard in own)
        self.all_interrupted = False
        self._settling = Interruptions(shards, servers, games, servers - self.servers.now)
        return self._settling

    def settled(self, shards: Iterable[Shard], now: float) -> None:
        self._settled_at.update((shard.number, now) for shard in shards)
        self._settling = _NOWHERE

    @contextmanager
    def watching_disk(self) -> Iterator[None]:
        """Stop the clocks if the block raises `CannotSave`."""
        try:
            yield
        except CannotSave:
            self.disk_failed = True
            raise

    def report_disk(self, error: CannotSave) -> None:
        """Stop the clocks after a background write has failed, and log it once."""
        if not self.disk_failed:
            log.error("%s The clocks are stopped until that is mended.", error)
        self.disk_failed = True

    async def retry(self, work: Callable[[], Awaitable[Answer]]) -> Answer:
        """Run `work`, and retry it for as long as the database fails."""
        while True:
            try:
                return await work()
            except CannotSave as error:
                self.report_disk(error)
            await asyncio.sleep(RETRY_SECONDS)

    def trouble(self) -> str | None:
        """Why people cannot play, if the cause is wider than one server. For the host."""
        if self.disk_failed:
            return "the database cannot be written"
        if self.shards.now:
            return f"not connected to Discord (shard {_listed(self.shards.now)})"
        return "Discord's API cannot be reached" if self.api_down() else None


def _listed(shards: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(shards)))
