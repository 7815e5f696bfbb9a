"""What one person's `/forget-me` costs a bystander: `python -m benchmarks.erasure`.

The real process runs over the loopback Discord. Someone with 20,000 stored games of 60 moves, a
quarter of them in direct messages, asks for their data and then has it erased. Meanwhile a
bystander moves as fast as the bot replies. The baseline is the same bot made to do each job in one
piece. The figure is the slowest of the bystander's moves in each round.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from benchmarks import meters
from benchmarks.stored_games import copy_to_disk, fill
from tests.loopback.messages import words
from tests.loopback.players import Player, usable
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.loopback.servers import server_id

LEAVER, BYSTANDER = 1, 2
MOVES = 60
QUIET_SECONDS = 3

HISTORY = f"""
BEGIN;
CREATE TEMP TABLE numbers AS
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted LIMIT {{games}})
    SELECT n, CASE n % 4 WHEN 0 THEN 0 ELSE {server_id(0)} END AS server FROM counted;
INSERT INTO games (id, kind, rules_version, options, server_id, home_id, channel_id, opened_at,
    ended_at) SELECT n, 'othello', 1, json_object(), server, server, server, n, n FROM numbers;
INSERT INTO participants SELECT n, 0, 'Player {LEAVER}', {LEAVER}, NULL FROM numbers;
INSERT INTO participants SELECT n, 1, 'Easy', NULL, 'easy' FROM numbers;
INSERT INTO events SELECT game.n, move.n, 'move', move.n % 2, move.n % 2, 'f5'
    FROM numbers game CROSS JOIN (SELECT n FROM numbers LIMIT {MOVES}) move;
INSERT INTO results (game_id, participant, server_id, user_id, kind, verdict)
    SELECT n, 0, server, {LEAVER}, 'othello', 'won' FROM numbers;
COMMIT;
"""

LAUNCH = """
import runpy
from bot.workers.limits import PersonLimit
from storage.tables import privacy
PersonLimit.spend = lambda *_: None  # The bystander starts more games than is allowed.
privacy._GAMES_AT_A_TIME = {at_a_time} or privacy._GAMES_AT_A_TIME
runpy.run_module("tests.loopback.launch", run_name="__main__")
"""


class Bot(BotProcess):
    def __init__(self, discord, data_dir, at_a_time):
        super().__init__(discord, data_dir)
        self._command = [
            sys.executable,
            "-c",
            LAUNCH.format(at_a_time=at_a_time),
            str(discord.port),
        ]


async def moving_until(done, player):
    """How long it took for `done` to come true, and the slowest move meanwhile."""
    began, player.reply_times = time.perf_counter(), []
    async with asyncio.timeout(300):
        while not (done() and player.choices):
            if player.choices:
                await player.tap()
            elif player.last.waited and player.last.answer_type is None:
                # The answer came too late for Discord, so the person would tap again.
                player.reply_times.append(player.last.waited)
                await player.ask("game show")
                player.look_again()
            else:
                await asyncio.sleep(0.002)
    return time.perf_counter() - began, max(player.reply_times, default=0)


async def one_round(discord, bot):
    await bot.engines_ready()
    discord.limits.enforced = False  # The bystander taps faster than any real person.
    player = Player(discord, Random(1), server_id(1), BYSTANDER, "noughts", level="easy")
    await player.start()
    found = {}
    for _ in range(2):  # The first time only warms the bot up.
        end = time.perf_counter() + QUIET_SECONDS
        found["nothing"] = await moving_until(lambda end=end: time.perf_counter() > end, player)

    shown = []

    def watch(message):
        shown.append(message)
        discord.messages.watchers[message["id"]].append(shown.append)

    await discord.slash(server_id(0), LEAVER, "forget-me", watch)
    found["export"] = await moving_until(lambda: shown and usable(shown[-1], "erase"), player)
    await discord.click(LEAVER, shown[-1], usable(shown[-1], "erase")[0]["custom_id"])
    found["erasure"] = await moving_until(lambda: "forgotten you" in words(shown[-1]), player)
    assert bot.value(f"SELECT count(*) FROM participants WHERE user_id = {LEAVER}") == 0
    assert not player.refused
    return found


async def measure(games, rounds):
    found = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        history = fill(Path(name) / "history", HISTORY.format(games=games))
        for _ in range(rounds):
            for how, at_a_time in {"in parts": None, "in one piece": games + 1}.items():
                data_dir = Path(name) / "data"
                data_dir.mkdir()
                copy_to_disk(history, data_dir / history.name)
                async with (
                    LoopbackDiscord(2, keep_bodies=False) as discord,
                    Bot(discord, data_dir, at_a_time) as bot,
                ):
                    for job, times in (await one_round(discord, bot)).items():
                        found[job, how].append(times)
                shutil.rmtree(data_dir)
    for (job, how), times in sorted(found.items()):
        taken, slowest = zip(*times, strict=True)
        print(
            f"During {job}, {how}: slowest move {meters.plus_minus(slowest)} s, "
            f"at worst {max(slowest):.2f}; it took {meters.plus_minus(taken)} s (n={rounds})"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    if asked.rounds < 2:
        parser.error("a standard error takes at least 2 rounds")
    asyncio.run(measure(asked.games, asked.rounds))


if __name__ == "__main__":
    main()
