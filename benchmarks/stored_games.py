"""What a long history costs: `python -m benchmarks.stored_games`.

The real process is timed over the loopback Discord with 100,000 and 1,000,000 stored games. They
are copies of one game of noughts and crosses, shared among 500 people in 5 servers.

With `--upgrade`, the upgrade of release 1.0.0's database is timed instead, beside a plain copy of
the file. There a quarter of the games are between two people, and every server has its own limit
for a turn, since the migrations have more to do for those.
"""

import argparse
import asyncio
import os
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks import meters
from storage import files, schema
from tests.loopback.messages import words
from tests.loopback.players import Player
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.loopback.servers import server_id

SERVERS, PEOPLE = 5, 500
ROUNDS, ASKS = 5, 20
FORMAT_OF_1_0_0 = 4

HISTORY = f"""
BEGIN;
CREATE TEMP TABLE numbers AS
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted LIMIT {{games}})
    SELECT n, 1000 + ((n + 1) % {SERVERS} << 22) AS server, 1 + n % {PEOPLE} AS person
    FROM counted;
CREATE TEMP TABLE log (number, kind, seat, participant, detail);
INSERT INTO log VALUES (1, 'sit', 0, 0, NULL), (2, 'sit', 1, 1, NULL),
    (3, 'start', NULL, NULL, NULL), (4, 'move', 0, 0, '0'), (5, 'move', 1, 1, '3'),
    (6, 'move', 0, 0, '1'), (7, 'move', 1, 1, '4'), (8, 'move', 0, 0, '2'),
    (9, 'end', NULL, NULL, 'played');
INSERT INTO games (id, kind, rules_version, options, server_id, home_id, channel_id, message_id,
    opened_at, ended_at)
    SELECT n, 'noughts', 1, json_object('level', 'easy'), server, server, server, n, n, n
    FROM numbers;
INSERT INTO participants SELECT n, 0, 'Player ' || person, person, NULL FROM numbers;
INSERT INTO participants SELECT n, 1, 'Easy', NULL, 'easy' FROM numbers;
INSERT INTO events SELECT n, log.* FROM numbers CROSS JOIN log;
INSERT INTO results (game_id, participant, server_id, user_id, kind, verdict, rating, change)
    SELECT n, 0, server, person, 'noughts', 'won', 1000 + n % 97, 1 FROM numbers;
INSERT INTO records SELECT person, server, 'noughts', 'Player ' || person, 20 + person / 50.0, 2,
    count(*), count(*), 0, 0, 1, 1, 'easy', json_object() FROM numbers GROUP BY person, server;
COMMIT;
"""

RIVALS_AND_LIMITS = f"""
BEGIN;
CREATE TEMP TABLE rivals AS
    SELECT n, server, 1 + (n + {SERVERS}) % {PEOPLE} AS person FROM numbers WHERE n % 4 = 0;
UPDATE participants SET name = 'Player ' || person, user_id = person, level = NULL
    FROM rivals WHERE game_id = n AND number = 1;
INSERT INTO results SELECT n, 1, server, person, 'noughts', 'lost', 1000 - n % 97, -1 FROM rivals;
INSERT INTO servers (server_id, settings) SELECT DISTINCT server,
    '{{"channels": [], "threads": false, "turn_seconds": 86400, "pings": true}}' FROM numbers;
COMMIT;
"""


def fill(data_dir, script, version=None):
    data_dir.mkdir()
    database = data_dir / schema.FILE_NAME
    with closing(schema.connect(database)) as db:
        schema.migrate(db, 0, version)
        db.executescript(script)
    return database


def megabytes(file):
    return f"{file.stat().st_size / 1e6:.0f} MB"


async def until_shown(discord, person, command):
    shown = asyncio.get_running_loop().create_future()

    def watch(message):
        if words(message):
            shown.set_result(message)
        else:
            discord.messages.watchers[message["id"]].append(shown.set_result)

    asked = await discord.slash(server_id(person % SERVERS), person, command, watch)
    assert " won · " in words(await asyncio.wait_for(shown, 60))
    return time.perf_counter() - asked.sent_at


async def one_round(data_dir, people, times):
    async with LoopbackDiscord(SERVERS, keep_bodies=False) as discord:
        began = time.perf_counter()
        async with BotProcess(discord, data_dir) as bot:
            await bot.connected()
            times["start-up"].append(time.perf_counter() - began)
            await bot.engines_ready()
            await until_shown(discord, PEOPLE, "stats")  # Starts the chart worker.
            for person in people:
                for command in ("stats", "leaderboard"):
                    times[f"/{command}"].append(await until_shown(discord, person, command))
                player = Player(
                    discord, Random(person), server_id(person % SERVERS), person, "noughts"
                )
                await player.start()
                while not player.game_over:
                    await (player.tap() if player.choices else asyncio.sleep(0.005))
                times["a click"] += player.reply_times


async def time_play(sizes):
    times = {size: defaultdict(list) for size in sizes}
    with tempfile.TemporaryDirectory() as name:
        folders = {size: Path(name) / str(size) for size in sizes}
        for size, folder in folders.items():
            database = fill(folder, HISTORY.format(games=size))
            print(f"{size:,} games: {megabytes(database)}")
        for first in range(1, ROUNDS * ASKS, ASKS):
            for size, folder in folders.items():
                await one_round(folder, range(first, first + ASKS), times[size])
    for what in times[sizes[0]]:
        small, large = (meters.mean_and_error(times[size][what]) for size in sizes)
        figures = " against ".join(
            f"{1000 * mean:.1f} ± {1000 * error:.1f}" for mean, error in (large, small)
        )
        print(f"{what}: {figures} ms, {large[0] / small[0]:.2f}× (n={len(times[sizes[0]][what])})")


def copy_to_disk(source, target):
    with shutil.copyfile(source, target).open("r+b") as file:
        os.fsync(file.fileno())


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def check_upgraded(database, games):
    with files.read_only(database) as db:
        counts = db.execute(
            "SELECT (SELECT count(*) FROM games WHERE clock_seconds = 86400),"
            " (SELECT sum(won) FROM standings)"
        ).fetchone()
    assert counts == (games, games // 4), counts


def time_upgrade(games):
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        script = HISTORY.format(games=games) + RIVALS_AND_LIMITS
        old = fill(Path(name) / "old", script, FORMAT_OF_1_0_0)
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory(dir=name) as data_dir:
                new = Path(data_dir) / schema.FILE_NAME
                times["copying the file"].append(seconds(copy_to_disk, old, new))
                times["the upgrade, with its backup"].append(seconds(schema.prepare, new.parent))
                check_upgraded(new, games)
                sizes = f"{megabytes(old)} before, {megabytes(new)} after"
    print(f"{games:,} games, format {FORMAT_OF_1_0_0} to {len(schema.migrations())}: {sizes}")
    baseline = sum(times["copying the file"])
    for what, taken in times.items():
        figure = meters.plus_minus(taken, scale=1000)
        print(f"{what}: {figure} ms, {sum(taken) / baseline:.1f}× (n={ROUNDS})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true")
    parser.add_argument("--games", type=int, default=1_000_000, help="in the longest history")
    asked = parser.parse_args()
    if asked.upgrade:
        time_upgrade(asked.games)
    else:
        asyncio.run(time_play((asked.games // 10, asked.games)))


if __name__ == "__main__":
    main()
