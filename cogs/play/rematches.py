"""Rematch: the same game again. If the other player has already asked, a tap joins theirs."""

from dataclasses import replace

from bot.refusals import Refusal, Stale, UnknownComponent
from bot.sessions import actions, hosting
from bot.sessions.actions import Person
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.tasks import KeyedLocks
from bot.words.text import joined, say
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, acknowledge
from cogs.play.clicks import Clicks
from cogs.play.notices import go_to_game
from cogs.play.opening import Opener, empty_lobby, person


class Rematches:
    def __init__(self, clicks: Clicks, sessions: Sessions, opener: Opener) -> None:
        self._clicks = clicks
        self._sessions = sessions
        self._opener = opener
        self._locks = KeyedLocks[int]()

    @on_click("rematch")
    async def _rematch(self, interaction: Interaction, game_id: int) -> None:
        await self.ask(interaction, game_id, "")

    @on_click("again")
    async def ask(self, interaction: Interaction, game_id: int, level: str) -> None:
        """With no `level`, any bots play as they did."""
        old = await self._clicks.session(interaction, game_id)
        if old.is_tournament_game or not (old.ending and old.started):
            raise Stale
        if level and level not in old.game.levels:
            raise UnknownComponent
        options = {**old.options, "level": level or old.level, "rematch_of": old.id}
        empty = empty_lobby(interaction, old.game, options, old.clock)
        empty = replace(empty, place=replace(empty.place, home_id=old.place.home_id))
        lobby = _seat_for_rematch(old, empty, person(interaction.user))
        async with self._locks[old.id]:
            for live in await self._sessions.in_channel(old.place.home_id):
                if live.opening_options.get("rematch_of") == old.id:
                    return await self._join(interaction, live.id)
            return await self._opener.open_for(interaction, lobby)

    async def _join(self, interaction: Interaction, game_id: int) -> None:
        joiner = person(interaction.user)

        def join(now: Session) -> Session:
            if not now.in_lobby or now.seat_of(joiner.user_id) is not None:
                on_already = say("The rematch is on already.")
                raise Refusal(joined(" ", [on_already, go_to_game(now.place)]))
            return actions.join(now, joiner)

        await self._sessions.apply(game_id, join)
        await acknowledge(interaction)


def _seat_for_rematch(old: Session, empty: Session, asker: Person) -> Session:
    """A game for two swaps sides. A closed table stays closed, with the same people as guests."""
    if old.game.seating.for_two:
        seat = 1 - actions.require_seat(old, asker.user_id)
        lobby, rival = actions.join(empty, asker, seat), old.player(seat)
        if rival.level is not None:
            return actions.start(lobby, asker.user_id)
        if rival.user_id is None:
            return lobby  # They have asked to be forgotten, so the seat is open to anyone.
        return actions.invite(lobby, Person(rival.user_id, rival.name))
    if not old.closed:
        return actions.join(empty, asker)
    actions.require_seat(old, asker.user_id)
    others = [Person(one.user_id, one.name) for one in old.people.values() if one.user_id]
    lobby = hosting.set_door(actions.join(empty, asker), asker.user_id, closed=True)
    return hosting.invite(lobby, asker.user_id, others)
