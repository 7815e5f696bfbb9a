"""Playing where the bot is not a member, and so has nothing but interactions' tokens."""

import asyncio
import json
from random import Random

import pytest

from storage.tables import servers
from tests.databases import in_database
from tests.loopback.interactions import MODAL
from tests.loopback.messages import words
from tests.loopback.payloads import EPHEMERAL
from tests.loopback.players import Player, keep_tapping, seat_together, usable
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.visits import Visit

pytestmark = pytest.mark.slow

GROUP_DM, OTHER_DM, STRANGE_SERVER, STRICT_SERVER = 71, 72, 73, 74
TURN_SECONDS = 2
NEEDS_A_GAME = {
    "game show": "noughts",
    "game move": "noughts",
    "game resign": "noughts",
    "game stop": "noughts",
    "hearts hand": "hearts",
}
OPTIONS = {
    "game move": {"move": "b2"},
    "group show": {"group": "S3"},
    "noughts train": {"games": 1},
    "othello review": {"transcript": "f5d6c3"},
}


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        discord.user_installs = True
        discord.limits.enforced = False
        discord.visits |= {
            GROUP_DM: Visit(),
            OTHER_DM: Visit(),
            STRANGE_SERVER: Visit(in_a_server=True),
            STRICT_SERVER: Visit(in_a_server=True, replies_are_private=True),
        }
        yield discord
        assert discord.called("^[A-Z]+ /?channels/") == [] and 400 not in discord.statuses


def run_bot(discord, tmp_path):
    return BotProcess(discord, tmp_path / "data", LOOPBACK_HURRY="20")


def pair(discord, place, kind="noughts", **options):
    return seat_together([Player(discord, Random(1), place, n, kind, **options) for n in (1, 2)])


async def begin(discord, place):
    players = pair(discord, place)
    await players[0].start()
    await players[1].move()
    await until(lambda: players[0].may("move"))
    return players


async def test_user_installs_are_offered_only_once_they_are_switched_on(discord, tmp_path):
    for discord.user_installs in (False, True):
        async with run_bot(discord, tmp_path) as bot:
            await bot.connected()
            offered = {one["name"]: one["integration_types"] for one in discord.commands}
            assert offered["hearts"] == ([0, 1] if discord.user_installs else [0])
            assert offered["settings"] == [0]
            assert ("integration_type=1" in bot.output) == discord.user_installs


async def test_every_command_that_is_offered_in_a_group_dm_works_there(discord, tmp_path):
    async def use(command, place):
        """What it is refused with, if it is. Each command has a chat and a person of its own."""
        discord.visits[place] = Visit(installer=place)
        if kind := NEEDS_A_GAME.get(command):
            player = Player(discord, Random(1), place, place, kind, level="easy", rated=False)
            await player.start()
            await until(lambda: player.choices)
            if player.may("start"):
                await player.tap()
                await until(lambda: player.panel)
        shown = []
        asked = await discord.slash(place, place, command, shown.append, **OPTIONS.get(command, {}))
        await until(lambda: asked.answer_type == MODAL or any(map(is_filled, shown)) or asked.said)
        return asked.said or [one["content"] for one in shown if one["content"]]

    def is_filled(message):
        return words(message) or message["content"].strip("…")

    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        # Challenge is on a member's menu, and cannot be typed.
        offered = [one for one in discord.offered_in_a_group_dm() if one != "Challenge"]
        assert not {"settings", "daily-post", "lobby", "tournament create"} & set(offered)
        refusals = {name: await use(name, place) for place, name in enumerate(offered, start=100)}
    assert {"hearts play", "daily", "forget-me"} <= set(offered)
    assert {name: said for name, said in refusals.items() if said} == {}


