"""What the whole-bot benchmarks share: a club of simulated players, and ways to measure it."""

import asyncio
import statistics
import time
from contextlib import suppress

import psutil

from benchmarks.sampling import standard_error
from tests.loopback.players import Player
from tests.loopback.process import until

SERVERS = 100
REST_DELAY = 0.05
TOP_LEVELS = {"noughts": "perfect", "othello": "8", "hearts": "expert"}


def members(discord, rng, kinds, *, top_every=20, **hearts_options):
    """A player for each of `kinds` in each server, spread so that the top level is in all three."""
    players = []
    for kind in kinds:
        for server_id in discord.server_ids:
            options = dict(hearts_options) if kind == "hearts" else {}
            if top_every and len(players) % top_every == 0:
                options["level"] = TOP_LEVELS[kind]
            players.append(Player(discord, rng, server_id, len(players) + 1, kind, **options))
    return players


async def engines_ready(bot):
    await bot.connected()
    await until(lambda: bot.output.count("engine is ready") >= 2, 600)


async def at_rate(rate, count, act):
    """Call `act` on a fixed schedule, however slowly the bot answers."""
    start = time.perf_counter()
    for number in range(count):
        if (early := start + number / rate - time.perf_counter()) > 0:
            await asyncio.sleep(early)
        await act(number)


async def sit_down(players, rate=80):
    """Start every game, and get Hearts out of its lobby."""
    await at_rate(rate, len(players), lambda number: players[number].start())
    await until(lambda: all(player.choices for player in players))
    hosts = [player for player in players if player.kind == "hearts"]
    await at_rate(rate / 4, len(hosts), lambda number: hosts[number].tap())
    await until(lambda: all(player.choices for player in players))


def megabytes(bot):
    """The resident memory of the bot and of each of its workers. Shared pages count in each."""
    main = psutil.Process(bot.process.pid)
    sizes = []
    for process in (main, *main.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss / 1e6)
    return sizes


def mean_and_error(values):
    return statistics.fmean(values), standard_error(values)


def spread(seconds):
    """A line of timings in milliseconds."""
    times = sorted(1000 * one for one in seconds)
    mean, error = mean_and_error(times)
    median, high = (times[int(share * (len(times) - 1))] for share in (0.5, 0.99))
    return (
        f"n={len(times)} mean {mean:.1f} ± {error:.1f}, median {median:.0f}, "
        f"99% {high:.0f}, worst {times[-1]:.0f} ms"
    )
