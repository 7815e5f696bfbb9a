"""The real process, over real sockets, against the loopback Discord."""

import asyncio
import re
import signal
import subprocess
import sys
from random import Random

import aiohttp
import psutil
import pytest

from storage import schema
from tests.loopback import payloads
from tests.loopback.crashes.games import audit
from tests.loopback.crashes.killing import crash_and_audit
from tests.loopback.faults import UNTIL_MENDED
from tests.loopback.messages import shows_a_picture, words
from tests.loopback.players import Player, keep_tapping, seat_together, usable
from tests.loopback.process import BotProcess, free_port, until
from tests.loopback.server import TOKEN, LoopbackDiscord

pytestmark = pytest.mark.slow


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


async def sit_down(discord, kind="othello", **options):
    player = Player(discord, Random(1), discord.server_ids[0], 7, kind, **options)
    await player.start()
    await until(lambda: player.choices)
    return player


async def play_a_move(player):
    await player.tap()
    await until(lambda: player.choices)


def moves_stored(bot):
    return bot.value("SELECT count(*) FROM events WHERE kind = 'move'")


async def test_it_plays_stops_cleanly_and_carries_on_without_syncing_again(discord, data_dir):
    async with BotProcess(discord, data_dir, PARLOUR_LOG_LEVEL="debug") as bot:
        await bot.connected()
        player = await sit_down(discord, level="greedy")
        await play_a_move(player)
        bot.process.terminate()
        assert await bot.exit_code() == 0
    # View Channel, Send Messages, Attach Files, Create Public Threads, Send Messages in Threads and
    # Create Events.
    assert f"permissions={sum(1 << bit for bit in (10, 11, 15, 16, 35, 38, 44))}" in bot.output
    assert "scope=bot+applications.commands" in bot.output
    assert TOKEN not in bot.output and "secret" not in bot.output and "Traceback" not in bot.output
    assert not (data_dir / "parlour.db-wal").exists()

    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        await play_a_move(player)
        bot.process.send_signal(signal.SIGINT)
        assert await bot.exit_code() == 0
    assert "Traceback" not in bot.output
    assert moves_stored(bot) == 4
    assert len(discord.called("PUT applications")) == 1

    discord.commands[0]["description"] = "As an older version had it"
    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
    assert len(discord.called("PUT applications")) == 2


async def test_the_entry_point_of_an_activity_is_kept_and_is_no_reason_to_sync(discord, data_dir):
    discord.commands = [payloads.entry_point()]
    for _ in range(2):
        async with BotProcess(discord, data_dir) as bot:
            await bot.connected()
        assert payloads.entry_point() in discord.commands and len(discord.commands) > 1
        assert len(discord.called("PUT applications")) == 1


async def test_people_play_people_on_two_shards(data_dir):
    rng = Random(1)
    async with (
        LoopbackDiscord(servers=2, shards=2, max_concurrency=2) as discord,
        BotProcess(discord, data_dir) as bot,
    ):
        await bot.connected()
        discord.limits.enforced = False  # These people tap faster than any real ones.
        here, there = discord.server_ids
        tables = [
            seat_together([Player(discord, rng, here, one, "noughts") for one in (1, 2)]),
            seat_together([Player(discord, rng, here, one, "othello") for one in (3, 4)]),
            seat_together(
                [Player(discord, rng, there, one, "hearts", hands=1) for one in (5, 6, 7, 8)]
            ),
        ]
        for host, *_ in tables:
            host.rematches = False
            await host.start()
        players = [player for table in tables for player in table]
        await asyncio.wait_for(keep_tapping(players), 120)
    assert all(player.reply_times for player in players)
    assert [one for one in discord.interactions.values() if one.said or one.outdated] == []
    assert discord.gateway.hasty_identifies() == []
    assert bot.value("SELECT count(*) FROM results") == 8


async def test_a_refused_token_is_one_line(discord, data_dir):
    async with BotProcess(discord, data_dir, DISCORD_TOKEN="not.our.token") as bot:
        assert await bot.exit_code() == 1
    (line,) = bot.output.splitlines()
    assert "Discord refused DISCORD_TOKEN" in line and "not.our.token" not in line


