"""Opening a game: drafting its lobby, finding it an opponent, storing it and giving it a place."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import TypeAlias, TypeVar

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.api.outgoing import Outgoing
from bot.client import Parlour
from bot.outages.reachability import DELIVERY_FAILURES, best_effort
from bot.refusals import Refusal
from bot.screens.screen import Accent, Button, ButtonStyle, Screen, component_id, row, screen
from bot.sessions import actions
from bot.sessions.actions import Person
from bot.sessions.game import AnyGame
from bot.sessions.session import Session
from bot.sessions.table import REQUEST
from bot.words.text import Words, joined, markup, resolve, say
from cogs.common.checks import may_ping, require_allowed_channel, require_server
from cogs.common.feature import on_click
from cogs.common.looks import Interaction, language_code, server_of
from cogs.common.replies import reply, show_privately, update
from cogs.common.responder import Answer, Responder
from cogs.play import clock_options, notices
from cogs.play.displays import Displays
from cogs.play.painter import Painter
from cogs.play.seeks import ANY_SIDE, Seeks, offer
from engines.game import Options
from storage.tables.games import Clock, Origin, Place

log = logging.getLogger(__name__)

Someone: TypeAlias = discord.User | discord.Member

Command = TypeVar("Command")

_NO_CLOCK_FOR_BOTS = say(
    "The bot will wait a week for your move, so a game against it has no clock. Add `opponent` or "
    "`anyone`, or leave `clock` out."
)
_OFFER_LAPSED = say("That offer has lapsed. Start the game again.")
_OTHERS_SHOWN = 5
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


def as_request(lobby: Session) -> Session:
    return replace(lobby, options={**lobby.options, REQUEST: True})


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
        return as_request(lobby)
    if opponent.bot or opponent.id == interaction.user.id:
        raise Refusal(say("Name another person, or leave `opponent` out to play against me."))
    return actions.invite(lobby, person(opponent))


class Opener:
    def __init__(self, bot: Parlour, displays: Displays, painter: Painter, seeks: Seeks) -> None:
        self._bot = bot
        self._sessions = bot.sessions
        self._displays = displays
        self._painter = painter
        self._seeks = seeks
        self._offers = LRUCache[int, Session](1000)
        """The draft behind each button that opens one after a question. It overflows the id."""

    async def open(self, lobby: Session) -> Session:
        """Open a game with no interaction to answer. Its board is posted as a new message."""
        session = await self._sessions.open(lobby)
        await self._sessions.announce(session.id)
        return session

    async def open_for(
        self, interaction: Interaction, lobby: Session, *, aside: bool = False, asked: bool = False
    ) -> None:
        """Open a game in answer to a command or a click, whose reply becomes its board.

        With `aside`, the board goes in a new thread if it can, and the private message that was
        clicked points to it. `asked` says that they have been shown who else is waiting.
        """
        responder, seeks = Responder.of(interaction), self._seeks
        require_allowed_channel(interaction)
        if lobby.in_lobby and lobby.place.visiting:
            # Discord may force our replies here to be private, and only a response reveals it.
            await responder.defer(private=False)
            if responder.private:
                return await self._offer_the_bot(interaction, lobby)
        others = [one for one in await seeks.others(interaction, lobby) if one.place.message_id]
        # Pairing opens no game. Like the Join button, it needs no room and counts as no start.
        if paired := await seeks.pair(lobby, others):
            return await seeks.introduce(interaction, paired)
        if others and not asked:
            return await self._offer_others(interaction, lobby, others, aside)
        await self._sessions.check_room(lobby)
        self._bot.game_starts.spend(interaction.user.id)
        # Only a ping tells a guest of a thread, so without one the invitation stays in view.
        guests = [lobby.invited] if lobby.invited else lobby.guests
        is_findable = all(may_ping(self._bot, lobby.place.server_id, one.user_id) for one in guests)
        parent = _parent_for_thread(interaction) if aside and is_findable else None
        if parent:
            await responder.acknowledge()
        elif lobby.invited is None:
            await responder.defer(private=False)
        async with seeks.lock(lobby) if lobby.is_request else nullcontext():
            # A request may have just opened.
            paired = await seeks.pair(lobby, await seeks.others(interaction, lobby))
            session = paired or await self._sessions.open(lobby)
            if parent and not paired:
                session = await self._put_aside(session, parent)
        if paired:
            return await seeks.introduce(interaction, paired)
        return await self._present(interaction, session, aside=parent is not None)

    async def _offer_the_bot(self, interaction: Interaction, lobby: Session) -> None:
        options = {key: value for key, value in lobby.options.items() if key != REQUEST}
        alone = draft(interaction, lobby.game, options, min(lobby.people))
        play_id = self._offer(interaction, actions.fill_and_start(alone), aside=False)
        play = Button(say("Play the bot"), play_id, ButtonStyle.success)
        await reply(interaction, screen(_FORCED_PRIVATE, row(play), accent=Accent.WAIT))

    async def _offer_others(
        self, interaction: Interaction, lobby: Session, others: list[Session], aside: bool
    ) -> None:
        own = Button(say("Post my own request"), self._offer(interaction, lobby, aside=aside))
        asking = screen(
            say("Someone is waiting for this game already. Will their terms do?"),
            *map(offer, others[:_OTHERS_SHOWN]),
            row(own),
            accent=Accent.WAIT,
        )
        await (update if aside else show_privately)(interaction, asking)

    def _offer(self, interaction: Interaction, lobby: Session, *, aside: bool) -> str:
        self._offers[interaction.id] = lobby
        return component_id(lobby.game.name, "open-offer", interaction.id, int(aside))

    @on_click("open-offer")
    async def _accept_offer(self, interaction: Interaction, offer_id: int, aside: int) -> None:
        lobby = self._offers.get(offer_id)
        if lobby is None or lobby.host.user_id != interaction.user.id:
            raise Refusal(_OFFER_LAPSED)
        await self.open_for(interaction, lobby, aside=bool(aside), asked=True)

    async def _present(self, interaction: Interaction, session: Session, *, aside: bool) -> None:
        responder = Responder.of(interaction)
        to_ping = (session.invited,) if session.invited else session.guests
        can_challenge = session.invited is not None and responder.answer is Answer.DUE
        if can_challenge and await self._post_challenge(responder, session):
            to_ping = ()
        threads = self._bot.servers.settings(session.place.server_id).threads
        if not (aside or (threads and await self._move_to_thread(interaction, session))):
            self._displays.show_publicly(responder, session)
            self._displays.follow_in_text(responder, session)
        await self._sessions.announce(session.id)
        if to_ping:
            self._displays.ping(session, to_ping, notices.invites_you(session))
        if session.is_request:
            await self._seeks.advertise(session)
        if aside:
            await update(interaction, _opened(self._bot, session))

    async def _post_challenge(self, responder: Responder, session: Session) -> bool:
        """Post the lobby as the first response, since a mention in a later edit pings nobody."""
        assert session.invited is not None and session.invited.user_id is not None
        user_id = session.invited.user_id
        pinged = [user_id] if self._bot.people.settings(user_id).pings else []

        async def send(message: Outgoing) -> None:
            await responder.send(message.pinging(pinged), private=False)

        try:
            await self._painter.paint_publicly(session, self._painter.public_screen(session), send)
        except DELIVERY_FAILURES:
            return False
        return True

    async def _move_to_thread(self, interaction: Interaction, session: Session) -> bool:
        if (parent := _parent_for_thread(interaction)) is None:
            return False
        try:
            signpost, edit = notices.in_a_thread(session), Responder.of(interaction).edit
            message_id = await self._painter.paint_publicly(session, signpost, edit)
        except DELIVERY_FAILURES:
            return False
        return await self._start_thread(session, parent, message_id) is not None

    async def _put_aside(self, session: Session, parent: discord.TextChannel) -> Session:
        """Give a game a thread, and leave nothing in its channel."""
        messages = self._bot.messages
        messages.chat.expect_post(parent.id)
        if thread_id := await self._start_thread(session, parent, None):
            messages.background.start(best_effort(self._delete_notice(parent.id, thread_id)))
        return await self._sessions.get(session.id)

    async def _delete_notice(self, parent_id: int, thread_id: int) -> None:
        """Discord announces a thread that has no message, and does not say with which id."""
        messages = self._bot.messages
        async for one in messages.channels.history(parent_id, thread_id - 1):
            if one.type is discord.MessageType.thread_created and one.author == self._bot.user:
                messages.chat.add_own(parent_id, one.id)
                await messages.channels.delete(parent_id, one.id)
                return

    async def _start_thread(
        self, session: Session, parent: discord.TextChannel, message_id: int | None
    ) -> int | None:
        language = self._painter.public_look(session).language
        name = resolve(markup("{} {}", session.game.title, session.id), language, markdown=False)
        try:
            thread_id = await self._bot.messages.channels.start_thread(parent, message_id, name)
        except DELIVERY_FAILURES as error:
            log.warning("Game %d gets no thread: %r", session.id, error)
            return None
        await self._sessions.move_board(session.id, thread_id, None)
        return thread_id


def _parent_for_thread(interaction: Interaction) -> discord.TextChannel | None:
    """This channel, if the bot may start a thread in it and write there."""
    channel, allowed = interaction.channel, interaction.app_permissions
    may = allowed.create_public_threads and allowed.send_messages_in_threads
    return channel if may and isinstance(channel, discord.TextChannel) else None


def _opened(bot: Parlour, session: Session) -> Screen:
    words: Words = say("Your game of {game} is ready.", game=session.game.title)
    if session.is_request:
        told = say("Pings are off, so look in now and then.")
        if may_ping(bot, session.place.server_id, session.host.user_id):
            told = say("I will ping you when someone joins.")
        words = joined(" ", [say("You are listed in the lobby for a day."), told])
    elif session.in_lobby:
        words = say("Your invitation to {game} is sent.", game=session.game.title)
    return notices.signpost(session, words)
