"""Opening a tournament's games, each at its table, and ending those that cannot go on."""

import logging
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.client import Parlour
from bot.outages.reachability import DELIVERY_FAILURES
from bot.refusals import NoSuchGame, Stale
from bot.screens.components import clip
from bot.sessions import actions, tournament_games
from bot.sessions.actions import Action, Person
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.words.languages import Language
from bot.words.text import resolve, say
from cogs.play.game_cog import game_cogs
from cogs.tournaments import scoring, words
from storage.tables import fixtures, tournaments
from storage.tables.fixtures import Fixture, Report
from storage.tables.games import Origin, Place
from storage.tables.tournaments import Pairing, Tournament

log = logging.getLogger(__name__)


class Tables:
    def __init__(self, bot: Parlour) -> None:
        self._bot = bot

    async def find_thread(
        self,
        tournament: Tournament,
        table: Pairing,
        channel: discord.TextChannel,
        language: Language,
    ) -> None:
        """Choose where a pairing plays: in its table's thread, or else in the channel.

        A table keeps its thread from round to round, as Discord is slow to let a bot make many.
        """
        earlier = (one.thread_id for one in tournament.pairings if one.number == table.number)
        thread_id = next((one for one in earlier if one not in (None, channel.id)), None)
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            thread_id = None
        elif thread_id is None:
            title = words.title(tournament.plan)
            name = say("Table {number} · {tournament}", number=table.number, tournament=title)
            try:
                named = clip(resolve(name, language, markdown=False), 100)
                thread_id = await self._bot.messages.channels.start_thread(channel, None, named)
            except DELIVERY_FAILURES as error:
                log.warning("A table of tournament %d gets no thread: %r", tournament.id, error)
        write, place = self._bot.store.write, thread_id or channel.id
        await write(tournaments.update_pairing, tournament.id, table, thread_id=place)

    async def open(
        self, tournament: Tournament, table: Pairing, fixture: Fixture, out: Collection[int]
    ) -> None:
        """Open a fixture's game, unless the tournament has changed since it was read."""
        bot, plan = self._bot, tournament.plan
        cog, deals = game_cogs(bot)[plan.kind], await bot.store.read(fixtures.deals_of, fixture.id)
        # We check this last, so that a person who has just been erased is not stored again.
        now = await bot.store.read(tournaments.load, tournament.id)
        if not now or now.revision != tournament.revision or now.entrants != tournament.entrants:
            return
        people = {one.id: Person(one.user_id, one.name) for one in now.entrants.values()}
        seats = [
            None if one is None or one in out else people[one] for one in table.seats_in(fixture)
        ]
        place = Place(now.server_id, now.channel_id, table.thread_id or now.channel_id)
        origin = Origin(plan.origin.language)
        empty = Session.empty(cog.game, table.options, place, origin, plan.clock)
        try:
            session = await cog.opener.open(tournament_games.draft(empty, fixture.id, deals, seats))
        except Stale:
            return
        title = words.title(plan)
        call = say("{tournament}: round {number} has begun.", tournament=title, number=table.round)
        if fixture != table.games[0]:
            call = say("Your second game has begun, with the sides swapped.")
        cog.displays.ping(session, session.people.values(), call)

    async def clear_of(self, tournament: Tournament, out: Collection[int]) -> bool:
        """Remove withdrawn players from this round's games. True if that settled a fixture."""
        for table in tournament.this_round:
            for game in table.games:
                gone = [seat for seat, one in enumerate(table.seats_in(game)) if one in out]
                if gone and await self._clear(tournament, table, game, gone):
                    return True
        return False

    async def _clear(
        self, tournament: Tournament, table: Pairing, game: Fixture, gone: list[int]
    ) -> bool:
        if scoring.at_tables(tournament.plan):
            for seat in () if game.report else gone:
                await self._try(game, _unseating(seat))
            people = sum(one is not None for one in table.seats)
            if game.report or game.game_id or len(gone) < people:
                return False
            await self._bot.store.write(fixtures.file_report, game.id, Report(deserted=gone))
            return True
        left = {one.id for one in tournament.entrants.values() if one.has_left}
        leaving = [seat for seat in gone if table.seats_in(game)[seat] in left]
        if game.report and game.report.deserted:
            await self.stop(game)  # It may have been set aside when the walkover was filed.
        if game.report and (game.report.places or leaving == gone):
            return False
        # A player who withdrew by choice resigns, so withdrawing cannot protect a rating.
        for seat in leaving:
            await self._try(game, _unseating(seat))
        # The game ends before the walkover is filed, so it cannot be both rated and forfeited.
        await self.stop(game)
        walkover = Report([2 if seat in gone else 1 for seat in (0, 1)], deserted=gone)
        await self._bot.store.write(fixtures.file_walkover, game.id, walkover)
        return True

    async def stop(self, game: Fixture) -> None:
        """End a fixture's game unrated, if it is live."""
        await self._try(game, lambda now: actions.end(now, Ending.STOPPED))

    async def _try(self, game: Fixture, action: Action) -> None:
        if game.game_id:
            with suppress(Stale, NoSuchGame):
                await self._bot.sessions.apply(game.game_id, action)

    async def unseal(self, tournament: Tournament) -> None:
        """Redraw the boards of a round that is over, which may now show their cards."""
        for table in tournament.this_round if scoring.at_tables(tournament.plan) else ():
            for game_id in filter(None, (game.game_id for game in table.games)):
                with suppress(NoSuchGame):
                    await self._bot.sessions.announce(game_id)


def _unseating(seat: int) -> Action:
    def action(now: Session) -> Session:
        if now.ending or seat not in now.people:
            raise Stale
        return actions.leave_seat(now, seat)

    return action