async def test_no_fault_on_the_wire_loses_a_move(discord, data_dir):
    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        player = await sit_down(discord, level="greedy")

        by_token = "POST interactions|PATCH webhooks"
        discord.faults.fail(by_token, 429, times=2)
        await play_a_move(player)
        discord.faults.fail(by_token, 502)
        await play_a_move(player)
        discord.faults.fail("POST interactions", 404, code=10062)
        await play_a_move(player)

        discord.faults.fail(by_token, 401, code=50027)
        calls = len(discord.bot_token_calls)
        await play_a_move(player)
        assert discord.statuses[401] == 1
        assert len(discord.bot_token_calls) == calls + 1

        await discord.gateway.drop()
        await bot.connected()
        assert discord.gateway.resumes == 1
        await play_a_move(player)
        assert discord.faults.waiting == []
        assert moves_stored(bot) == 10

        taps = [part["custom_id"] for part in usable(player.board, "move")] * 2
        before = words(player.board)
        sent = await asyncio.gather(*(discord.click(7, player.board, tap) for tap in taps))
        await until(lambda: all(one.waited for one in sent) and words(player.board) != before)
        await until(lambda: usable(player.board, "move"))
        assert moves_stored(bot) == 12
        assert not any(one.said for one in sent)


async def test_stopping_it_during_play_troubles_nobody(discord, data_dir):
    discord.delay, discord.limits.enforced = 0.05, False
    rng, kinds = Random(1), ["noughts", "othello", "hearts"] * 3
    players = [Player(discord, rng, 1000, 1 + seat, kind) for seat, kind in enumerate(kinds)]

    async def make_two_moves(player):
        """And then wait, since a quick game could be over before another's engine has loaded."""
        player.rematches = False
        await player.start()
        while await until(lambda: player.choices) and len(player.seen) < 2:
            await player.tap()

    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        await asyncio.gather(*map(make_two_moves, players))
        enough = len(discord.interactions) + 2 * len(players)
        tapping = asyncio.create_task(keep_tapping(players))
        await until(lambda: len(discord.interactions) >= enough)
        bot.process.terminate()
        assert await bot.exit_code() == 0
        tapping.cancel()
    assert not re.search("Traceback|ERROR|Session is closed|never", bot.output), bot.output
    said = {line for one in discord.interactions.values() for line in one.said}
    assert all("restarting" in line for line in said), said
    assert audit(data_dir, players, rng)["moves shown"] >= 2 * len(players)


async def test_a_panel_that_is_replaced_on_its_way_is_not_left_behind(discord, data_dir):
    def panels():
        return [one for one in discord.messages.values() if usable(one, "card")]

    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        player = await sit_down(discord, "hearts", level="easy")
        await player.tap()
        await until(lambda: player.may("card") and usable(player.board, "hand"))
        discord.delay, posted = 0.5, len(discord.called("POST webhooks"))
        (my_hand,) = usable(player.board, "hand")
        for tap in (1, 2):
            await discord.click(player.user_id, player.board, my_hand["custom_id"])
            await until(lambda tap=tap: len(discord.called("POST webhooks")) == posted + tap)
            discord.delay = 0
        await until(lambda: all(call.status for call in discord.called("POST webhooks")))
        await until(lambda: len(panels()) == 1, 30)


async def test_a_private_display_never_fills_a_public_thinking(discord, data_dir):
    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        reader, other = seat_together(
            [Player(discord, Random(1), 1000, n, "othello") for n in (1, 2)]
        )
        await reader.start()
        await other.move()
        settings = []
        await discord.slash(1000, 1, "me", settings.append, view="text")
        await until(lambda: settings and reader.may("move"))
    # After a restart the board's picture must be drawn, so the private text is ready first.
    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        await reader.ask("game show")
        await until(lambda: reader.last.answer_type and shows_a_picture(reader.board))
        await until(lambda: any(call.status for call in discord.called("POST webhooks")))
        assert reader.panel and not shows_a_picture(reader.panel)


