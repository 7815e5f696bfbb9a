"""The loopback Discord: its parts put together, and what people and servers do in it."""

import asyncio
import json
from collections import Counter

from aiohttp import web

from tests import openapi
from tests.loopback import payloads, routes
from tests.loopback.calls import Call, Rejection
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import Interaction, Interactions
from tests.loopback.messages import Messages, components
from tests.loopback.payloads import OTHER_TOKEN, TOKEN
from tests.loopback.rates import RateLimits
from tests.loopback.servers import Servers
from tests.loopback.visits import PRIVATE_CHANNEL

__all__ = ["OTHER_TOKEN", "TOKEN", "LoopbackDiscord"]

_COMMAND, _CLICK = 2, 3
_BUTTON, _MENU = 2, 3
_SUBCOMMAND = _USER_INSTALL = 1


class LoopbackDiscord:
    def __init__(self, servers=1, delay=0.0, *, shards=1, max_concurrency=1, keep_bodies=True):
        """Each REST call takes `delay` seconds. A load test has no room to keep their bodies."""
        self.delay = delay
        self.clock_offset = 0
        """How many seconds Discord's clock, which its ids tell, is ahead of the host's."""
        self.locales = {}
        """By user id, for those whose language is not en-US."""
        self.user_installs = False
        """Whether people may add the app to their own accounts."""
        self.visits = {}
        """By channel id, the places that the bot is not in."""
        self.servers = Servers(servers)
        self.server_ids = self.servers.ids
        self.gateway = Gateway(self.servers, shards, max_concurrency)
        self.messages = Messages(self._new_id)
        self.interactions = Interactions(self.messages)
        self.faults = Faults()
        self.limits = RateLimits()
        self.commands = []
        self.calls = []
        """Every REST call, in order of arrival, whatever became of it."""
        self._keep_bodies = keep_bodies

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.add_routes(
            [web.get("/gateway", self.gateway.serve), web.route("*", "/api/{path:.*}", self._rest)]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, failure, *_):
        await self._runner.cleanup()
        if self._keep_bodies and not failure:
            for call in self.calls:
                openapi.check(call.method, call.path, call.body)

    def called(self, pattern):
        """The calls in whose "METHOD path" a regular expression is found."""
        return [call for call in self.calls if call.matches(pattern)]

    @property
    def bot_token_calls(self):
        return [call for call in self.calls if call.bot_token]

    @property
    def statuses(self):
        return Counter(call.status for call in self.calls)

    def offered_in_a_group_dm(self):
        """The commands that someone with the app on their account sees there, by full name."""
        offered = []
        for one in self.commands:
            if _USER_INSTALL in one["integration_types"] and PRIVATE_CHANNEL in one["contexts"]:
                inner = [part for part in one.get("options", ()) if part["type"] == _SUBCOMMAND]
                offered += [f"{one['name']} {part['name']}" for part in inner] or [one["name"]]
        return offered

    async def slash(self, channel_id, user_id, name, on_message=None, **options):
        interaction = Interaction(channel_id, user_id, None, on_message)
        await self._send(interaction, type=_COMMAND, data=payloads.command(name, options))
        return interaction

    async def click(self, user_id, message, custom_id, values=None, on_message=None):
        interaction = Interaction(int(message["channel_id"]), user_id, message["id"], on_message)
        interaction.custom_id = custom_id
        now = self.messages.get(message["id"])
        interaction.outdated = all(part.get("custom_id") != custom_id for part in components(now))
        if not interaction.outdated:
            kind = _MENU if values else _BUTTON
            data = {"custom_id": custom_id, "component_type": kind, "values": values or []}
            await self._send(interaction, type=_CLICK, data=data, message=now)
        return interaction

    async def lose_server(self, server_id):
        """The server has an outage. The bot is still a member."""
        self.servers.unavailable.add(server_id)
        gone = {"id": str(server_id), "unavailable": True}
        await self.gateway.dispatch(server_id, "GUILD_DELETE", gone)

    async def remove_from_server(self, server_id):
        self.servers.left.add(server_id)
        await self.gateway.dispatch(server_id, "GUILD_DELETE", {"id": str(server_id)})

    async def return_server(self, server_id):
        """Its outage is over, or the bot has been invited back."""
        joined = payloads.joined_server(server_id, self.servers.permissions.value)
        if server_id in self.servers.left:
            del joined["unavailable"]  # Which is how a join is told from a recovery.
        self.servers.left.discard(server_id)
        self.servers.unavailable.discard(server_id)
        await self.gateway.dispatch(server_id, "GUILD_CREATE", joined)

    def _new_id(self):
        return payloads.snowflake(self.clock_offset)

    async def _send(self, interaction, **particulars):
        server_id, user_id = self.servers.server_of(interaction.channel_id), interaction.user_id
        permissions, locale = self.servers.permissions.value, self.locales.get(user_id, "en-US")
        payload = payloads.interaction(self._new_id(), server_id, user_id, permissions, locale)
        payload["channel"] = self.servers.channel(interaction.channel_id)
        interaction.visit = self.visits.get(server_id)
        if interaction.visit:
            payload = interaction.visit.reshape(payload)
        last_id = self.messages.last_ids.get(interaction.channel_id)
        payload["channel"] = payload["channel"] | {"last_message_id": last_id}
        self.interactions[payload["token"]] = interaction
        await self.gateway.dispatch(
            int(payload.get("guild_id", 0)), "INTERACTION_CREATE", payload | particulars
        )

    async def _rest(self, request):
        try:
            call = await Call.read(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in mid-call.
        self.calls.append(call)
        # discord.py retries a 429 only if it has a Via.
        headers = {"Via": "loopback"}
        try:
            await asyncio.sleep(self.delay)
            await self.faults.strike(call)
            headers |= self.limits.admit(call)
            answer = routes.answer(self, call)
            call.status = 204 if answer is None else 200
        except Rejection as rejection:
            call.status, answer = rejection.status, rejection.body
            headers |= rejection.headers
        if not self._keep_bodies:
            call.body = None
        if answer is None:
            return web.Response(status=call.status, headers=headers)
        headers["Content-Type"] = "application/json"  # With a charset, discord.py would not parse.
        return web.Response(status=call.status, body=json.dumps(answer).encode(), headers=headers)
