"""The ceiling, a minute at twice the ceiling, and peak memory, beside a released version.

    python -m benchmarks.rush GROUP_CASES.jsonl [--keep FOLDER] [--games 10000] [--passes 4]

Each version in turn seats the club of `benchmarks.load`, with pictures and Discord's rate limits
on. A click is prompt if it is acknowledged within 250 ms, of which the REST call takes 50, and is
not turned away. The rate steps up after each ten seconds in which 99% were prompt, and otherwise
down. The ceiling is the mean of the rates that passed after the first failure. Earlier passes do
not count, since the games are then at their first moves, which cost less.

Last, the version is given everything else that takes memory: a lobby in each server, the puzzle
stock, the Hearts learner, hard group tables and a chart.
"""

import argparse
import asyncio
import gc
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks import club, load, meters, versions
from benchmarks.next_puzzle import RATINGS, Solver
from cogs.daily.stock import KINDS
from tests.loopback.players import Player
from tests.loopback.process import BotProcess, until

PROMPT_SECONDS, PROMPT_SHARE = 0.25, 0.99
STEP_SECONDS, REST_SECONDS = 10, 1.5
FIRST_STEPS, LATER_STEPS = 1.25, 1.08
"""The factor by which the rate changes, before and after the first failure."""
RECOVERY_SECONDS, RECOVERED_FOR_SECONDS = 12, 3
LEAST_RATE = 10
LEARNER_GAMES = 20
NEW_GAMES = ("rematch", "join", "start")


def was_turned_away(click):
    return any("busy" in line for line in click.said)


def was_served(click):
    return click.answer_type is not None and not click.said


def is_prompt(click):
    answered = click.answer_type is not None and not was_turned_away(click)
    return answered and click.waited <= PROMPT_SECONDS


def prompt_share(clicks):
    return sum(map(is_prompt, clicks)) / max(1, len(clicks))


async def offer(members, rate, seconds):
    """The clicks that reached the bot, in order."""
    members.discord.calls.clear()
    return [one for one in await members.play(rate, seconds) if not one.outdated]


async def find_ceiling(members, rate, passes):
    """The rates that passed after the first failure."""
    found, has_failed = [], False
    while len(found) < passes:
        assert rate > LEAST_RATE, "no rate is served promptly"
        clicks = await offer(members, rate, STEP_SECONDS)
        await asyncio.sleep(REST_SECONDS)
        passed = prompt_share(clicks) >= PROMPT_SHARE
        print(f"    {rate:.0f} a second: {prompt_share(clicks):.1%} of {len(clicks)}", flush=True)
        if passed and has_failed:
            found.append(len(clicks) / STEP_SECONDS)
        has_failed |= not passed
        rate *= (LATER_STEPS if has_failed else FIRST_STEPS) ** (1 if passed else -1)
    return found


def counts(bot):
    """What must not happen during a rush: a loss on time, and work that could have waited."""
    late = "SELECT count(*) FROM events WHERE kind = 'away' OR detail = 'timed out'"
    reviewed = "SELECT count(*) FROM results WHERE themes IS NOT NULL"
    can_review = bot.value("SELECT count(*) FROM pragma_table_info('results') WHERE name='themes'")
    return Counter(late=bot.value(late), reviewed=bot.value(reviewed) if can_review else 0)


async def overload(members, bot, ceiling, seconds):
    before, began = await asyncio.to_thread(counts, bot), time.perf_counter()
    clicks = await offer(members, 2 * ceiling, seconds)
    ended = time.perf_counter()
    later, after = await asyncio.gather(
        offer(members, ceiling / 2, RECOVERY_SECONDS), asyncio.to_thread(counts, bot)
    )
    await asyncio.sleep(REST_SECONDS)
    each_second = Counter(int(one.sent_at - began) for one in clicks if was_served(one))
    served = [each_second[second] for second in range(int(ended - began))]
    print(f"  offered {len(clicks) / (ended - began):.0f} a second for {ended - began:.0f} s")
    print(f"    served a second: {meters.plus_minus(served)}", end=", ")
    print(f"or {meters.plus_minus(served, 100 / ceiling)}% of the ceiling")
    print(f"    answered: {meters.spread(one.waited for one in clicks if one.waited)}")
    print(f"    missed 3 s: {sum(one.answer_type is None for one in clicks)} of {len(clicks)}")
    for name, is_new in (("new games", True), ("moves", False)):
        kind = [one for one in clicks if (one.custom_id.split(":")[1] in NEW_GAMES) == is_new]
        print(f"    {name} turned away: {sum(map(was_turned_away, kind))} of {len(kind)}")
    print(f"    games reviewed in idle time: {after['reviewed'] - before['reviewed']}")
    print(f"    lost on time: {after['late'] - before['late']}")
    print(f"    at half the ceiling, 99% were prompt again {recovery(later, ended)}", flush=True)