@pytest.mark.parametrize("status", [403, 400])
async def test_refused_uploads_become_text_and_no_edit_can_mention_anyone(
    discord, data_dir, status
):
    (discord.faults.refuse_uploads if status == 403 else discord.faults.refuse_pictures)()
    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        # Casual, or the review below could bear on it, and would ask before it showed anything.
        othello = await sit_down(discord, level="greedy", rated=False)
        await play_a_move(othello)
        discord.interactions.expire()  # So the board is edited with the bot's own token.
        await discord.slash(othello.server_id, 7, "game resign")
        await until(lambda: any(call.status == 200 for call in discord.called("PATCH channels")))
        hearts = await sit_down(discord, "hearts", level="easy")
        for _ in range(3):
            await play_a_move(hearts)

        noughts = await sit_down(discord, "noughts")
        noughts.rematches = False
        await asyncio.wait_for(keep_tapping([noughts]), 60)
        for command, options in [
            ("group complete", {"table": "e a; a ?"}),
            ("othello review", {"transcript": "f5d6c3"}),
            ("noughts brain", {}),
        ]:
            refusals, answers = discord.statuses[status], []
            asked = await discord.slash(1000, 7, command, answers.append, **options)
            await until(lambda before=refusals: discord.statuses[status] > before)
            await until(lambda answers=answers: answers and words(answers[0]))
            assert not asked.said
    assert " ERROR " not in bot.output, bot.output
    assert not any(one.said for one in discord.interactions.values())
    edits = [call.body for call in discord.called("PATCH")]
    edits += [call.body["data"] for call in discord.called("callback") if call.body["type"] == 7]
    assert all(edit["allowed_mentions"] == {"parse": []} for edit in edits)


async def test_a_wrong_clock_hides_no_hand_and_an_old_table_is_posted_anew(discord, data_dir):
    discord.clock_offset = -3600
    async with BotProcess(discord, data_dir) as bot:
        await bot.connected()
        player = await sit_down(discord, "hearts", level="easy")
        await play_a_move(player)
        await until(lambda: usable(player.panel, "card"))

        discord.interactions.expire()
        discord.faults.fail("PATCH channels", 429, code=30046, retry_after=4, times=UNTIL_MENDED)
        old_table = player.board["id"]
        await discord.slash(player.server_id, 7, "game resign")
        await until(lambda: old_table not in discord.messages)
        await until(lambda: bot.value("SELECT message_id FROM games") != int(old_table))
    (table,) = [one for one in discord.messages.values() if usable(one, "rematch")]
    assert bot.value("SELECT message_id FROM games") == int(table["id"])
    assert len(discord.called("PATCH channels")) == 1


async def test_what_a_host_can_do_while_it_runs(discord, data_dir, tmp_path):
    port = free_port()

    async def parlour(*arguments):
        command = [sys.executable, "-m", "cli", *arguments]
        environment = {**bot.environment, "DISCORD_TOKEN": ""}
        options = {"env": environment, "cwd": tmp_path, "capture_output": True, "text": True}
        return await asyncio.to_thread(subprocess.run, command, **options)

    async with BotProcess(discord, data_dir, PARLOUR_METRICS_PORT=port) as bot:
        await bot.connected()
        await play_a_move(await sit_down(discord, "noughts"))

        assert (await parlour("backup", "copy.db")).returncode == 0
        with schema.read_only(tmp_path / "copy.db") as db:
            assert db.execute("SELECT count(*) FROM events WHERE kind = 'move'").fetchone() == (2,)
        for command in (["restore", "copy.db"], ["noughts", "train"]):
            refused = await parlour(*command)
            assert (refused.returncode, "already running" in refused.stderr) == (1, True)
        async with BotProcess(discord, data_dir) as second:
            assert await second.exit_code() == 1
        assert "already running" in second.output

        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            metrics = await (await http.get("/metrics")).text()
        assert await bot.until_health(200) == "ok\n"
        assert "parlour_acknowledge_seconds_count 2.0" in metrics
        assert "parlour_live_games 1.0" in metrics
        assert 'parlour_thinking_queue{lane="think"} 0.0' in metrics
        assert "parlour_errors_total 0.0" in metrics
        listening = [
            c.laddr
            for c in psutil.Process(bot.process.pid).net_connections()
            if c.status == "LISTEN"
        ]
        assert listening == [("127.0.0.1", int(port))]

        await discord.slash(discord.server_ids[0], 7, "group complete", table="e a; a ?")
        await until(
            lambda: any(
                "answer" in words(one) or "C₂" in words(one) for one in discord.messages.values()
            )
        )
        workers = psutil.Process(bot.process.pid).children()
    assert workers
    await until(lambda: not any(_alive(worker) for worker in workers))


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_killing_it_loses_nothing_and_counts_nothing_twice(data_dir):
    totals = await crash_and_audit(data_dir, kills=5, seed=1)
    assert totals["results"] >= 9 and totals["moves shown"] > 50
    assert totals["Hearts hands learned"] >= 4 and totals["puzzle attempts shown"]
    assert totals["lobby checks"] == 6
