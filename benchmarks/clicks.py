"""Processor time for a click, workers included, beside a released version in the same run.

    python -m benchmarks.clicks [--keep FOLDER] [--rounds 6] [--seconds 8] [--rate 60]

Each version has a club of its own with 300 games, at the default levels and with pictures on. The
two take turns, so that the machine's neighbours weigh on both alike. A card that plays itself costs
time, but is no click.
"""

import argparse
import asyncio
import tempfile
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from benchmarks import club, meters, versions
from tests.loopback.process import BotProcess

SETTLE_SECONDS = 1.5
FORCED_CARDS_SECONDS = 10
"""Long enough for a run of forced cards to play itself, so that its table does not look stuck."""


@dataclass
class Contender:
    members: club.Club
    pids: list
    """The processes whose time is measured."""
    costs: list = field(default_factory=list)
    """For each round, each process's seconds a click."""
    on_loop: list = field(default_factory=list)
    """For each round, the seconds a click on the thread of the first process's event loop."""
    clicks: int = 0
    calls: int = 0
    refused: int = 0

    async def play(self, rate, seconds):
        discord = self.members.discord
        discord.calls.clear()
        before = list(map(meters.processor_seconds, self.pids))
        loop_before = meters.loop_seconds(self.pids[0])
        sent = await self.members.play(rate, seconds)
        await asyncio.sleep(SETTLE_SECONDS)
        after = map(meters.processor_seconds, self.pids)
        self.costs.append([(b - a) / len(sent) for a, b in zip(before, after, strict=True)])
        self.on_loop.append((meters.loop_seconds(self.pids[0]) - loop_before) / len(sent))
        self.clicks += len(sent)
        self.calls += len(discord.calls)
        self.refused += sum(bool(one.said) or one.answer_type is None for one in sent)

    @property
    def totals(self):
        return list(map(sum, self.costs))

    def __str__(self):
        return (
            f"{meters.plus_minus(self.totals, 1000)} ms a click, "
            f"{meters.plus_minus(self.on_loop, 1000)} on the event loop; {self.clicks} clicks, "
            f"{self.calls / self.clicks:.2f} REST calls each, {self.refused} refused or missed, "
            f"{len(self.members.stuck)} games stuck"
        )


async def take_turns(contenders, rounds, rate, seconds):
    for contender in contenders:
        await contender.members.play(rate, seconds)  # Unmeasured, to fill caches.
        await asyncio.sleep(SETTLE_SECONDS)
    for _ in range(rounds):
        for contender in contenders:
            await contender.play(rate, seconds)
    await asyncio.sleep(FORCED_CARDS_SECONDS)


def ratio(costs, baseline):
    return meters.plus_minus([cost / base for cost, base in zip(costs, baseline, strict=True)])


def add_options(parser):
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=8)
    # Well below the ceiling, since a click that is turned away costs next to nothing.
    parser.add_argument("--rate", type=int, default=60)


async def main(options, folder):
    contenders = {}
    async with AsyncExitStack() as stack:
        for version in (versions.release(options, folder), versions.CHECKOUT):
            discord = await stack.enter_async_context(club.discord_for(options.games))
            bot = BotProcess(discord, folder / version.name, **version.environment)
            await stack.enter_async_context(bot)
            await bot.engines_ready()
            members = club.Club(discord, Random(1), player=version.player)
            contenders[version.name] = Contender(members, [bot.process.pid])
        for contender in contenders.values():
            await contender.members.sit_down()
        await take_turns(contenders.values(), options.rounds, options.rate, options.seconds)
    for name, contender in contenders.items():
        print(f"The {name}: {contender}")
    old, new = contenders.values()
    print(f"Ratio: {ratio(new.totals, old.totals)}")
    print(f"Ratio on the event loop: {ratio(new.on_loop, old.on_loop)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    versions.add_options(parser)
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(parser.parse_args(), Path(name)))