async def test_two_people_play_hearts_in_a_group_dm_which_is_a_club_of_its_own(discord, tmp_path):
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        host, guest = players = pair(discord, GROUP_DM, "hearts", hands=1, level="easy")
        host.rematches = False
        await host.start()
        await until(lambda: "only a visitor" in words(host.board))
        await asyncio.wait_for(keep_tapping(players), 120)
        assert "Rating: Player 1" in words(host.board)
        await until(lambda: "🏆" in words(guest.panel))
        for place, rated in ((GROUP_DM, True), (OTHER_DM, False), (1000, False)):
            shown = []
            await discord.slash(place, 1, "leaderboard", shown.append, game="hearts")
            await until(lambda: shown and words(shown[0]))  # noqa: B023
            assert ("Player 2" in words(shown[0])) == rated
        assert " ERROR " not in bot.output, bot.output


async def test_a_game_outlives_a_restart_and_nobody_loses_untold(discord, tmp_path):
    short_turns = servers.ServerSettings(turn_seconds=TURN_SECONDS)
    in_database(tmp_path / "data", servers.change_settings, -STRANGE_SERVER, short_turns)
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        first, second = await begin(discord, STRANGE_SERVER)
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        await until(lambda: bot.value("SELECT kind FROM deadlines") == "drop")
        assert bot.value("SELECT count(*) FROM results") == 0
        await first.tap()
        await until(lambda: second.may("move"))
        await until(lambda: "**Player 2** ran out of time" in words(second.board))


async def test_where_replies_are_forced_private_it_says_why_and_offers_the_bot(discord, tmp_path):
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        shown = []
        await discord.slash(STRICT_SERVER, 1, "noughts play", shown.append, anyone=True)
        (offer,) = await until(lambda: shown and usable(shown[0], "open-offer"))
        assert "outside apps" in words(shown[0]) and bot.value("SELECT count(*) FROM games") == 0
        await discord.click(1, shown[0], offer["custom_id"], on_message=shown.append)
        await until(lambda: shown[1:] and usable(shown[1], "move"))
        board = shown[1]
        while moves := usable(board, "move"):
            before = usable(board, "move")
            await discord.click(1, board, moves[0]["custom_id"])
            await until(lambda: usable(board, "move") != before and "thinking" not in words(board))  # noqa: B023
        assert board["flags"] & EPHEMERAL and "Rating: Player 1" in words(board)


async def test_the_offer_of_the_bot_keeps_the_options(discord, tmp_path):
    shown = []
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        await discord.slash(
            STRICT_SERVER, 1, "noughts play", shown.append, anyone=True, rated=False
        )
        (offer,) = await until(lambda: shown and usable(shown[0], "open-offer"))
        await discord.click(1, shown[0], offer["custom_id"], on_message=shown.append)
        await until(lambda: shown[1:] and usable(shown[1], "move"))
        assert json.loads(bot.value("SELECT options FROM games"))["rated"] is False


async def test_someone_whose_replies_are_forced_private_is_not_paired(discord, tmp_path):
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        host, other = pair(discord, STRANGE_SERVER, anyone=True)
        await host.start()
        await until(lambda: usable(host.board, "join"))
        discord.visits[STRANGE_SERVER] = discord.visits[STRICT_SERVER]
        await other.ask("noughts play", anyone=True)
        await until(lambda: usable(other.panel, "open-offer"))
        assert bot.value("SELECT kind FROM deadlines") == "lobby"


async def test_an_idle_place_is_erased_and_one_with_a_live_game_is_not(discord, tmp_path):
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        await begin(discord, GROUP_DM)
        await begin(discord, OTHER_DM)
        await discord.slash(OTHER_DM, 1, "game resign")
        await until(lambda: bot.value("SELECT count(ended_at) FROM games") == 1)
    age = "UPDATE servers SET visited_at = visited_at - 91 * 86400"
    in_database(tmp_path / "data", lambda db: db.run(age))
    async with run_bot(discord, tmp_path) as bot:
        await bot.connected()
        await until(lambda: bot.value("SELECT count(*) FROM games") == 1)
        assert bot.rows("SELECT server_id FROM games") == [(-GROUP_DM,)]
