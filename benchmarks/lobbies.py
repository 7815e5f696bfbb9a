"""What lobbies with nothing new cost: calls to Discord, and processor time.

    python -m benchmarks.lobbies [--servers 1000] [--rounds 6] [--seconds 10]

Two bots are in that many servers each, and one has a lobby in every server. Both are restarted, and
then left idle side by side. Last, a game is played in one server, which teaches the shared learner.
"""

import argparse
import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks import meters
from storage.tables import lobbies
from storage.tables.lobbies import StoredLobby
from tests.databases import in_database
from tests.loopback.players import usable
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord

SETTLING_SECONDS = 30


def add_lobbies(db, server_ids):
    for server_id in server_ids:
        lobbies.save(db, server_id, StoredLobby(server_id, "en-US"))


def calls_to_channels(discord):
    return [call for call in discord.calls if call.path.startswith("channels/")]


async def restarted(stack, data_dir, servers, *, with_lobbies):
    discord = await stack.enter_async_context(LoopbackDiscord(servers))
    in_database(data_dir, add_lobbies, discord.server_ids if with_lobbies else [])
    async with BotProcess(discord, data_dir) as bot:
        await bot.engines_ready()
        posted = "SELECT count(checksum) = count(*) FROM lobbies"
        await until(lambda: bot.value(posted), 600)
    assert len(calls_to_channels(discord)) == servers * with_lobbies
    discord.calls.clear()
    bot = await stack.enter_async_context(BotProcess(discord, data_dir))
    await bot.engines_ready()
    await asyncio.sleep(SETTLING_SECONDS)
    return discord, bot.process.pid, meters.processor_seconds(bot.process.pid)


async def play_a_game(discord):
    shown = []
    await discord.slash(discord.server_ids[0], 1, "noughts play", shown.append)
    await until(lambda: shown and usable(shown[0], "move"))
    board = shown[0]
    while moves := usable(board, "move"):
        await discord.click(1, board, moves[0]["custom_id"])
        await asyncio.sleep(2)
    await asyncio.sleep(SETTLING_SECONDS)


async def main(options, folder):
    async with AsyncExitStack() as stack:
        bots = {
            name: await restarted(stack, folder / name, options.servers, with_lobbies=has)
            for name, has in (("without lobbies", False), ("with lobbies", True))
        }
        idle = {name: [] for name in bots}
        for _ in range(options.rounds):
            before = {name: meters.processor_seconds(pid) for name, (_, pid, _) in bots.items()}
            await asyncio.sleep(options.seconds)
            for name, (_, pid, _) in bots.items():
                idle[name].append((meters.processor_seconds(pid) - before[name]) / options.seconds)
        for name, (discord, _, start_up) in bots.items():
            print(f"{options.servers} servers, {name}")
            print(f"  calls to channels since the restart: {len(calls_to_channels(discord))}")
            print(f"  processor time to start: {start_up:.1f} s")
            print(f"  idle: {meters.plus_minus(idle[name], 1000)} ms a second, n={options.rounds}")
        discord, _, _ = bots["with lobbies"]
        await play_a_game(discord)
        touched = {call.path.split("/")[1] for call in calls_to_channels(discord)}
        print(f"Lobbies written after a game in one server: {len(touched)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=10)
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(parser.parse_args(), Path(name)))
