"""A seek is a lobby that anyone may join. This pairs matching seeks, and advertises the rest."""

import asyncio
from contextlib import suppress

import discord

from bot.outages.reachability import DELIVERY_FAILURES
from bot.preferences.servers import Servers
from bot.refusals import Refusal, Stale
from bot.screens.screen import screen
from bot.sessions import actions
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.tasks import KeyedLocks
from bot.words.text import bold, joined, say
from cogs.common.replies import Interaction, reply
from cogs.common.responder import Responder
from cogs.play.displays import Displays
from cogs.play.notices import go_to_game, has_begun
from storage.tables.games import EventKind

ANY_SIDE = "any_side"
"""The option that says that a game's opener chose no side, and so will take either."""


class Seeks:
    def __init__(self, sessions: Sessions, servers: Servers, displays: Displays) -> None:
        self._sessions = sessions
        self._servers = servers
        self._displays = displays
        self._locks = KeyedLocks[int]()

    def lock(self, seek: Session) -> asyncio.Lock:
        """Hold this from the search until the seek is stored, or two seeks may miss each other."""
        return self._locks[seek.place.server_id]

    async def pair(self, interaction: Interaction, seek: Session) -> Session | None:
        """Seat this seek's host in the oldest matching seek. None if there is no match."""
        if not seek.is_open_seek:
            return None
        for listing in await self._sessions.lobbies(seek.place.server_id):
            if listing.kind == seek.game.name and _may_play_in(
                interaction, listing.place.channel_id
            ):
                with suppress(Refusal):
                    return await self._sessions.apply(listing.id, lambda now: _join(now, seek))
        return None

    async def introduce(self, interaction: Interaction, session: Session) -> None:
        """Tell two people that they are paired. Their game is on, whether or not that succeeds."""
        told = [session.host]
        try:
            await self._answer(interaction, session)
        except DELIVERY_FAILURES:
            told = list(session.people.values())
        self._displays.ping(session, told, has_begun(session))

    async def _answer(self, interaction: Interaction, session: Session) -> None:
        responder = Responder.of(interaction)
        if session.place.channel_id == interaction.channel_id:
            await responder.defer(private=False)
            self._displays.show_publicly(responder, session)
            self._displays.follow_in_text(responder, session)
        else:
            found = say(
                "{name} was waiting for the same game, and it has begun.",
                name=bold(session.game.name_of(session.host)),
            )
            await reply(
                interaction, screen(joined(" ", [found, go_to_game(session.place)])), private=True
            )

    async def advertise(self, seek: Session) -> None:
        """Ping the server's role for seeks, if it has one and it has not been pinged lately."""
        if role_id := await self._servers.role_to_ping(seek.place.server_id):
            words = say("Someone is looking for a game of {game}.", game=seek.game.title)
            self._displays.ping_role(seek, role_id, words)


def _join(lobby: Session, seek: Session) -> Session:
    """Raises `Refusal` unless their terms agree."""
    game, (wanted_seat,), newcomer = seek.game, seek.people, seek.host
    if not (lobby.is_open_seek and lobby.clock == seek.clock):
        raise Stale
    if game.terms(lobby.options) != game.terms(seek.options):
        raise Stale
    if lobby.seats[wanted_seat] and not seek.options.get(ANY_SIDE):
        if not lobby.options.get(ANY_SIDE):
            raise Stale
        host = lobby.host
        lobby = lobby.record(EventKind.LEAVE, wanted_seat, host)
        lobby = lobby.record(EventKind.SIT, 1 - wanted_seat, host)
    assert newcomer.user_id is not None
    return actions.join(lobby, actions.Person(newcomer.user_id, newcomer.name))


def _may_play_in(interaction: Interaction, channel_id: int) -> bool:
    if channel_id == interaction.channel_id:
        return True
    server, member = interaction.guild, interaction.user
    channel = server.get_channel_or_thread(channel_id) if server else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    if isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None):
        return False  # We cannot tell who is in it.
    allowed = channel.permissions_for(member)
    return allowed.view_channel and allowed.use_application_commands
