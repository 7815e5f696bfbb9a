"""Every display of every game of one kind: which exist, and when each is written."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

import discord

from bot.outages import Outages
from bot.outages.reachability import best_effort
from bot.preferences.people import People
from bot.sessions.session import Session
from bot.tasks import BackgroundTasks, KeyedTasks
from bot.words.text import Words, joined
from cogs.common.looks import may_attach
from cogs.common.responder import Answer, Responder
from cogs.play.display import PUBLIC, Display, Reader, ShownGame, Status, TokenRoute
from cogs.play.pings import Pings, still_waits
from cogs.play.writer import Writer, Written
from storage.tables.games import Participant

_BURIED_AFTER_SECONDS = 5 * 60
_BOT_REPLY_SECONDS = 0.6
"""An edit waits this long for a bot's reply, so that both moves cost one edit."""
_PING_TRIES = 6


@dataclass(slots=True)
class _Ping:
    send: Callable[[ShownGame], Awaitable[bool]]
    event: int
    tries: int = 0


class Displays:
    def __init__(
        self,
        writer: Writer,
        pings: Pings,
        people: People,
        outages: Outages,
        background: BackgroundTasks,
        clock: Callable[[], float],
    ) -> None:
        self._writer = writer
        self._pings = pings
        self._people = people
        self._outages = outages
        self._background = background
        self._clock = clock
        self.after_writing: Callable[[Session], None] = lambda session: None
        """Called once the board is up to date, and when a private display is lost."""
        self._games: dict[int, ShownGame] = {}
        self._waiting_pings: dict[int, list[_Ping]] = {}
        self._writes = KeyedTasks(self._write)

    def close(self) -> None:
        self._writes.cancel()

    def changed(self, session: Session) -> None:
        self._pings.remove_outdated(session)
        delay = _BOT_REPLY_SECONDS if session.computers_to_act else 0
        for reader in self._game(session).displays:
            self._writes.request((session.id, reader), delay=delay)

    def redraw(self, session: Session, reader: Reader = PUBLIC) -> None:
        """Write a display even if we think that it is up to date."""
        if display := self._game(session).displays.get(reader):
            _doubt(display)
        self.changed(session)

    def bring_down(self, session: Session) -> None:
        """Post the board anew at the bottom of its channel, unless it is recent."""
        game = self._game(session)
        posted_at = discord.utils.snowflake_time(game.place.message_id or 0).timestamp()
        if game.place.visiting or self._clock() - posted_at < _BURIED_AFTER_SECONDS:
            _doubt(game.board)
        elif game.board.status in (Status.SETTLED, Status.DOUBTED):
            game.board.status = Status.BURIED
        self.changed(session)

    def is_on_board(self, responder: Responder, session: Session) -> bool:
        """Whether an interaction's message is the board, which Discord may have made private."""
        game = self._game(session)
        is_new_board = game.board.route is not None and game.board.route.responder is responder
        was_board = (
            responder.clicked_id is not None and responder.clicked_id == game.place.message_id
        )
        return not responder.private or is_new_board or was_board

    def show_publicly(self, responder: Responder, session: Session) -> None:
        """Reach the board through a click on it, or move it to a command's "thinking…"."""
        game = self._game(session)
        board, old = game.board, game.board.live_route
        if responder.answer is Answer.LOST:
            return
        if responder.answer in (Answer.THINKING, Answer.SENT):
            _doubt(board)
            if old and (old.unfilled or game.place.visiting):
                self._background.start(best_effort(old.delete()))
        elif (responder.clicked_id or 0) < (game.place.message_id or 0):
            self._background.start(best_effort(responder.delete()))  # An old copy of the board.
            return
        elif old and old.unfilled:
            return  # The board is on its way to a new message.
        game.may_attach = may_attach(responder.interaction)
        self._reroute(board, TokenRoute(responder))

    def show_privately(self, responder: Responder, session: Session) -> None:
        """Give a person their own display through an interaction, in place of any that they had."""
        reader, on_board = responder.interaction.user.id, self.is_on_board(responder, session)
        route = TokenRoute(responder, as_follow_up=on_board)
        if not on_board and responder.answer in (Answer.DUE, Answer.ON_CLICKED):
            route.message_id = responder.clicked_id
        display = self._game(session).displays.setdefault(reader, Display(reader))
        old = display.live_route
        if old and (old.message_id is None or old.message_id != route.message_id):
            self._background.start(best_effort(old.delete()))
        _doubt(display)
        self._reroute(display, route)

    def follow_in_text(
        self, responder: Responder, session: Session, *, afresh: bool = False
    ) -> None:
        """Give a text reader a private display of a game whose board has to keep its picture."""
        user_id = responder.interaction.user.id
        wanted = self._people.settings(user_id).text_view and session.seat_of(user_id) is not None
        # A game with secrets has private displays already, and a lone player's board is in text.
        needed = not (session.game.has_secrets or session.solo)
        if wanted and needed and (afresh or not self.reaches(session, user_id)):
            self.show_privately(responder, session)

    def reaches(self, session: Session, user_id: int) -> bool:
        """Whether a person has a private display that can still be written."""
        game = self._games.get(session.id)
        display = game.displays.get(user_id) if game else None
        return display is not None and display.live_route is not None

    def can_tell(self, session: Session) -> bool:
        return self._game(session).can_tell

    def ping(
        self, session: Session, people: Iterable[Participant], words: Words, *, alone: bool = False
    ) -> None:
        """Notify these people. With `alone`, the game's earlier pings are deleted."""
        self._pings.remove_outdated(session, superseded=alone)
        pinged = tuple(people)
        # For someone who moves second, it has to outlast the move that gives them their turn.
        second = any(
            one in pinged for seat, one in session.people.items() if seat not in session.awaited
        )
        event = session.number + second
        self._after_board(
            session, lambda game: self._pings.remind(game, pinged, words, event), event
        )

    def ping_role(self, session: Session, role_id: int, words: Words) -> None:
        line = joined(" ", [f"<@&{role_id}>", words])
        role = discord.AllowedMentions(roles=[discord.Object(role_id)], users=False, everyone=False)
        event = session.number
        self._after_board(session, lambda game: self._pings.post(game, line, role, event), event)

    def _after_board(
        self, session: Session, send: Callable[[ShownGame], Awaitable[bool]], event: int
    ) -> None:
        """A ping links to the board, so it waits until that is there and up to date."""
        self._game(session)
        self._waiting_pings.setdefault(session.id, []).append(_Ping(send, event))
        self._writes.request((session.id, PUBLIC))

    async def tidy(self) -> None:
        """Retry what failed, and let go of displays that hold nothing that the database lacks."""
        for game_id, game in list(self._games.items()):
            for display in list(game.displays.values()):
                # Retries are few, so they are saved for when Discord is there to take them.
                due = display.status is Status.RETRYING and display.retry_at <= self._clock()
                pinging = display.reader is PUBLIC and game_id in self._waiting_pings
                due |= pinging and display.status is not Status.RETRYING
                if due and not self._outages.api_down():
                    self._writes.request((game_id, display.reader))
                elif display.reader is not PUBLIC and not self._in_use(game, display):
                    del game.displays[display.reader]
            if len(game.displays) == 1 and not self._in_use(game, game.board):
                del self._games[game_id]

    def _in_use(self, game: ShownGame, display: Display) -> bool:
        return (
            display.status is Status.RETRYING
            or game.session.id in self._waiting_pings
            or (game.session.id, display.reader) in self._writes
            or (display.live_route is not None and not game.session.ending)
        )

    def _game(self, session: Session) -> ShownGame:
        game = self._games.get(session.id)
        if game is None:
            game = self._games[session.id] = ShownGame(session, session.place)
        elif session.number >= game.session.number:
            game.session = session
        return game

    def _reroute(self, display: Display, route: TokenRoute) -> None:
        display.route, display.asker, display.failures = route, route.responder, 0

    async def _write(self, key: tuple[int, Reader]) -> None:
        game_id, reader = key
        game = self._games[game_id]
        display = game.displays.get(reader)
        if display is None:
            return
        pings = self._waiting_pings.pop(game_id, []) if reader is PUBLIC else []
        route = display.route
        filling = route is not None and route.unfilled
        written = await self._writer.write(game, display)
        if route:
            await route.responder.acknowledge()  # With nothing to show, it need wait no longer.
        if written is Written.ELSEWHERE:
            self._writes.request(key)
        elif written is Written.OUT_OF_REACH and display.route in (route, None):
            del game.displays[reader]
        elif filling and reader is PUBLIC:
            for other in game.displays.keys() - {PUBLIC}:  # Follow-ups had to wait for this.
                self._writes.request((game_id, other))
        if reader is PUBLIC or written is Written.OUT_OF_REACH:
            self.after_writing(game.session)
        self._pings.follow_board(game)
        for ping in pings:
            self._background.start(self._send_ping(game, ping))

    async def _send_ping(self, game: ShownGame, ping: _Ping) -> None:
        if ping.tries and not still_waits(game.session, ping.event):
            return
        ping.tries += 1
        if not await ping.send(game) and ping.tries < _PING_TRIES:
            self._games.setdefault(game.session.id, game)
            self._waiting_pings.setdefault(game.session.id, []).append(ping)  # For `tidy`.


def _doubt(display: Display) -> None:
    if display.status is Status.SETTLED:
        display.status = Status.DOUBTED
