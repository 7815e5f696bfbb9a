"""The real process under load, over the loopback Discord with its rate limits enforced.

    python -m benchmarks.load GROUP_CASES.jsonl [--games 10000] [--rates 150 200 300] [--cold]

Pictures are on, and every REST call takes 50 ms. Half the games are begun by an earlier process
whose tokens are then expired, so they must also be read back from the database when first clicked.
The simulated Discord and its players share the machine's cores with the bot.
"""

import argparse
import asyncio
import gc
import json
import tempfile
import time
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path
from random import Random

from benchmarks import club, meters
from tests.loopback.players import Player
from tests.loopback.process import BotProcess, until

TOP_LEVEL_EVERY = 20
SLOW_CLOCK_EVERY = 20
TOURNAMENTS = 30
TABLE_EVERY_SECONDS = 10
MEMORY_EVERY_SECONDS = 3
SETTLE_SECONDS = 8
OPTION_LENGTH = 6000


def hard_tables(path):
    """The largest sparse tables that fit in a slash option."""
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    fitting = [c for c in cases if "sparse" in c["kind"] and len(c["text"]) < OPTION_LENGTH]
    fitting.sort(key=lambda case: -case["order"])
    return [case["text"].replace("\n", ";") for case in fitting[:6]]


def full_club(discord, rng, player=Player):
    return club.Club(
        discord,
        rng,
        player=player,
        top_every=TOP_LEVEL_EVERY,
        slow_every=SLOW_CLOCK_EVERY,
        tournaments=TOURNAMENTS,
    )


async def bare_handler(folder, rate, seconds):
    async with club.discord_for(10) as discord, BotProcess(discord, folder / "bare", "bare") as bot:
        await bot.connected()
        message = discord.messages.post(discord.server_ids[0], {"components": [{"custom_id": "a"}]})
        await club.at_rate(rate, rate * seconds, lambda _: discord.click(1, message, "a"))
        await asyncio.sleep(1)
    waits = meters.spread(one.waited for one in discord.interactions.values())
    print(f"Bare discord.py handler, {rate} clicks a second\n  acknowledged: {waits}")


async def watch_memory(bot, samples):
    while True:
        samples.append(await asyncio.to_thread(meters.megabytes, bot.process.pid))
        await asyncio.sleep(MEMORY_EVERY_SECONDS)


