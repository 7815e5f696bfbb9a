"""How long the next puzzle takes, and what making it costs: `python -m benchmarks.next_puzzle`.

The real process runs over the loopback Discord, on a fresh install. People of different ratings
open each game's page in `/learn`, the stock fills, and they take some puzzles each. The figure is
the time from the tap to the puzzle's picture. In the baseline the stock is never filled, which is
what the first person on a fresh install meets. A bystander plays Othello before and while it fills.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks import meters
from cogs.daily.stock import KINDS
from tests.databases import in_database, run
from tests.loopback.messages import components
from tests.loopback.players import Player
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.servers import server_id

RATINGS = (700, 1000, 1300, 1600, 1900)
BYSTANDER, QUIET_SECONDS, PAUSE_SECONDS = 1, 30, 0.5

LAUNCH = """
import runpy
from bot.workers.limits import PersonLimit
from storage.tables import learning
PersonLimit.spend = lambda *_: None  # The bystander starts more games than is allowed.
if not {stocks}:
    learning.most_wanted = lambda db: None
runpy.run_module("tests.loopback.launch", run_name="__main__")
"""


class Bot(BotProcess):
    def __init__(self, discord, data_dir, stocks):
        super().__init__(discord, data_dir)
        self._command = [sys.executable, "-c", LAUNCH.format(stocks=stocks), str(discord.port)]


class Solver:
    """Someone whose id is their rating."""

    def __init__(self, discord, rating, kind):
        self.discord, self.user_id, self.kind, self.shown = discord, rating, kind, None

    def _watch(self, message):
        if self.shown is None:
            self.discord.messages.watchers[message["id"]].append(self._watch)
        self.shown = message

    def _ids(self, action):
        found = (part.get("custom_id", "") for part in components(self.shown))
        return [one for one in found if f":{action}:" in one]

    async def _tap(self, action, ending="", *, brings):
        (button,) = [one for one in self._ids(action) if one.endswith(ending)]
        await self.discord.click(self.user_id, self.shown, button)
        await until(lambda: self._ids(brings))

    async def open_page(self):
        await self.discord.slash(server_id(0), self.user_id, "learn", self._watch)
        await until(lambda: self.shown and self._ids("game"))
        await self._tap("game", self.kind, brings="puzzle")

    async def take_one(self):
        """The seconds that a puzzle took to appear."""
        began = time.perf_counter()
        await self._tap("puzzle", brings="ask")
        waited = time.perf_counter() - began
        await self._tap("ask", brings="give-up")
        await self._tap("give-up", brings="puzzle")
        return waited


async def moves_until(done, player):
    player.reply_times = []
    while not done():
        await player.move()
        await asyncio.sleep(PAUSE_SECONDS)
    return player.reply_times


async def measure(data_dir, each, *, stocks):
    for rating in RATINGS:
        for kind in KINDS:
            settled = "INSERT INTO puzzle_ratings VALUES (?, ?, ?, 50, 0, 0)"
            in_database(data_dir, run, settled, rating, kind.kind, rating)
    async with LoopbackDiscord(2) as discord, Bot(discord, data_dir, stocks) as bot:
        await bot.engines_ready()
        discord.limits.enforced = False
        solvers = [Solver(discord, rating, kind.kind) for kind in KINDS for rating in RATINGS]
        if stocks:
            player = Player(discord, Random(1), server_id(1), BYSTANDER, "othello", level="2")
            await player.start()
            end = time.perf_counter() + QUIET_SECONDS
            quiet = await moves_until(lambda: time.perf_counter() > end, player)
            print(f"A bystander's move, with nothing to make: {meters.spread(quiet)}")
        for solver in solvers:
            await solver.open_page()
        if stocks:
            wanted = "SELECT sum(wanted) FROM puzzle_ratings"
            busy = await moves_until(lambda: not bot.value(wanted), player)
            print(f"A bystander's move, while the stock fills: {meters.spread(busy)}")
        for kind in KINDS:
            theirs = [solver for solver in solvers if solver.kind == kind.kind]
            waits = [await solver.take_one() for _ in range(each) for solver in theirs]
            print(f"{kind.kind}, {'stocked' if stocks else 'no stock'}: {meters.spread(waits)}")
    assert " ERROR " not in bot.output, bot.output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=3, help="puzzles for each person and game")
    asked = parser.parse_args()
    for stocks in (True, False):
        with tempfile.TemporaryDirectory() as name:
            asyncio.run(measure(Path(name) / "data", asked.each, stocks=stocks))


if __name__ == "__main__":
    main()
