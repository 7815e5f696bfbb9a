"""Pings: the messages that call people to a game. Each is a new post, since an edit never notifies.

A ping links to the board, so `BoardDisplay` sends it. It is deleted once its people have acted.
"""

from collections.abc import Sequence
from contextlib import suppress

from bot.api.outgoing import Outgoing
from bot.messages.live import LiveMessage, LiveMessages, WriteResult
from bot.preferences.people import People
from bot.preferences.servers import Servers
from bot.screens.components import notification
from bot.screens.screen import Button
from bot.sessions.session import Session
from bot.words.text import Words, joined, resolve, say
from cogs.common.responder import Responder
from cogs.common.token_route import TokenRoute
from cogs.play.notices import go_to_game
from cogs.play.painter import Painter
from storage.errors import CannotSave
from storage.store import Store
from storage.tables import pings
from storage.tables.deadlines import RUNNING
from storage.tables.games import Participant, Place
from storage.tables.pings import StoredPing


class Ping(LiveMessage):
    replaced_after = ()

    def __init__(
        self,
        owner: "Pings",
        stored: StoredPing,
        words: Words | None = None,
        users: Sequence[int] = (),
        roles: Sequence[int] = (),
        buttons: Sequence[Button] = (),
    ) -> None:
        """A ping from before a restart has no `words`, and can only be deleted."""
        key = f"A ping in game {stored.game_id}"
        super().__init__(owner.messages, key, stored.channel_id, stored.message_id)
        self.game_id, self.event = stored.game_id, stored.event
        self._owner, self._words, self._buttons = owner, words, buttons
        self._mentioned = users, roles
        self._text: Outgoing | None = None
        self._session: Session | None = None

    def send(self, session: Session, board: Place, responder: Responder | None) -> None:
        """Post the ping, or update its link to the board."""
        if self._words is None or self.result in (WriteResult.FAILED, WriteResult.NO_ROUTE):
            return
        language = self._owner.painter.public_look(session).language
        # An edit repeats the mentions, or Discord would stop highlighting the message.
        text = resolve(joined(" ", [self._words, go_to_game(board)]), language)
        self._text = notification(text, self._buttons, language).pinging(*self._mentioned)
        self._session = session
        if self.message_id is None and not self.busy:
            self.channel_id, self.bot_can_reach = board.channel_id, not board.visiting
            if responder:
                self.token = TokenRoute(responder, as_follow_up=True, follow_up_is_private=False)
        self.refresh()

    async def content(self) -> Outgoing | None:
        return self._text

    async def save_id(self) -> None:
        stored = StoredPing(self.message_id, self.channel_id, self.game_id, self.event)
        await self._owner.store.write(pings.add, stored)

    async def write(self) -> WriteResult:
        result = await super().write()
        session, self._session = self._session, None  # A ping can stay for days, so free it.
        if session and not _still_waits(session, self.event):
            self._owner.delete_outdated(session)  # Its people acted while it was on its way.
        return result

    async def delete(self) -> None:
        await super().delete()
        if self.message_id:
            with suppress(CannotSave):
                await self._owner.store.write(pings.remove, self.message_id)


class Pings:
    def __init__(
        self,
        messages: LiveMessages,
        store: Store,
        servers: Servers,
        people: People,
        painter: Painter,
    ) -> None:
        self.messages = messages
        self.store = store
        self.painter = painter
        self._servers = servers
        self._people = people
        self._by_game: dict[int, list[Ping]] = {}
        self._told_of_lapse: dict[int, set[int]] = {}
        """For each game, the people who have been pinged because their hand lapsed."""

    async def load(self, kind: str) -> None:
        for stored in await self.store.read(pings.of_kind, kind):
            known = self._by_game.setdefault(stored.game_id, [])
            if all(ping.message_id != stored.message_id for ping in known):
                known.append(Ping(self, stored))

    def of_game(self, game_id: int) -> list[Ping]:
        return list(self._by_game.get(game_id, ()))

    def add_for_people(
        self, session: Session, people: Sequence[Participant], words: Words
    ) -> list[Ping]:
        """The new ping, or none if the server or all of these people have turned pings off."""
        user_ids = [one.user_id for one in people if one.user_id is not None]
        user_ids = [one for one in user_ids if self._people.settings(one).pings]
        if not (user_ids and self._servers.settings(session.place.server_id).pings):
            return []
        # For someone who moves second, the ping must outlast the move that gives them their turn.
        moves_second = session.started and any(
            one in people for seat, one in session.people.items() if seat not in session.awaited
        )
        return [self.add(session, session.number + moves_second, words, users=user_ids)]

    def add(
        self,
        session: Session,
        event: int,
        words: Words,
        *,
        users: Sequence[int] = (),
        roles: Sequence[int] = (),
        buttons: Sequence[Button] = (),
    ) -> Ping:
        mentions = [*(f"<@{one}>" for one in users), *(f"<@&{one}>" for one in roles)]
        stored = StoredPing(None, session.place.channel_id, session.id, event)
        ping = Ping(self, stored, joined(" ", [*mentions, words]), users, roles, buttons)
        self._by_game.setdefault(session.id, []).append(ping)
        return ping

    def for_lapsed_hands(self, session: Session, reached: set[int]) -> list[Ping]:
        """In a game with secrets, new pings for whoever is to move and cannot be shown a hand."""
        told, added = self._told_of_lapse.pop(session.id, set()) - reached, []
        pinged_every_turn = session.clock.slow and session.due in RUNNING
        if session.ending or pinged_every_turn or not session.game.has_secrets:
            return []
        for person in map(session.player, sorted(session.awaited)):
            # Someone who has yet to move has just been dealt in, and is looking.
            has_moved, user_id = person.number in session.movers, person.user_id
            if has_moved and user_id is not None and user_id not in told | reached:
                told.add(user_id)
                words = say("It's your turn in {game}: tap **My hand**.", game=session.game.title)
                added += self.add_for_people(session, [person], words)
        if told:
            self._told_of_lapse[session.id] = told
        return added

    def delete_outdated(self, session: Session, *, superseded: bool = False) -> None:
        """Delete each ping whose people have all acted, or with `superseded` every ping."""
        for ping in self._by_game.pop(session.id, ()):
            unsent = ping.result is None and ping.message_id is None
            if unsent or (not superseded and _still_waits(session, ping.event)):
                self._by_game.setdefault(session.id, []).append(ping)
            else:
                ping.bot_can_reach = not session.place.visiting
                self.messages.background.start(ping.delete())


def _still_waits(session: Session, event: int) -> bool:
    """Whether anyone who was awaited after that event has yet to act."""
    if session.in_lobby:
        return event == session.number or not session.game.seating.for_two
    return any(session.decisions[seat] <= event for seat in session.awaited)