async def ask_for_heavy_work(discord, tables, seconds, answers):
    """Hard tables and a chart, so that their workers compete for the cores and count as memory."""
    sent = []

    async def ask(number):
        asker = (discord.server_ids[0], 10**6 + len(discord.interactions))
        table = tables[number % len(tables)]
        sent.append(await discord.slash(*asker, "group complete", answers.append, table=table))
        if number == 1:
            sent.append(await discord.slash(*asker, "noughts brain"))

    await club.at_rate(1 / TABLE_EVERY_SECONDS, max(1, seconds // TABLE_EVERY_SECONDS), ask)
    return sent


async def measure(members, bot, tables, rate, seconds):
    discord, answers, memory = members.discord, [], []
    for player in members.players:
        player.reply_times.clear()
    discord.calls.clear()

    watching = asyncio.create_task(watch_memory(bot, memory))
    began, spent = time.perf_counter(), meters.processor_seconds(bot.process.pid)
    clicks, commands = await asyncio.gather(
        members.play(rate, seconds), ask_for_heavy_work(discord, tables, seconds, answers)
    )
    took = time.perf_counter() - began
    cores = (meters.processor_seconds(bot.process.pid) - spent) / took
    await asyncio.sleep(SETTLE_SECONDS)
    watching.cancel()

    sent = clicks + commands
    missed = sum(one.answer_type is None for one in sent)
    busy = sum(any("busy" in line for line in one.said) for one in sent)
    refused = sum(bool(one.said) for one in sent) - busy
    solved = sum("Explain" in str(answer) for answer in answers)
    peak = max(memory, key=sum)
    print(f"Parlour, {rate} clicks a second: {len(sent)} in {took:.0f} s, on {cores:.2f} cores")
    print(f"  acknowledged: {meters.spread(one.waited for one in sent if one.waited)}")
    print(f"  missed 3 s: {missed}; told busy: {busy}; otherwise refused: {refused}")
    print(f"  errors: {bot.output.count(' ERROR ')}; tables solved: {solved} of {len(answers)}")
    print(f"  games still waiting {SETTLE_SECONDS} s later: {len(members.stuck)}")
    report_replies(members.players)
    print(f"  peak memory: {sum(peak):.0f} MB ({' + '.join(f'{size:.0f}' for size in peak)})")
    report_calls(discord)


def report_replies(players):
    replies = defaultdict(list)
    for player in players:
        against = player.options.get("level", "default") if player.alone else "people"
        replies[player.kind, against] += player.reply_times
    for (kind, against), times in sorted(replies.items()):
        if len(times) > 1:
            print(f"  move and reply on screen, {kind} {against}: {meters.spread(times)}")


def report_calls(discord):
    times = [call.at for call in discord.bot_token_calls]
    most = max((bisect_left(times, at + 1) - index for index, at in enumerate(times)), default=0)
    print(f"  REST calls by status: {dict(discord.statuses)}")
    print(f"  with the bot's token: {len(times)}, at most {most} in any second", flush=True)


async def under_load(data_dir, tables, games, rates, seconds):
    rng = Random(1)
    async with club.discord_for(games) as discord:
        members = full_club(discord, rng)
        shuffled = rng.sample(members.tables, len(members.tables))
        async with BotProcess(discord, data_dir) as bot:
            await bot.engines_ready()
            await members.sit_down(shuffled[::2])
            await asyncio.sleep(3)
            bot.process.terminate()
            await bot.exit_code()
        discord.interactions.expire()
        for player in members.players:
            if not player.alone:  # Others' moves cannot reach their panel, so they open another.
                player.panel = None
                player.look_again()
        async with BotProcess(discord, data_dir) as bot:
            await bot.engines_ready()
            await members.sit_down(shuffled[1::2])
            await members.begin_tournaments()
            gc.disable()  # A pause in this process would be charged to the bot.
            for number, rate in enumerate(rates):
                print(bot.value("SELECT count(*) FROM games WHERE ended_at IS NULL"), "live games")
                await measure(members, bot, tables, rate, seconds // 3 if number else seconds)
            assert bot.process.returncode is None, bot.output


async def cold_start(folder):
    async with club.discord_for(1000) as discord:
        members = club.Club(discord, Random(1), ["noughts", "othello", "hearts"])
        players = Random(1).sample([one for one in members.players if one.alone], 200)
        cache = str(folder / "empty-cache")
        async with BotProcess(discord, folder / "cold", NUMBA_CACHE_DIR=cache) as bot:
            await bot.connected()
            began, memory = time.perf_counter(), []
            watching = asyncio.create_task(watch_memory(bot, memory))

            async def begin_and_move(number):
                player = players[number % len(players)]
                await (player.tap() if player.choices else player.start())

            await club.at_rate(20, 2 * len(players), begin_and_move)
            await until(lambda: all(player.choices for player in players), 600)
            watching.cancel()
            took, waits = time.perf_counter() - began, discord.interactions.values()
            print(f"Cold Numba cache: every game had its reply after {took:.0f} s")
            print(f"  acknowledged: {meters.spread(one.waited for one in waits)}")
            print(f"  peak memory: {max(map(sum, memory)):.0f} MB")


async def main(options, folder):
    tables, rates = hard_tables(options.group_cases), options.rates
    await under_load(folder / "data", tables, options.games, rates, options.seconds)
    await bare_handler(folder, rates[0], min(10, options.seconds))
    if options.cold:
        await cold_start(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("group_cases", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--rates", type=int, nargs="+", default=[150])
    parser.add_argument(
        "--seconds", type=int, default=60, help="at the first rate; the others get a third"
    )
    parser.add_argument("--cold", action="store_true", help="also start on an empty Numba cache")
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(parser.parse_args(), Path(name)))
