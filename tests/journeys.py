"""A simulated Discord with the real bot in it, and the ways that a person looks and taps."""

from random import Random

import discord
import simcord

from bot.api.pacing import Pacer
from bot.client import Parlour
from bot.screens import render
from bot.screens.components import text_length

BUTTON, MENU, TEXT, GALLERY = 2, 3, 10, 12
AS_TEXT = "\ufe0e"


def parts(message, kind=None):
    """A message's components, nested ones included, as Discord holds them."""

    def walk(component):
        yield component
        for inner in [*component.get("components", ()), component.get("accessory")]:
            if inner:
                yield from walk(inner)

    tops = [top if isinstance(top, dict) else top.to_dict() for top in message.components]
    return [part for top in tops for part in walk(top) if kind in (None, part["type"])]


def text(message):
    """What a message says, alt text left out."""
    said = [message.content, *(part["content"] for part in parts(message, TEXT))]
    return "\n".join(filter(None, said)).replace(AS_TEXT, "")


def alt_text(message):
    return " ".join(
        item["description"] for part in parts(message, GALLERY) for item in part["items"]
    )


def labels(message):
    return [button.get("label") for button in parts(message, BUTTON)]


def ids(message, containing=""):
    """The ids of the components that can be used."""
    usable = [p["custom_id"] for p in parts(message) if "custom_id" in p and not p.get("disabled")]
    return [component_id for component_id in usable if containing in component_id]


def link(message):
    """The address of its one button that is a link."""
    (url,) = [one["url"] for one in parts(message, BUTTON) if "url" in one]
    return url


def refusal(result):
    """The text of an answer that only the asker can see."""
    message = result.followups[-1] if result.followups else result.response
    assert message.ephemeral
    return text(message)


def _values(data):
    """The text that a person put in an interaction: its options, fields and files' names."""
    if isinstance(data, list):
        return [found for inner in data for found in _values(inner)]
    if not isinstance(data, dict):
        return []
    own = [str(data[key]) for key in ("value", "filename") if key in data]
    return own + _values(list(data.values()))


class World:
    """One server with one channel and four people, of whom `mod` may manage it."""

    def __init__(self, env, data_dir):
        self.env, self.data_dir = env, data_dir
        self.typed = []
        self.locales = {}
        """The language of a person's Discord, by their id, if it is not English."""
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("games")
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        role = self.server.create_role("Moderator", permissions=powers)
        self.ann, self.bob, self.cat = map(self.person, ("Ann", "Bob", "Cat"))
        self.mod = self.server.add_member(env.create_user("Mod"), roles=[role])

    @staticmethod
    def new_bot(data_dir, seed=1):
        # The simulator would wait out the pacer's gaps in real time.
        return Parlour(data_dir, shards=1, rng=Random(seed), pacer=Pacer(0, 0))

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, server=None):
        return (server or self.server).add_member(self.env.create_user(name))

    def other_server(self):
        """Another server's channel, and someone in it."""
        server = self.env.create_guild("Elsewhere")
        return server.create_text_channel("games"), self.person("Eve", server)

    async def restart(self):
        render._drawn.clear()
        await self.env.restart_bot(self.new_bot(self.data_dir, seed=2))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def as_the_bot(self):
        """Code run inside sees the simulator's time, and the simulator waits for its tasks."""
        return self.env._bot_scope()

    def public(self, channel=None):
        return (channel or self.channel).history()

    def board(self, channel=None):
        """The latest public message that is more than a ping."""
        return [message for message in self.public(channel) if message.components][-1]

    def private(self, person, channel=None):
        """The latest layout that only this person can see."""
        seen = (channel or self.channel).history(viewer=person)
        return [message for message in seen if message.flags.ephemeral and message.components][-1]

    def pings(self):
        """Every notification that has gone out, as the person's id and the message's text."""
        messages = self.env.backend.messages
        sent = [message for channel in messages.values() for message in channel.values()]
        assert not any(message.mention_everyone or message.ping_role_ids for message in sent)
        return [(user_id, message.content) for message in sent for user_id in message.ping_user_ids]

    async def tap(self, person, message, what):
        """Tap a button by its label, or by a piece of its id."""
        if what in labels(message):
            return await person.click(message, label=what)
        return await person.click(message, custom_id=ids(message, what)[0])

    async def pick(self, person, message, menu, *values):
        return await person.select(message, values, custom_id=ids(message, menu)[0])

    def overhear(self, monkeypatch):
        """Note what people type, and give each interaction its person's language."""
        real = simcord.interactions.base_payload

        def base_payload(backend, *, user_id, data, **rest):
            record, payload = real(backend, user_id=user_id, data=data, **rest)
            payload["locale"] = self.locales.get(user_id, payload["locale"])
            self.typed += _values(data)
            return record, payload

        monkeypatch.setattr(simcord.interactions, "base_payload", base_payload)

    def send_click(self, person, message, component_id, **data):
        """Send a click without waiting or checking, as a second tap or an outdated client does."""
        backend = self.env.backend
        record, payload = simcord.interactions.base_payload(
            backend,
            type=discord.InteractionType.component.value,
            channel_id=message.channel.id,
            guild_id=person.guild.id,
            user_id=person.id,
            data={"custom_id": component_id, "component_type": MENU if data else BUTTON, **data},
        )
        record.source_message_id = message.id
        stored = backend.get_message(message.channel.id, message.id)
        payload["message"] = simcord.backend.serializers.message_payload(backend, stored)
        backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(self.env, record)

    def peoples_text(self):
        """Everyone's name, and whatever has been typed or attached."""
        backend = self.env.backend
        files = [blob for blob in backend.cdn._blobs.values() if not blob.startswith(b"\x89PNG")]
        read = [blob[:5000].replace(b"\0", b"").decode(errors="replace") for blob in files]
        return " ".join([*(user.name for user in backend.users.values()), *self.typed, *read])

    def check_everything_was_answered(self):
        for interaction in self.env.backend.interactions.values():
            assert interaction.responded, f"no answer to {interaction}"
            if interaction.loading:
                left = self.env.backend.messages[interaction.channel_id]
                assert interaction.message_id not in left, f"still thinking: {interaction}"

    def check_limits(self):
        """The simulator checks Discord's other limits as each message is sent."""
        for channel in self.env.backend.messages.values():
            for message in channel.values():
                assert text_length(text(message)) <= 4000
                for gallery in parts(message, GALLERY):
                    assert all(item["description"] for item in gallery["items"])
