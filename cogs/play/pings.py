"""Posting pings, and deleting them once they are out of date. An edit never notifies anyone."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.outages.reachability import DELIVERY_FAILURES, best_effort
from bot.preferences.people import People
from bot.preferences.servers import Servers
from bot.sessions.session import Session
from bot.tasks import BackgroundTasks
from bot.words.text import Words, joined, resolve
from cogs.common.responder import Responder, is_refused
from cogs.play.channels import Channels
from cogs.play.display import ShownGame
from cogs.play.notices import go_to_game
from cogs.play.painter import Painter
from storage.errors import CannotSave
from storage.store import Store
from storage.tables import reminders
from storage.tables.games import Participant, Place
from storage.tables.reminders import Reminder

log = logging.getLogger(__name__)

_TOKENS_KEPT, _TOKEN_SECONDS = 10_000, 15 * 60


@dataclass(slots=True)
class _Content:
    """What it takes to write a ping again with a new link. It is lost at a restart."""

    words: Words
    mentions: discord.AllowedMentions
    board: Place


class Pings:
    def __init__(
        self,
        channels: Channels,
        painter: Painter,
        servers: Servers,
        people: People,
        store: Store,
        background: BackgroundTasks,
    ) -> None:
        self._channels = channels
        self._painter = painter
        self._servers = servers
        self._people = people
        self._store = store
        self._background = background
        self._posted: defaultdict[int, list[Reminder]] = defaultdict(list)
        self._posted_through: TTLCache[int, Responder] = TTLCache(_TOKENS_KEPT, _TOKEN_SECONDS)
        self._contents: dict[int, _Content] = {}

    async def load(self, kind: str) -> None:
        for reminder in await self._store.read(reminders.of_kind, kind):
            if reminder not in self._posted[reminder.game_id]:
                self._posted[reminder.game_id].append(reminder)

    async def remind(
        self, game: ShownGame, people: Iterable[Participant], words: Words, event: int
    ) -> bool:
        """Notify those of these people who want it, of what was so after this event."""
        user_ids = [one.user_id for one in people if one.user_id is not None]
        users = [discord.Object(one) for one in user_ids if self._people.settings(one).pings]
        if not (users and self._servers.settings(game.place.server_id).pings):
            return True
        mentions = discord.AllowedMentions(users=users, everyone=False, roles=False)
        named = " ".join(f"<@{user.id}>" for user in users)
        return await self.post(game, joined(" ", [named, words]), mentions, event)

    async def post(
        self, game: ShownGame, words: Words, mentions: discord.AllowedMentions, event: int
    ) -> bool:
        """False if it did not get through, and is worth trying again."""
        content = _Content(words, mentions, game.place)
        try:
            message_id = await self._send(game, self._text(game, content), mentions)
        except DELIVERY_FAILURES as error:
            log.warning("A ping in game %d did not get through: %r", game.session.id, error)
            return is_refused(error)
        if message_id is not None:
            reminder = Reminder(message_id, content.board.channel_id, game.session.id, event)
            self._posted[reminder.game_id].append(reminder)
            self._contents[message_id] = content
            with suppress(CannotSave):
                await self._store.write(reminders.add, reminder)
            # They, or the board, may have moved while it was on its way.
            self.remove_outdated(game.session)
            self.follow_board(game)
        return True

    def _text(self, game: ShownGame, content: _Content) -> str:
        line = joined(" ", [content.words, go_to_game(content.board)])
        return resolve(line, self._painter.public_look(game.session).language)

    async def _send(
        self, game: ShownGame, text: str, mentions: discord.AllowedMentions
    ) -> int | None:
        if responder := game.responder_for_pings():
            with suppress(*DELIVERY_FAILURES):
                message_id = await responder.ping(text, mentions)
                self._posted_through[message_id] = responder
                return message_id
        if game.place.visiting:
            return None
        return await self._channels.ping(game.place.channel_id, text, mentions)

    def follow_board(self, game: ShownGame) -> None:
        """Mend the link in each standing ping, if the board has been posted anew since."""
        for reminder in self._posted.get(game.session.id, ()):
            content = self._contents.get(reminder.message_id)
            if content and content.board != game.place:
                content.board = game.place
                self._background.start(best_effort(self._edit(game, reminder, content)))

    async def _edit(self, game: ShownGame, reminder: Reminder, content: _Content) -> None:
        # With the same mentions, or it would no longer be marked as theirs.
        edit = reminder.message_id, self._text(game, content), content.mentions
        responder = self._posted_through.get(reminder.message_id)
        if responder and responder.works:
            await responder.edit_ping(*edit)
        elif not game.place.visiting:
            await self._channels.edit_ping(reminder.channel_id, *edit)

    def remove_outdated(self, session: Session, *, superseded: bool = False) -> None:
        """Delete each ping whose people have all answered it, or else every one."""
        for reminder in self._posted.pop(session.id, ()):
            if superseded or not still_waits(session, reminder.event):
                self._background.start(self._delete(session, reminder))
            else:
                self._posted[session.id].append(reminder)

    async def _delete(self, session: Session, reminder: Reminder) -> None:
        self._contents.pop(reminder.message_id, None)
        responder = self._posted_through.pop(reminder.message_id, None)
        if responder and responder.works:
            await best_effort(responder.delete_follow_up(reminder.message_id))
        elif not session.place.visiting:
            await best_effort(self._channels.delete(reminder.channel_id, reminder.message_id))
        with suppress(CannotSave):
            await self._store.write(reminders.remove, reminder.message_id)


def still_waits(session: Session, event: int) -> bool:
    """Whether anyone who was awaited after that event has yet to act."""
    return session.in_lobby or any(session.decisions[seat] <= event for seat in session.awaited)
