"""When people could last play, and giving back the time for which they could not."""

from collections.abc import Collection

from storage.db import Db
from storage.shards import IN_SHARD, Shard
from storage.tables.deadlines import Due

_GRACE_SECONDS = 30
"""After an outage, whoever was about to lose on time has at least this long."""

_FUTURE_SECONDS = 60
"""A move made while a sweep is under way is dated a little after it, but not by this much."""

# Takes the time now and the start of the outage. Moving `running_since` up means that outages which
# overlap, of a game, its server and its shard, give back no second twice.
_PUT_OFF = (
    "UPDATE deadlines SET running_since = ?1,"
    " due_at = due_at + ?1 - CASE WHEN running_since > ?2 THEN running_since ELSE ?2 END"
    " WHERE running_since < ?1 AND ?2 < ?1 AND "
)


def beat(db: Db, shard: Shard, now: float) -> float:
    """Record that the shard's people can play now, and return when that was last so."""
    _divide_into(db, shard.count)
    last = db.value("SELECT at FROM heartbeats WHERE shard = ?", shard.number)
    db.run(
        "INSERT INTO heartbeats VALUES (?1, ?2, ?3) ON CONFLICT (shard) DO UPDATE SET at = ?3",
        shard.number,
        shard.count,
        now,
    )
    return now if last is None else float(last)


def _divide_into(db: Db, count: int) -> None:
    """With a new number of shards servers change shard, so each starts from the oldest beat."""
    db.lock("heartbeats")
    oldest = db.value("SELECT min(at) FROM heartbeats WHERE shard_count != ?", count)
    if oldest is not None:
        db.run("DELETE FROM heartbeats")
        rows = [(number, count, oldest) for number in range(count)]
        db.run_many("INSERT INTO heartbeats VALUES (?, ?, ?)", rows)


def give_back_to_shard(db: Db, shard: Shard, since: float, now: float) -> None:
    db.run(_PUT_OFF + IN_SHARD, now, since, shard.count, shard.number)
    db.run(
        f"UPDATE deadlines SET due_at = ?1 WHERE due_at < ?1 AND kind = ?2 AND {IN_SHARD}",
        now + _GRACE_SECONDS,
        Due.LATE,
        shard.count,
        shard.number,
    )


def recall_from_future(db: Db, shard: Shard, now: float) -> bool:
    """Count from now each deadline that was set by a clock running ahead. True if there was any."""
    changed = db.run(
        "UPDATE deadlines SET running_since = ?1, due_at = due_at - running_since + ?1"
        f" WHERE running_since > ?2 AND {IN_SHARD}",
        now,
        now + _FUTURE_SECONDS,
        shard.count,
        shard.number,
    )
    return bool(changed)


def give_back_to_servers(db: Db, server_ids: Collection[int], since: float, now: float) -> None:
    if server_ids:
        db.run_many(_PUT_OFF + "server_id = ?3", [(now, since, one) for one in server_ids])


def give_back_to_games(
    db: Db, game_ids: Collection[int], shard: Shard, since: float, now: float
) -> None:
    """Those of them that are in this shard."""
    if game_ids:
        rows = [(now, since, shard.count, shard.number, one) for one in game_ids]
        db.run_many(f"{_PUT_OFF}{IN_SHARD} AND game_id = ?5", rows)
