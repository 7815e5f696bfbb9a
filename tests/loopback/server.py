"""The REST API and the gateway, with delays and faults on request."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.payloads import EPHEMERAL

TOKEN = "loopback.bot.token"


class Rejection(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


@dataclass
class Interaction:
    server_id: int
    user_id: int
    message_id: str | None
    """The message that its token edits."""
    sent_at: float = field(default_factory=time.perf_counter)
    waited: float | None = None
    """The seconds until its first answer."""
    expired: bool = False
    said: list = field(default_factory=list)
    """Plain text sent in answer to it, which is how the bot refuses."""
    on_message: object = None
    """Called with each message that is made through its token."""


class LoopbackDiscord:
    def __init__(self, servers=1, delay=0.0):
        self.server_ids = [1000 + number for number in range(servers)]
        self.delay = delay
        self.commands = []
        self.messages = {}
        self.watchers = {}
        """For a message's id, what to call when it changes."""
        self.interactions = {}
        self.counts = Counter()
        self.bot_token_calls = []
        """The time of each, and the channel that it wrote to."""
        self.faults = []
        self.online = asyncio.Event()
        self._socket = None
        self._sequence = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.add_routes(
            [web.get("/gateway", self._gateway), web.route("*", "/api/{path:.*}", self._rest)]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, pattern, status, *, code=0, times=1):
        """Reject the next calls whose "METHOD path" matches."""
        self.faults += [(re.compile(pattern), Rejection(status, code))] * times

    def expire_tokens(self):
        for interaction in self.interactions.values():
            interaction.expired = True

    async def drop_gateway(self):
        self.online.clear()
        await self._socket.close(code=4000)

    async def slash(self, server_id, user_id, name, on_message=None, **options):
        data = payloads.command(name, options)
        return await self._interact(2, server_id, user_id, data, None, on_message)

    async def click(self, user_id, message, custom_id, values=None, on_message=None):
        data = {
            "custom_id": custom_id,
            "component_type": 3 if values else 2,
            "values": values or [],
        }
        return await self._interact(
            3, int(message["channel_id"]), user_id, data, message, on_message
        )

    async def _interact(self, kind, server_id, user_id, data, clicked, on_message):
        payload = payloads.interaction(kind, server_id, user_id, data, clicked)
        record = Interaction(server_id, user_id, clicked and clicked["id"], on_message=on_message)
        self.interactions[payload["token"]] = record
        await self._dispatch("INTERACTION_CREATE", payload)
        return record

    async def _dispatch(self, event, data):
        self._sequence += 1
        await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is web.WSMsgType.TEXT:
                await self._obey(json.loads(frame.data)["op"])
        if self._socket is socket:
            self.online.clear()
        return socket

    async def _obey(self, opcode):
        heartbeat, identify, resume = 1, 2, 6
        if opcode == heartbeat:
            await self._socket.send_json({"op": 11})
        elif opcode == identify:
            ready = {
                "user": payloads.BOT,
                "guilds": [{"id": str(one), "unavailable": True} for one in self.server_ids],
                "session_id": "session",
                "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
                "shard": [0, 1],
                "application": {"id": payloads.APPLICATION["id"], "flags": 0},
            }
            await self._dispatch("READY", ready)
            for server_id in self.server_ids:
                await self._dispatch("GUILD_CREATE", payloads.server(server_id))
            self.online.set()
        elif opcode == resume:
            self.counts["resume"] += 1
            await self._dispatch("RESUMED", {})
            self.online.set()

    async def _rest(self, request):
        path = request.match_info["path"]
        try:
            body = _body(request.content_type, await request.read())
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in mid-call.
        if authorization := request.headers.get("Authorization"):
            channel = path.split("/")[1] if path.startswith("channels/") else None
            self.bot_token_calls.append((time.perf_counter(), channel))
        await asyncio.sleep(self.delay)
        status = 200
        try:
            if authorization not in (None, f"Bot {TOKEN}"):
                raise Rejection(401)
            for fault in self.faults:
                if fault[0].search(f"{request.method} {path}"):
                    self.faults.remove(fault)
                    raise fault[1]
            answer = self._answer(request.method, path.split("/"), body)
        except Rejection as rejection:
            status = rejection.status
            answer = {"code": rejection.code, "message": "Rejected", "retry_after": 0.05}
        self.counts[status] += 1
        # discord.py parses only this exact content type, and retries a 429 only if it has a Via.
        headers = {"Content-Type": "application/json", "Via": "loopback"}
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    def _answer(self, method, path, body):
        match method, path:
            case "POST", ["interactions", interaction_id, token, "callback"]:
                return self._first_answer(interaction_id, self._live(token), body)
            case "POST", ["webhooks", _, token]:
                return self._post_for(self._live(token), body)
            case _, ["webhooks", _, token, "messages", target]:
                original = self._live(token).message_id
                return self._change(method, original if target == "@original" else target, body)
            case "POST", ["channels", channel_id, "messages"]:
                return self._post(channel_id, body)
            case _, ["channels", _, "messages", message_id]:
                return self._change(method, message_id, body)
            case "GET", ["users", "@me"]:
                return payloads.BOT
            case "GET", ["oauth2", "applications", "@me"]:
                return payloads.APPLICATION
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                url = f"ws://127.0.0.1:{self.port}/gateway"
                return {"url": url, "shards": 1, "session_start_limit": limit}
            case "PUT", ["applications", application_id, "commands"]:
                self.counts["sync"] += 1
                held = {"id": "1", "application_id": application_id, "version": "1"}
                self.commands = [_as_discord_holds(command) | held for command in body]
                return self.commands
            case "GET", ["applications", _, "commands"]:
                return self.commands
        raise Rejection(404)

    def _live(self, token):
        interaction = self.interactions.get(token)
        if interaction is None or interaction.expired:
            raise Rejection(401, 50027)
        return interaction

    def _first_answer(self, interaction_id, interaction, body):
        if interaction.waited is not None:
            raise Rejection(400, 40060)
        interaction.waited = time.perf_counter() - interaction.sent_at
        if interaction.waited > 3:
            interaction.expired = True
            raise Rejection(404, 10062)
        if body["type"] in (4, 5):
            interaction.message_id = self._post_for(interaction, body.get("data", {}))["id"]
        return {"interaction": {"id": interaction_id, "type": 3}}

    def _post_for(self, interaction, body):
        message = self._post(interaction.server_id, body)
        if message["content"]:
            interaction.said.append(message["content"])
        elif interaction.on_message:
            interaction.on_message(message)
        return message

    def _post(self, channel_id, body):
        message = payloads.message(channel_id, body.get("flags", 0) & EPHEMERAL)
        self.messages[message["id"]] = message
        return self._change("PATCH", message["id"], body)

    def _change(self, method, message_id, body):
        if message_id not in self.messages:
            raise Rejection(404, 10008)
        if method == "DELETE":
            return self.messages.pop(message_id)
        message = self.messages[message_id]
        message["content"] = body.get("content") or ""
        message["components"] = body.get("components") or []
        message["flags"] |= body.get("flags", 0) & ~EPHEMERAL
        if watcher := self.watchers.get(message_id):
            watcher(message)
        return message


def _body(content_type, raw):
    if content_type == "multipart/form-data":
        # The JSON is the first part, on one line. A full parse would slow a load test's server.
        start = raw.index(b"\r\n\r\n") + 4
        raw = raw[start : raw.index(b"\r\n", start)]
    return json.loads(raw) if raw else None


def _as_discord_holds(part):
    """Discord leaves out what is empty or false, and gives permissions as a string."""
    held = {key: value for key, value in part.items() if value is not False and value != []}
    if held.get("default_member_permissions") is not None:
        held["default_member_permissions"] = str(held["default_member_permissions"])
    if "options" in held:
        held["options"] = [_as_discord_holds(option) for option in held["options"]]
    return held
