"""Opening a game: drafting its lobby, finding it an opponent, storing it and giving it a place."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeAlias, TypeVar

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.messages.channels import Channels
from bot.outages.reachability import DELIVERY_FAILURES
from bot.preferences.servers import Servers
from bot.refusals import Refusal
from bot.screens.render import NO_MENTIONS
from bot.screens.screen import Accent, Button, ButtonStyle, component_id, row, screen
from bot.sessions import actions
from bot.sessions.actions import Person
from bot.sessions.game import AnyGame
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.words.text import markup, resolve, say
from bot.workers.limits import PersonLimit
from cogs.common.checks import require_allowed_channel, require_server
from cogs.common.looks import language_code, server_of
from cogs.common.replies import reply
from cogs.common.responder import Answer, Interaction, Responder
from cogs.play import clock_options, notices
from cogs.play.displays import Displays
from cogs.play.painter import Painter
from cogs.play.seeks import ANY_SIDE, Seeks
from engines.game import Options
from storage.tables.games import Clock, Origin, Place

log = logging.getLogger(__name__)

Someone: TypeAlias = discord.User | discord.Member

Command = TypeVar("Command")

_NO_CLOCK_FOR_BOTS = say(
    "The bot will wait a week for your move, so a game against it has no clock. Add `opponent` or "
    "`anyone`, or leave `clock` out."
)
_OFFER_LAPSED = say("That offer has lapsed. Give the command again.")
_FORCED_PRIVATE = say(
    "Discord shows my replies here to you alone, because this server does not allow outside apps "
    "or you may not write in this channel. So nobody else can join, but the bot will play you."
)


def play_options(*, for_two: bool) -> Callable[[Command], Command]:
    """A decorator that describes the options that `play` commands share, and lists the clocks."""
    opponents = {"opponent": "Challenge a person instead", "anyone": "Play whoever joins instead"}
    describe = app_commands.describe(
        rated="True by default. In a casual game no rating changes, and any Hint or Undo is free",
        clock="How long people have; by default as this server has chosen",
        **(opponents if for_two else {}),
    )
    offer_clocks = app_commands.choices(clock=clock_options.choices(for_two=for_two))
    return lambda command: describe(offer_clocks(command))


def person(user: Someone) -> Person:
    return Person(user.id, user.display_name)


def empty_lobby(
    interaction: Interaction, game: AnyGame, options: Options, clock: Clock | None = None
) -> Session:
    assert interaction.channel_id is not None
    here = interaction.channel_id
    place = Place(server_of(interaction), home_id=here, channel_id=here)
    clock = clock or Clock(interaction.client.servers.settings(place.server_id).turn_seconds)
    origin = Origin(language_code(interaction), interaction.id)
    return Session.empty(game, options, place, origin, clock)


def draft(
    interaction: Interaction,
    game: AnyGame,
    options: Options,
    seat: int | None = None,
    clock: str | None = None,
) -> Session:
    """A lobby, not yet stored, with this person seated. `seat` and `clock` are what they chose."""
    if seat is None and game.seating.for_two:
        options = {**options, ANY_SIDE: True}
    chosen = clock_options.chosen(clock, for_two=game.seating.for_two) if clock else None
    lobby = empty_lobby(interaction, game, options, chosen)
    return actions.join(lobby, person(interaction.user), seat)


def with_opponent(
    interaction: Interaction,
    lobby: Session,
    opponent: Someone | None,
    level: str | None,
    clock: str | None,
    *,
    anyone: bool,
) -> Session:
    """Give a game for two its opponent: a named person, whoever joins, or else the bot."""
    if opponent == interaction.client.user:
        opponent = None
    if sum((opponent is not None, anyone, bool(level))) > 1:
        raise Refusal(say("Choose just one of `level`, `opponent` and `anyone`."))
    if opponent is None and not anyone:
        if clock:
            raise Refusal(_NO_CLOCK_FOR_BOTS)
        return actions.fill_and_start(lobby)
    require_server(interaction)
    if opponent is None:
        return lobby
    if opponent.bot or opponent.id == interaction.user.id:
        raise Refusal(say("Name another person, or leave `opponent` out to play against me."))
    return actions.invite(lobby, person(opponent))


class Opener:
    def __init__(
        self,
        sessions: Sessions,
        servers: Servers,
        starts: PersonLimit,
        displays: Displays,
        painter: Painter,
        channels: Channels,
    ) -> None:
        self._sessions = sessions
        self._servers = servers
        self._starts = starts
        self._displays = displays
        self._painter = painter
        self._channels = channels
        self._seeks = Seeks(sessions, servers, displays)
        self._offers = LRUCache[int, tuple[AnyGame, Options, int]](1000)
        """The game, options and seat behind each "Play the bot" button. They overflow its id."""

    async def open(self, lobby: Session) -> Session:
        """Open a game with no interaction to answer. Its board is posted as a new message."""
        session = await self._sessions.open(lobby)
        await self._sessions.announce(session.id)
        return session

    async def open_for(self, interaction: Interaction, lobby: Session) -> None:
        """Open a game in answer to a command or a click, whose reply becomes its board."""
        responder = Responder.of(interaction)
        require_allowed_channel(interaction)
        if lobby.in_lobby and lobby.place.visiting:
            # Discord may force our replies here to be private, and only a response reveals it.
            await responder.defer(private=False)
            if responder.private:
                return await self._offer_the_bot(interaction, lobby)
        # Pairing opens no game. Like the Join button, it needs no room and counts as no start.
        if paired := await self._seeks.pair(interaction, lobby):
            return await self._seeks.introduce(interaction, paired)
        await self._sessions.check_room(lobby)
        self._starts.spend(interaction.user.id)
        if lobby.invited is None:
            await responder.defer(private=False)
        async with self._seeks.lock(lobby):
            paired = await self._seeks.pair(interaction, lobby)  # A seek may have just opened.
            session = paired or await self._sessions.open(lobby)
        if paired:
            return await self._seeks.introduce(interaction, paired)
        return await self._present(responder, session)

    async def _offer_the_bot(self, interaction: Interaction, lobby: Session) -> None:
        self._offers[interaction.id] = lobby.game, lobby.options, min(lobby.people)
        button_id = component_id(lobby.game.name, "start-alone", interaction.id)
        play = Button(say("Play the bot"), button_id, ButtonStyle.success)
        await reply(interaction, screen(_FORCED_PRIVATE, row(play), accent=Accent.WAIT))

    async def accept_offer(self, interaction: Interaction, offer_id: int) -> None:
        """Start the game that the person had asked for, with bots in the other seats."""
        if offer_id not in self._offers:
            raise Refusal(_OFFER_LAPSED)
        lobby = draft(interaction, *self._offers[offer_id])
        await self.open_for(interaction, actions.fill_and_start(lobby))

    async def _present(self, responder: Responder, session: Session) -> None:
        to_ping = (session.invited,) if session.invited else session.guests
        can_challenge = session.invited is not None and responder.answer is Answer.DUE
        if can_challenge and await self._post_challenge(responder, session):
            to_ping = ()
        threads = self._servers.settings(session.place.server_id).threads
        if not (threads and await self._move_to_thread(responder, session)):
            self._displays.show_publicly(responder, session)
            self._displays.follow_in_text(responder, session)
        await self._sessions.announce(session.id)
        if to_ping:
            self._displays.ping(session, to_ping, notices.invites_you(session))
        if session.is_open_seek:
            await self._seeks.advertise(session)

    async def _post_challenge(self, responder: Responder, session: Session) -> bool:
        """Post the lobby as the first response, since a mention in a later edit pings nobody."""
        assert session.invited is not None and session.invited.user_id is not None
        user_id, mentions = session.invited.user_id, NO_MENTIONS
        if responder.interaction.client.people.settings(user_id).pings:
            mentions = NO_MENTIONS.merge(discord.AllowedMentions(users=[discord.Object(user_id)]))
        send = partial(responder.send, private=False, mentions=mentions)
        try:
            await self._painter.paint_publicly(session, self._painter.public_screen(session), send)
        except DELIVERY_FAILURES:
            return False
        return True

    async def _move_to_thread(self, responder: Responder, session: Session) -> bool:
        channel, allowed = responder.interaction.channel, responder.interaction.app_permissions
        if not isinstance(channel, discord.TextChannel) or not allowed.create_public_threads:
            return False
        language = self._painter.public_look(session).language
        name = resolve(markup("{} {}", session.game.title, session.id), language, markdown=False)
        try:
            signpost = notices.in_a_thread(session)
            message_id = await self._painter.paint_publicly(session, signpost, responder.edit)
            thread_id = await self._channels.start_thread(channel, message_id, name)
        except DELIVERY_FAILURES as error:
            log.warning("Game %d gets no thread: %r", session.id, error)
            return False
        await self._sessions.move_board(session.id, thread_id, None)
        return True
