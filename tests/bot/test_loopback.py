"""The loopback Discord itself, as plain discord.py sees it. Other tests lean on these habits."""

import asyncio
import io
import time

import aiohttp
import discord
import pytest
import yarl

from bot.outages.reachability import Reachability
from bot.outages.steady_clock import SteadyClock
from tests.loopback.faults import UNTIL_MENDED
from tests.loopback.process import until
from tests.loopback.server import OTHER_TOKEN, TOKEN, LoopbackDiscord

HELLO = {"content": "Hello"}


@pytest.fixture
async def loopback(monkeypatch):
    async with LoopbackDiscord(servers=4, shards=2) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
        gateway = yarl.URL(server.gateway.url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield server


@pytest.fixture
async def http(loopback):
    base, headers = f"http://127.0.0.1:{loopback.port}/api/", {"Authorization": f"Bot {TOKEN}"}
    async with aiohttp.ClientSession(base, headers=headers) as session:
        yield session


class Listener(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), guild_ready_timeout=0.05)
        self.heard = []

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Without the usual five seconds."""

    def dispatch(self, event, /, *arguments):
        self.heard.append((event, *arguments))
        super().dispatch(event, *arguments)

    async def next(self, event):
        found = await until(lambda: [one for one in self.heard if one[0] == event], 20)
        self.heard.remove(found[0])
        return found[0][-1]


@pytest.fixture
async def client(loopback):
    async with Listener() as listener:
        running = asyncio.create_task(listener.start(TOKEN))
        await listener.next("ready")
        yield listener
    await running


async def test_a_channel_takes_five_posts_and_says_so(loopback, http):
    answers = [await http.post("channels/1000/messages", json=HELLO) for _ in range(6)]
    assert [one.status for one in answers] == [200] * 5 + [429]
    assert [one.headers["X-RateLimit-Remaining"] for one in answers] == list("432100")
    assert 0 < (await answers[-1].json())["retry_after"] <= 5.001 and answers[-1].headers["Via"]
    assert (await http.post(f"channels/{loopback.server_ids[1]}/messages", json=HELLO)).ok
    assert len(loopback.messages) == 6 and len(loopback.bot_token_calls) == 7


async def test_the_bot_has_fifty_calls_a_second(loopback, http, monkeypatch):
    monkeypatch.setattr("tests.loopback.rates.time.perf_counter", lambda: 0)
    answers = [await http.get("users/@me") for _ in range(51)]
    assert loopback.statuses == {200: 50, 429: 1}
    assert (await answers[-1].json())["global"]


async def test_an_old_message_takes_three_edits(loopback, http):
    message = loopback.messages.post(1000, HELLO)
    loopback.messages.age()
    path = f"channels/1000/messages/{message['id']}"
    answers = [await http.patch(path, json=HELLO) for _ in range(4)]
    assert [one.status for one in answers] == [200, 200, 200, 429]
    assert (await answers[-1].json())["code"] == 30046


@pytest.mark.parametrize(
    ("path", "down"),
    [
        ("channels/1000/threads", False),
        ("webhooks/1/token", False),
        ("interactions/1/token/callback", True),
    ],
)
async def test_a_limit_in_one_channel_is_not_taken_for_an_outage(loopback, path, down):
    reachability = Reachability(SteadyClock(on_step=lambda: None))
    loopback.faults.fail(path, 429, retry_after=280)
    async with aiohttp.ClientSession(trace_configs=[reachability.trace]) as session:
        await session.post(f"http://127.0.0.1:{loopback.port}/api/{path}")
    assert reachability.down == down


@pytest.mark.parametrize(("hanging_after", "down"), [(60, False), (0, True)])
async def test_a_cancelled_call_is_an_outage_only_if_it_hung(
    loopback, monkeypatch, hanging_after, down
):
    monkeypatch.setattr("bot.outages.reachability._HANGING_SECONDS", hanging_after)
    reachability = Reachability(SteadyClock(on_step=lambda: None))
    loopback.faults.hang()
    async with aiohttp.ClientSession(trace_configs=[reachability.trace]) as session:
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0.05):
                await session.get(f"http://127.0.0.1:{loopback.port}/api/users/@me")
    loopback.faults.mend()
    assert reachability.down == down


async def test_faults_last_until_they_are_mended(loopback, http):
    loopback.faults.fail("GET users", 429, retry_after=30, times=UNTIL_MENDED)
    loopback.faults.hang("POST channels")
    hung = asyncio.ensure_future(http.post("channels/1000/messages", json=HELLO))
    await until(lambda: loopback.calls)
    for _ in range(3):
        assert (await (await http.get("users/@me")).json())["retry_after"] == 30
    assert not hung.done() and not loopback.messages
    loopback.faults.mend()
    assert (await hung).ok and (await http.get("users/@me")).ok


async def test_a_click_is_answered_with_its_message_and_an_outdated_one_never_arrives(
    loopback, client
):
    loopback.clock_offset, loopback.locales[7] = -3600, "ja"
    message = loopback.messages.post(
        1000,
        {"components": [{"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a"}]}]},
    )
    click = await loopback.click(7, message, "a")
    interaction = await client.next("interaction")
    assert interaction.locale is discord.Locale.japanese
    assert time.time() - interaction.created_at.timestamp() == pytest.approx(3600, abs=60)

    def update():
        picture = discord.File(io.BytesIO(b"png"), "board.png")
        return interaction.response.edit_message(content="Next", view=None, attachments=[picture])

    loopback.faults.refuse_uploads()
    with pytest.raises(discord.Forbidden, match="400001"):
        await update()
    loopback.faults.mend()
    assert (await update()).resource.content == message["content"] == "Next"
    assert (click.answer_type, loopback.calls[-1].files) == (7, ["board.png"])
    assert (await loopback.click(7, message, "a")).outdated and len(loopback.interactions) == 1


async def test_servers_come_and_go_on_their_own_shards(loopback, client):
    assert [client.get_guild(one).shard_id for one in loopback.server_ids] == [0, 1, 0, 1]
    assert loopback.gateway.hasty_identifies() == [(0, 1)]
    server_id = loopback.server_ids[1]
    for change, event in [
        (loopback.lose_server, "guild_unavailable"),
        (loopback.return_server, "guild_available"),
        (loopback.remove_from_server, "guild_remove"),
        (loopback.return_server, "guild_join"),
    ]:
        client.heard.clear()
        await change(server_id)
        assert (await client.next(event)).id == server_id

    await loopback.gateway.shut_out(1)
    await loopback.lose_server(server_id)
    assert await client.next("shard_disconnect") == 1
    loopback.gateway.let_in(1)
    assert (await client.next("guild_unavailable")).id == server_id

    await loopback.gateway.invalidate(0)
    await loopback.remove_from_server(1000)
    assert await client.next("shard_ready") == 0
    assert not any(event == "guild_remove" for event, *_ in client.heard)
    with pytest.raises(discord.NotFound, match="10004"):
        await client.fetch_guild(1000)


async def test_permissions_can_be_read_and_are_enforced(loopback):
    loopback.servers.permissions.attach_files = False
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        server = await client.fetch_guild(1000)
        channel = await server.fetch_channel(1000)
        allowed = channel.permissions_for(await server.fetch_member(client.user.id))
        assert allowed.send_messages and not allowed.attach_files
        with pytest.raises(discord.Forbidden, match="50013"):
            await channel.send(file=discord.File(io.BytesIO(b"png"), "board.png"))
        await (await channel.send("Hello")).delete()
        assert not loopback.messages
    async with discord.Client(intents=discord.Intents.none()) as stranger:
        await stranger.login(OTHER_TOKEN)
        assert stranger.application_id != client.application_id
        with pytest.raises(discord.NotFound):
            await stranger.fetch_guild(1000)
