"""Three real processes on one PostgreSQL, against the loopback Discord."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from random import Random

import pytest

from bot.api.pacing import Pacer
from storage.peers import Claim
from storage.store import Store
from tests.loopback.crashes.games import audit
from tests.loopback.messages import words
from tests.loopback.players import Player, keep_tapping, seat_together, usable
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.servers import server_id
from tests.loopback.visits import Visit

pytestmark = pytest.mark.slow


class Fleet:
    """Server n is in shard n, which process n runs."""

    def __init__(self, discord, data_dir, url, running):
        self.discord, self.data_dir, self.url, self._running = discord, data_dir, url, running
        self.rng = Random(1)
        self.bots = []

    async def launch(self, shard, count=3, **settings):
        settings |= {"PARLOUR_SHARDS": str(count), "PARLOUR_SHARD_IDS": str(shard)}
        bot = BotProcess(self.discord, self.data_dir, PARLOUR_DATABASE_URL=self.url, **settings)
        return await self._running.enter_async_context(bot)

    def player(self, shard, user_id, kind="noughts", **options):
        server_id = self.discord.server_ids[shard]
        return Player(self.discord, self.rng, server_id, user_id, kind, **options)

    async def duel(self, shard, *user_ids):
        """Two people at the first move of a game, and its id."""
        return await self.duel_in(self.discord.server_ids[shard], *user_ids)

    async def duel_in(self, place, *user_ids):
        players = [Player(self.discord, self.rng, place, one, "noughts") for one in user_ids]
        host, guest = seat_together(players)
        await host.start()
        await until(lambda: guest.may("join"))
        await guest.tap()
        mover = await until(lambda: next((one for one in (host, guest) if one.may("move")), None))
        return mover, int(usable(mover.board, "move")[0]["custom_id"].split(":")[2])

    async def screen(self, shard, user_id, command):
        shown = []
        await self.discord.slash(self.discord.server_ids[shard], user_id, command, shown.append)
        return (await until(lambda: [one for one in shown if words(one)]))[-1]

    async def stored(self, query):
        """Wait until a query finds something."""
        async with asyncio.timeout(60):
            while not (rows := self.bots[0].rows(query)):  # noqa: ASYNC110
                await asyncio.sleep(0.25)
        return rows[0][0]


@pytest.fixture
async def fleet(tmp_path, postgres_url):
    async with (
        LoopbackDiscord(servers=3, shards=3, max_concurrency=2) as discord,
        AsyncExitStack() as running,
    ):
        fleet = Fleet(discord, tmp_path / "data", postgres_url, running)
        fleet.bots = [await fleet.launch(shard) for shard in range(3)]
        for bot in fleet.bots:
            await bot.connected()
        await fleet.stored("SELECT 1 FROM heartbeats HAVING count(*) = 3")
        yield fleet
        for bot in fleet.bots:
            assert "Traceback" not in bot.output and "sesame" not in bot.output, bot.output


async def test_one_process_is_killed_and_the_others_play_on(fleet, cluster):
    discord, (first, _, doomed) = fleet.discord, fleet.bots
    assert len(discord.called("PUT applications")) == 1
    assert len(discord.gateway.identifies) == 3 and discord.gateway.hasty_identifies() == []
    twin = await fleet.launch(1)
    tables = [await fleet.duel(shard, 10 + shard, 20 + shard) for shard in range(3)]
    (playing, _), (_, dawdling), (waiting, stranded) = tables
    assert await twin.exit_code() == 1 and len(discord.gateway.identifies) == 3
    assert "already running shard 1" in twin.output.splitlines()[-1]
    assert "Traceback" not in twin.output

    await doomed.kill()
    killed_at = time.time()
    # Both games run out of time now, but only one of them has a process.
    cluster.sql(
        f"UPDATE deadlines SET kind = 'late', due_at = {killed_at}"
        f" WHERE game_id IN ({dawdling}, {stranded})",
        fleet.url,
    )
    for player in playing.company:
        player.rematches = False
    await asyncio.wait_for(keep_tapping(playing.company), 120)
    await fleet.stored(f"SELECT 1 FROM games WHERE id = {dawdling} AND ended_at IS NOT NULL")
    await fleet.stored(f"SELECT 1 FROM heartbeats WHERE at > {killed_at} HAVING count(*) = 2")
    due = f"SELECT due_at FROM deadlines WHERE game_id = {stranded}"
    assert first.value(due) == killed_at
    assert first.value("SELECT count(*) FROM servers WHERE removed_at IS NULL") == 3

    fleet.bots[2] = await fleet.launch(2)
    await fleet.bots[2].connected()
    assert await fleet.stored(f"{due} AND due_at != {killed_at}") > time.time()
    await waiting.tap()
    await until(lambda: waiting.seen)
    assert discord.gateway.hasty_identifies() == []
    assert not any(" ERROR " in bot.output for bot in fleet.bots)


async def test_a_persons_choices_and_erasure_reach_every_process(fleet):
    discord, leaver = fleet.discord, 77
    (elsewhere, _), (far_away, _) = [await fleet.duel(shard, shard, leaver) for shard in (1, 2)]
    for first in (elsewhere, far_away):  # A game that is given up before two moves each is void.
        (second,) = (one for one in first.company if one is not first)
        for mover in (first, second) * 2:
            await until(lambda one=mover: one.may("move"))
            await mover.tap()
    await fleet.stored("SELECT 1 FROM events WHERE kind = 'move' HAVING count(*) = 8")

    async def tap(message, action, values=None, ending=""):
        ids = (part["custom_id"] for part in usable(message, action))
        await discord.click(leaver, message, next(one for one in ids if ending in one), values)

    async def settings_in(shard):
        return str((await fleet.screen(shard, leaver, "me"))["components"])

    async def until_both(settled):
        async with asyncio.timeout(60):
            while not settled(await settings_in(0), await settings_in(1)):  # noqa: ASYNC110
                await asyncio.sleep(0.25)

    untouched = await settings_in(1)
    await tap(await fleet.screen(0, leaver, "me"), "pick", ["False"], "pings")
    await until_both(lambda here, there: here == there != untouched)

    await tap(await fleet.screen(0, leaver, "forget-me"), "erase")
    for player in (elsewhere, far_away):
        await until(lambda one=player: one.game_over and "A former player" in words(one.board))
        assert str(leaver) not in words(player.board).split()
    await until_both(lambda here, there: here == there == untouched)
    for table in ("participants", "records", "results", "seated", "people"):
        assert fleet.bots[0].rows(f"SELECT * FROM {table} WHERE user_id = {leaver}") == []
    assert fleet.bots[0].rows("SELECT user_id, won FROM records ORDER BY 1") == [(1, 1), (2, 1)]
    assert not any(" ERROR " in bot.output for bot in fleet.bots)


async def test_where_the_bot_is_a_visitor_the_process_that_hears_the_taps_keeps_the_clock(
    tmp_path, postgres_url, cluster
):
    def fall_due(game_id, seconds_ago=0):
        due_at = time.time() - seconds_ago
        cluster.sql(f"UPDATE deadlines SET due_at = {due_at} WHERE game_id = {game_id}", fleet.url)

    def deadline(game_id, column):
        return first.value(f"SELECT {column} FROM deadlines WHERE game_id = {game_id}")

    async def sweeps():
        """Wait until shard 0 has surely made a whole sweep."""
        for _ in range(2):
            await fleet.stored(f"SELECT 1 FROM heartbeats WHERE shard = 0 AND at > {time.time()}")

    async with (
        LoopbackDiscord(servers=2, shards=2, max_concurrency=2) as discord,
        AsyncExitStack() as running,
    ):
        # Taps from the server go to shard 1, and those from the group DM to shard 0.
        server, group_dm = server_id(3), server_id(5)
        discord.user_installs = True
        discord.visits |= {server: Visit(in_a_server=True), group_dm: Visit()}
        fleet = Fleet(discord, tmp_path / "data", postgres_url, running)
        fleet.bots = [await fleet.launch(shard, 2, LOOPBACK_HURRY="20") for shard in range(2)]
        first, second = [await bot.connected() for bot in fleet.bots]
        await fleet.stored("SELECT 1 FROM heartbeats HAVING count(*) = 2")

        for place in (server, group_dm):
            idler, game_id = await fleet.duel_in(place, 1, 2)
            pings = len(discord.called("POST webhooks"))
            fall_due(game_id)
            assert (
                await fleet.stored(
                    f"SELECT kind FROM deadlines WHERE game_id = {game_id} AND kind != 'nudge'"
                )
                == "late"
            )
            (ping,) = await until(lambda: discord.called("POST webhooks")[pings:])  # noqa: B023
            assert f"<@{idler.user_id}>" in ping.body["content"]
            await sweeps()
            assert deadline(game_id, "kind") == "late"
            fall_due(game_id)
            await until(lambda: "ran out of time" in words(idler.board))  # noqa: B023

        # An outage of the shard that brings the taps is given back.
        idler, game_id = await fleet.duel_in(server, 3, 4)
        due_at = deadline(game_id, "due_at")
        await discord.gateway.shut_out(1)
        await sweeps()
        discord.gateway.let_in(1)
        await fleet.stored(f"SELECT 1 FROM deadlines WHERE due_at > {due_at}")

        # What shard 0 does to the game is shown by the process that can reach its board.
        erase = await fleet.screen(0, 3, "forget-me")
        await discord.click(3, erase, usable(erase, "erase")[0]["custom_id"])
        await until(lambda: "A former player" in words(idler.board), 30)

        # With no process left that can warn them, nobody loses.
        _, game_id = await fleet.duel_in(server, 5, 6)
        await second.kill()
        fall_due(game_id, seconds_ago=60)
        await fleet.stored(f"SELECT 1 FROM deadlines WHERE game_id = {game_id} AND kind = 'drop'")
    assert not any(" ERROR " in bot.output for bot in fleet.bots)


async def test_postgres_crashes_in_mid_play_and_nothing_is_lost_or_doubled(fleet, cluster):
    async def play_for(seconds):
        with suppress(TimeoutError):
            await asyncio.wait_for(keep_tapping(players), seconds)

    fleet.discord.limits.enforced = False  # These people tap faster than any real ones.
    players = [fleet.player(number % 3, number + 1) for number in range(6)]
    players += [fleet.player(shard, 10 + shard, "othello", level="greedy") for shard in range(3)]
    for player in players:
        await player.start()
    await until(lambda: all(player.choices for player in players))
    crash = asyncio.create_task(asyncio.to_thread(cluster.stop, crash=True))
    try:
        while not crash.done():
            await play_for(0.1)
        await until(lambda: all("out of reach" in bot.output for bot in fleet.bots))
        for shard in range(3):
            newcomer = fleet.player(shard, 50 + shard)
            await newcomer.start()
            assert "could not be saved" in (await until(lambda one=newcomer: one.last.said))[0]
    finally:
        await crash
        await asyncio.to_thread(cluster.start)
    await until(lambda: all("PostgreSQL is back" in bot.output for bot in fleet.bots))

    async with asyncio.timeout(240):
        while not all(player.game_over for player in players):
            for player in players:
                player.rematches = False
                if player.refused:
                    player.look_again()
            await play_for(1)
    totals = await asyncio.to_thread(audit, fleet.data_dir, players, fleet.rng, fleet.url)
    assert totals["results"] >= len(players) and totals["lessons"] >= 6
    assert all(bot.process.returncode is None for bot in fleet.bots)


async def test_processes_together_keep_to_the_bots_calls_a_second(tmp_path, postgres_url):
    async def call(pacer, channel_id):
        async with pacer.turn(channel_id):
            pass

    async with AsyncExitStack() as opened:
        pacers = [Pacer() for _ in range(3)]
        for shard, pacer in enumerate(pacers):
            store = await Store.open(tmp_path, postgres_url, Claim(3, (shard,)))
            opened.push_async_callback(store.close)
            pacer.share_with(store.peers)
        began = time.monotonic()
        await asyncio.gather(*(call(pacer, channel) for pacer in pacers for channel in range(17)))
        assert time.monotonic() - began > 1  # 51 calls cannot fit in Discord's second.