def recovery(clicks, ended):
    for tenths in range(10 * (RECOVERY_SECONDS - RECOVERED_FOR_SECONDS)):
        start = ended + tenths / 10
        window = [one for one in clicks if 0 <= one.sent_at - start < RECOVERED_FOR_SECONDS]
        if prompt_share(window) >= PROMPT_SHARE:
            return f"after {tenths / 10} s"
    return f"at no time within {RECOVERY_SECONDS - RECOVERED_FOR_SECONDS} s"


async def add_lobbies_stock_and_learner(discord, bot):
    for kind, rating in zip(KINDS, RATINGS, strict=False):
        await Solver(discord, rating, kind.kind).open_page()  # Each page orders some stock.
    servers = discord.server_ids
    await club.at_rate(35, len(servers), lambda at: discord.slash(servers[at], 1, "lobby"))
    learners = [
        [Player(discord, Random(at), server_id, 2 * 10**6 + at, "hearts", level="learner")]
        for at, server_id in enumerate(servers[-LEARNER_GAMES:])
    ]
    for table in learners:
        await club.seat(table)
    stock = "SELECT count(*) FROM puzzles WHERE source = 'stock'"
    await until(lambda: bot.value(stock))
    lobbies = bot.value("SELECT count(message_id) FROM lobbies")
    print(f"  added {lobbies} lobbies, {bot.value(stock)} puzzles, {len(learners)} learners' games")


async def measure(version, options, folder):
    """Returns the rates that make up its ceiling."""
    print(f"The {version.name}", flush=True)
    memory = []
    async with (
        club.discord_for(options.games) as discord,
        BotProcess(discord, folder / version.name, **version.environment) as bot,
    ):
        members = load.full_club(discord, Random(1), version.player)
        await bot.engines_ready()
        watching = asyncio.create_task(load.watch_memory(bot, memory))
        await members.sit_down()
        await members.begin_tournaments()
        await offer(members, options.first_rate / 2, STEP_SECONDS)  # Unmeasured, to fill caches.
        print(f"  {bot.value('SELECT count(*) FROM games WHERE ended_at IS NULL')} live games")
        passed = await find_ceiling(members, options.first_rate, options.passes)
        print(f"  ceiling: {meters.plus_minus(passed)} clicks a second, in {len(passed)} steps")
        await overload(members, bot, sum(passed) / len(passed), options.seconds)
        if version is versions.CHECKOUT:
            await add_lobbies_stock_and_learner(discord, bot)
        tables = load.hard_tables(options.group_cases)
        seconds = 2 * load.TABLE_EVERY_SECONDS
        heavy_work = load.ask_for_heavy_work(discord, tables, seconds, [])
        await asyncio.gather(heavy_work, offer(members, options.first_rate / 2, seconds))
        watching.cancel()
        peak, live = max(memory, key=sum), "SELECT count(*) FROM games WHERE ended_at IS NULL"
        print(f"  peak memory: {sum(peak):.0f} MB ({' + '.join(f'{one:.0f}' for one in peak)})")
        print(f"  {bot.value(live)} live games at the end; errors: {bot.output.count(' ERROR ')}")
    return passed


async def main(options, folder):
    gc.disable()  # A pause in this process would be charged to the bot.
    old = await measure(versions.release(options, folder), options, folder)
    gc.collect()
    new = await measure(versions.CHECKOUT, options, folder)
    (old, old_error), (new, new_error) = map(meters.mean_and_error, (old, new))
    error = new / old * ((old_error / old) ** 2 + (new_error / new) ** 2) ** 0.5
    print(f"Ratio of the ceilings: {new / old:.2f} ± {error:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("group_cases", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--passes", type=int, default=4, help="that make up a ceiling")
    parser.add_argument("--seconds", type=int, default=60, help="at twice the ceiling")
    parser.add_argument("--first-rate", type=int, default=150)
    versions.add_options(parser)
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(parser.parse_args(), Path(name)))
