"""Rematch: the same game again. A second person who asks joins the first one's."""

from dataclasses import replace

from bot.refusals import Refusal, Stale
from bot.sessions import actions
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.tasks import KeyedLocks
from bot.words.text import joined, say
from cogs.common.replies import Interaction, acknowledge
from cogs.play.notices import go_to_game
from cogs.play.opening import Opener, empty_lobby, person


class Rematches:
    def __init__(self, sessions: Sessions, opener: Opener) -> None:
        self._sessions = sessions
        self._opener = opener
        self._locks = KeyedLocks[int]()

    async def ask(self, interaction: Interaction, old: Session) -> None:
        if old.arranged or not (old.ending and old.started):
            raise Stale
        empty = empty_lobby(interaction, old.game, {**old.options, "rematch_of": old.id}, old.clock)
        empty = replace(empty, place=replace(empty.place, home_id=old.place.home_id))
        lobby = old.game.seating.rematch(old, empty, person(interaction.user))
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
