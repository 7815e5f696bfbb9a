"""What a big server's leaderboards cost a bystander: `python -m benchmarks.leaderboard`.

The real process runs over the loopback Discord. One server has 50,000 players on every leaderboard
of every game, of whom few are established, and its first 10 have 20,000 games each. Someone in
another server moves against the bot just after 20 commands have been sent. The baseline is the same
move with no command before it.

The close of a month is timed apart, as the longest transaction that a move could wait behind.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from benchmarks import meters
from benchmarks.stored_games import fill
from storage.store import Store
from storage.tables import seasons
from tests.loopback.messages import words
from tests.loopback.players import Player
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.servers import server_id

PLAYERS, VETERANS, GAMES_EACH = 50_000, 10, 20_000
CALLS, ROUNDS = 20, 5
"""More rounds would meet the limit on how often one person may ask for `/stats`."""
FORMAT_OF_1_1_0 = 12
BIG, OTHER = server_id(0), server_id(1)

COMMANDS = {
    "nothing": None,
    "/leaderboard": ("leaderboard", {}),
    "/leaderboard, this month": ("leaderboard", {"period": "this month"}),
    "/stats": ("stats", {}),
    "/game history": ("game history", {}),
}

CLUB = f"""
BEGIN;
CREATE TEMP TABLE numbers AS WITH RECURSIVE counted(n) AS
    (SELECT 1 UNION ALL SELECT n + 1 FROM counted LIMIT {VETERANS * GAMES_EACH})
    SELECT n, 1 + n % {VETERANS} AS veteran FROM counted;
CREATE TEMP TABLE kinds (kind);
INSERT INTO kinds VALUES ('noughts'), ('ultimate'), ('othello'), ('hearts');
INSERT INTO records SELECT n, {BIG}, kind, 'Player ' || n, 10 + n * 7919 % 30011 / 1000.0, 2,
    CASE WHEN n % 10000 = 0 THEN 20 ELSE 2 END, 1, 0, 1, 0, 1, NULL, json_object()
    FROM numbers CROSS JOIN kinds WHERE n <= {PLAYERS};
INSERT INTO standings SELECT server_id, kind, {{month}}, 0, user_id, skill, 2, rated_games, 1, 0, 1
    FROM records;
INSERT INTO games (id, kind, rules_version, options, server_id, home_id, channel_id, opened_at,
    ended_at) SELECT n, 'noughts', 1, json_object('level', 'easy'), {BIG}, {BIG}, {BIG}, n, n
    FROM numbers;
INSERT INTO participants SELECT n, 0, 'Player ' || veteran, veteran, NULL FROM numbers;
INSERT INTO participants SELECT n, 1, 'Easy', NULL, 'easy' FROM numbers;
INSERT INTO results SELECT n, 0, {BIG}, veteran, 'noughts', 'won', 1000 + n % 97, 1 FROM numbers;
COMMIT;
"""


async def ask(discord, person, command, options):
    """Returns a function that says whether the page has come."""
    shown = []
    await discord.slash(BIG, person, command, shown.append, **options)
    return lambda: shown and "Won" in words(discord.messages.get(shown[0]["id"])).title()


async def move_after(discord, person, asked):
    bystander = Player(discord, Random(person), OTHER, person, "noughts", level="easy")
    await bystander.start()
    await until(lambda: bystander.choices)
    pages = [await ask(discord, 1 + n % VETERANS, *asked) for n in range(CALLS if asked else 0)]
    await bystander.tap()
    await until(lambda: bystander.reply_times and all(has_come() for has_come in pages))
    await discord.slash(OTHER, person, "game resign")
    return bystander.reply_times[0]


async def time_moves(data_dir):
    times, people = defaultdict(list), iter(range(PLAYERS + 1, 2 * PLAYERS))
    async with LoopbackDiscord(2) as discord, BotProcess(discord, data_dir) as bot:
        await bot.engines_ready()
        await move_after(discord, next(people), COMMANDS["/stats"])  # Starts the chart worker.
        for _ in range(ROUNDS):
            for name, asked in COMMANDS.items():
                times[name].append(await move_after(discord, next(people), asked))
    for name, taken in times.items():
        print(f"A move after {name}: {meters.spread(taken)}")


async def time_close(data_dir, month):
    store, steps = await Store.open(data_dir), []
    while ladder := await store.read(seasons.unclosed, month + 1):
        began = time.perf_counter()
        await store.write(seasons.close_some, ladder)
        steps.append(time.perf_counter() - began)
    await store.close()
    print(f"A step of the month's close: {meters.spread(steps)}; {sum(steps):.1f} s in all")


def main():
    month = seasons.month_of(time.time())
    with tempfile.TemporaryDirectory() as name:
        data_dir = fill(Path(name) / "data", CLUB.format(month=month), FORMAT_OF_1_1_0).parent
        asyncio.run(time_moves(data_dir))
        asyncio.run(time_close(data_dir, month))


if __name__ == "__main__":
    main()
