"""Requests for a game that anyone may take: finding, pairing, taking and advertising them."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from bot.client import Parlour
from bot.outages.reachability import DELIVERY_FAILURES
from bot.refusals import NoSuchGame, Refusal, Stale
from bot.screens.screen import Accent, Beside, Button, ButtonStyle, component_id, row, screen
from bot.sessions import actions
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.tasks import KeyedLocks
from bot.words.text import bold, joined, lines, listing, say, small
from cogs.common.audience import may_see, readers_can_see, ruling_channel
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, reply, server_of, show_privately
from cogs.common.responder import Answer, Responder
from cogs.play import clock_options, notices
from cogs.play.displays import Displays
from storage.tables import alerts
from storage.tables.deadlines import Due
from storage.tables.games import EventKind
from storage.tables.listings import Listing

ANY_SIDE = "any_side"
"""The option that says that a game's opener chose no side, and so will take either."""


async def waiting(sessions: Sessions, listed: Iterable[Listing]) -> list[Session]:
    """Those of these games that have yet to start."""
    found = []
    for one in listed:
        if one.due is Due.LOBBY:
            with suppress(NoSuchGame):
                found.append(await sessions.get(one.id))
    return [one for one in found if one.in_lobby]


async def _waiting_here(interaction: Interaction, kind: str) -> list[Session]:
    sessions = interaction.client.sessions
    listed = await sessions.lobbies(server_of(interaction))
    return await waiting(sessions, (one for one in listed if one.kind == kind))


async def own_request(interaction: Interaction, kind: str) -> Session | None:
    requests = (one for one in await _waiting_here(interaction, kind) if one.is_request)
    return next((one for one in requests if one.seat_of(interaction.user.id) is not None), None)


def offer(seek: Session) -> Beside:
    """Who is waiting, on what terms, and the button that joins them."""
    game = seek.game
    who = listing([bold(game.name_of(one)) for one in seek.people.values()])
    seats = say("{taken} of {seats} seats", taken=len(seek.people), seats=len(seek.seats))
    terms = [
        None if game.seating.for_two else seats,
        *game.terms_in_words(seek.options),
        clock_options.name(seek.clock),
        say("Casual") if seek.casual else None,
    ]
    words = lines(joined(" · ", [who, game.title]), small(joined(" · ", terms)))
    return Beside(words, _join_button(seek))


def _join_button(seek: Session) -> Button:
    return Button(say("Join"), notices.steady_id(seek, "take"), ButtonStyle.success)


class Seeks:
    def __init__(self, bot: Parlour, kind: str, displays: Displays) -> None:
        self._bot = bot
        self._kind = kind
        self._displays = displays
        self._locks = KeyedLocks[int]()

    def lock(self, seek: Session) -> asyncio.Lock:
        """Hold this from the search until the seek has its place, or two may miss each other."""
        return self._locks[seek.place.server_id]

    async def others(self, interaction: Interaction, seek: Session) -> list[Session]:
        """The games that this request's host could join instead. Refuses a second request."""
        if not seek.is_request:
            return []
        if own := await own_request(interaction, self._kind):
            already = say("You are waiting for a game of {game} already.", game=own.game.title)
            raise Refusal(joined(" ", [already, notices.go_to_game(own.place)]))
        found = await _waiting_here(interaction, self._kind)
        return [one for one in found if self._may_join(interaction, one)]

    def _may_join(self, interaction: Interaction, seek: Session) -> bool:
        is_here = seek.place.server_id == server_of(interaction) and seek.game.name == self._kind
        is_free = seek.wants_players and seek.seat_of(interaction.user.id) is None
        return is_here and is_free and may_see(interaction, seek.place.home_id, to_play=True)

    async def pair(self, seek: Session, others: list[Session]) -> Session | None:
        """Seat this seek's host in the first of the others that matches. None if none does."""
        for other in others if seek.game.seating.for_two else ():
            self.limit_rejoining(other, seek.host.user_id or 0)
            with suppress(Refusal):
                return await self._bot.sessions.apply(other.id, lambda now: _pair(now, seek))
        return None

    def limit_rejoining(self, session: Session, user_id: int) -> None:
        """Each return to a request pings its host again, so it counts as starting a game."""
        has_been = any(one.user_id == user_id for one in session.participants)
        if has_been and session.in_lobby and session.seat_of(user_id) is None:
            self._bot.game_starts.spend(user_id)

    @on_click("take")
    async def _take(self, interaction: Interaction, game_id: int) -> None:
        """Join from a list, where the message that was tapped is not the game's board."""
        user, bot = interaction.user, self._bot
        before = await bot.sessions.get(game_id)
        if before.seat_of(user.id) is not None and not before.ending:
            own = notices.signpost(before, say("You have a seat in this game."))
            return await reply(interaction, own, private=True)
        self.limit_rejoining(before, user.id)

        def join(now: Session) -> Session:
            if not self._may_join(interaction, now):
                raise Stale
            return actions.join(now, actions.Person(user.id, user.display_name))

        try:
            session = await bot.sessions.apply(game_id, join)
        except Stale:
            gone = say("Sorry, that seat has just gone. You can ask for a game of your own.")
            again = Button(before.game.title, component_id("lobby", "game", self._kind))
            return await reply(
                interaction, screen(gone, row(again), accent=Accent.WAIT), private=True
            )
        return await self.introduce(interaction, session)

    async def introduce(self, interaction: Interaction, session: Session) -> None:
        """Show someone the game that they have joined. They stay in it even if that fails."""
        responder = Responder.of(interaction)
        self._displays.after_joining(session, interaction.user.id, from_afar=True)
        try:
            is_here = session.place.channel_id == interaction.channel_id
            if is_here and responder.answer in (Answer.DUE, Answer.THINKING):
                await responder.defer(private=False)
                self._displays.show_publicly(responder, session)
                self._displays.follow_in_text(responder, session)
            else:
                host = bold(session.game.name_of(session.host))
                told = notices.call_line(session) or say("You have joined {name}.", name=host)
                await show_privately(interaction, notices.signpost(session, told))
        except DELIVERY_FAILURES:
            joiner = [one for one in session.people.values() if one.user_id == interaction.user.id]
            if session.started:
                self._displays.ping(session, joiner, notices.has_begun(session))

    async def advertise(self, seek: Session) -> None:
        """Ping the server's role and the people who asked to be told, unless it is too soon."""
        bot, place = self._bot, seek.place
        server = bot.get_guild(place.server_id)
        if server is None or ruling_channel(server, place.home_id) is None:
            return  # A mention would add people to a private thread.
        words = say("Someone is looking for a game of {game}.", game=seek.game.title)
        if role_id := await bot.servers.role_to_ping(server.id):
            self._displays.advertise(seek, words, roles=[role_id])
        asked = await bot.store.read(alerts.of_game, server.id, self._kind)
        seen_from = {
            one for one in {*asked.values()} if readers_can_see(server, one, place.home_id)
        }
        fitting = {one for one in asked if asked[one] in seen_from} - {seek.host.user_id}
        claim = server.id, self._kind, fitting, bot.clock()
        if fitting and (user_ids := await bot.store.write(alerts.claim, *claim)):
            stop = Button(say("Stop telling me"), component_id("lobby", "stop", self._kind))
            self._displays.advertise(
                seek, words, users=user_ids, buttons=[_join_button(seek), stop]
            )


def _pair(lobby: Session, seek: Session) -> Session:
    """Raises `Refusal` unless their terms agree."""
    game, (wanted_seat,), newcomer = seek.game, seek.people, seek.host
    if not (lobby.wants_players and lobby.clock == seek.clock):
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
