"""The real process keeps a board in view, in a server and where it is only a visitor."""

from random import Random

import pytest

from tests.loopback.payloads import EPHEMERAL
from tests.loopback.players import Player, seat_together, usable
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.visits import Visit

pytestmark = pytest.mark.slow

SERVER, GROUP_DM, STRICT_SERVER = 1000, 71, 72


async def test_a_buried_board_comes_down_unless_discord_would_make_it_private(tmp_path):
    async def board_after_chat_and_a_move(place):
        def boards():
            here = [one for one in discord.messages.values() if one["channel_id"] == str(place)]
            return [one for one in here if usable(one, "move")]

        host, guest = seat_together(
            [Player(discord, Random(1), place, place + n, "noughts") for n in (1, 2)]
        )
        await host.start()
        await guest.move()
        await until(lambda: host.may("move"))
        said, before = discord.messages.say(place, 7), usable(host.board, "move")
        if place == STRICT_SERVER:
            discord.visits[place] = Visit(in_a_server=True, replies_are_private=True)
        await host.tap()
        await until(lambda: len(boards()) == 1 and usable(boards()[0], "move") != before)
        (board,) = boards()
        assert not board["flags"] & EPHEMERAL
        await until(lambda: (int(board["id"]),) in bot.rows("SELECT message_id FROM games"))
        return "below" if int(board["id"]) > int(said["id"]) else "above"

    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path / "data") as bot:
        discord.visits |= {GROUP_DM: Visit(), STRICT_SERVER: Visit(in_a_server=True)}
        await bot.connected()
        places = (SERVER, GROUP_DM, STRICT_SERVER)
        found = [await board_after_chat_and_a_move(place) for place in places]
    assert found == ["below", "below", "above"] and " ERROR " not in bot.output
