"""Which shards watch a game's deadline."""

import pytest

from storage.shards import Shard
from storage.tables import deadlines
from storage.tables.deadlines import Deadline, Due

IN_SHARD_2 = 5 << 22


@pytest.mark.parametrize(
    ("server_id", "watchers", "counted_in"),
    [(IN_SHARD_2, [2], [2]), (-IN_SHARD_2, [0, 2], [0]), (0, [0], [0])],
    ids=["a server", "a visit", "a DM"],
)
def test_a_visit_is_watched_by_two_shards_and_counted_once(db, server_id, watchers, counted_in):
    db.run(
        "INSERT INTO games (id, kind, rules_version, options, server_id, home_id, channel_id,"
        " opened_at) VALUES (1, 'noughts', 1, '{}', ?, 7, 7, 0)",
        server_id,
    )
    deadlines.set_deadline(db, 1, server_id, Deadline(Due.NUDGE, 0, 1), [0])
    shards = [Shard(number, 3) for number in range(3)]
    assert [one.number for one in shards if deadlines.overdue(db, one, 2)] == watchers
    assert [one.number for one in shards if deadlines.count_live(db, [one])] == counted_in
