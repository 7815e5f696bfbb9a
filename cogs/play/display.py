"""A game's displays: its public board, and the private message of each person who has one.

Both are live messages. This module adds what the result of a write means for the game: nobody's
clock runs while they cannot see it. It also says when a display that chat has buried may move:
only as a turn begins, so that it is never pulled from under a finger.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.messages.live import Content, LiveMessage, LiveMessages, WriteResult
from bot.outages import Outages
from bot.outages.reachability import UNKNOWN_CHANNEL, best_effort, error_code, is_refused
from bot.refusals import Refusal
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.words.text import say
from cogs.common.responder import Answer, Responder
from cogs.common.token_route import TokenRoute
from cogs.play.painter import Painter
from cogs.play.pings import Pings
from storage.errors import CannotSave
from storage.tables.deadlines import Due
from storage.tables.games import Place

_LATE_SECONDS = 3
"""A write that takes longer than this stops the game's clock, as one that fails does."""
_NO_ACCESS = say(
    "Your game is saved and its clock is stopped, but I lack the permission to show it here. Once "
    "a moderator lets me view this channel and send messages, `/game show` brings it back."
)


class Display(LiveMessage):
    token: TokenRoute | None

    def __init__(
        self, messages: LiveMessages, outages: Outages, session: Session, user_id: int | None
    ) -> None:
        key = f"{'A private display' if user_id else 'The board'} of game {session.id}"
        super().__init__(messages, key, session.place.channel_id, None)
        self.outages = outages
        self.shown_number = session.number
        """The number of the last event that people have been shown here."""
        self._outage_key = session.id, user_id

    def begins_turn(self, session: Session, seats: Iterable[int]) -> bool:
        """Whether none of these seats has yet been shown its present turn here."""
        is_news = session.started and session.number > self.shown_number
        return is_news and all(session.decisions[seat] > self.shown_number for seat in seats)

    def brings_result(self, session: Session) -> bool:
        return session.started and session.ending is not None and session.number > self.shown_number

    async def write(self) -> WriteResult:
        behind, key = self.outages.displays, self._outage_key
        lateness = asyncio.get_running_loop().call_later(_LATE_SECONDS, behind.out, key)
        try:
            return await super().write()
        finally:
            lateness.cancel()
            (behind.out if self.result is WriteResult.RETRYING else behind.back)(key)


class BoardDisplay(Display):
    """The public display. It also holds the game's latest session and its private displays."""

    def __init__(
        self,
        messages: LiveMessages,
        outages: Outages,
        session: Session,
        sessions: Sessions,
        painter: Painter,
        pings: Pings,
    ) -> None:
        super().__init__(messages, outages, session, None)
        self.message_id, self.bot_can_reach = session.place.message_id, not session.place.visiting
        self.session = self._drawn = session
        self.private: dict[int, PrivateDisplay] = {}
        self.may_attach = True
        self.was_pinged = False
        """Whether a ping was in the channel when the game ended."""
        self.asker: Responder | None = None
        """Whoever made the change that is not shown yet. They are told if it cannot be."""
        self.painter = painter
        self._sessions = sessions
        self._pings = pings
        self._paused = False

    @property
    def place(self) -> Place:
        """Where the board is. It can be newer than the session's."""
        return replace(self.session.place, channel_id=self.channel_id, message_id=self.message_id)

    @property
    def reached(self) -> set[int]:
        """The people whose private displays can still be written."""
        return {user_id for user_id, display in self.private.items() if display.working_token}

    @property
    def can_tell(self) -> bool:
        """Whether a token still reaches the board, or each awaited person's own display."""
        awaited = {self.session.player(seat).user_id for seat in self.session.awaited}
        return self.working_token is not None or awaited <= self.reached

    async def content(self) -> Content | None:
        session = self._drawn = self.session
        if session.ending is Ending.CLOSED:
            return None
        look = self.painter.public_look(session, may_attach=self.may_attach)
        return Content(self.painter.public_screen(session), look)

    async def save_id(self) -> None:
        await self._sessions.move_board(self.session.id, self.channel_id, self.message_id)

    async def write(self) -> WriteResult:
        pings = self._pings.of_game(self.session.id)
        was_placeholder = self.token is not None and self.token.is_placeholder
        if self.message_id and not was_placeholder:
            self._stay_in_view()
        result = await super().write()
        home_id = self.session.place.home_id
        if self.error and is_refused(self.error) and self.channel_id != home_id:
            self.channel_id, self.message_id = home_id, None  # Its thread is gone or locked.
            return await self.write()
        if result is not WriteResult.RETRYING:
            self.shown_number = self._drawn.number
            self._sessions.shown(self._drawn)  # Even after a failure, or each restart would retry.
            with suppress(Refusal, CannotSave):
                await self._set_clock(result)
        if was_placeholder:
            for display in self.private.values():
                display.refresh()
        # A ping links to the board, so it is sent after the board, and edited if the board moves.
        pings += self._pings.for_lapsed_hands(self.session, self.reached)
        for ping in pings:
            ping.send(self.session, self.place, self._responder_for_pings())
        return result

    def _stay_in_view(self) -> None:
        session = self.session
        if self.brings_result(session):
            # Without a recent tap there may be chat that we cannot see, as there may above a ping.
            unsure = self.was_pinged or not self.messages.chat.is_fresh(self.channel_id)
            if unsure or self.is_buried:
                self.repost()
        elif self.begins_turn(session, session.awaited):
            # A hand moves in place of the table, unless its owner needs the table to open one.
            awaited = {session.player(seat).user_id for seat in session.awaited}
            if not (session.game.has_secrets and awaited <= self.reached):
                self.bring_down()

    async def _set_clock(self, result: WriteResult) -> None:
        """Pause a game that people cannot see, and restart it once they can."""
        game_id = self.session.id
        if result is WriteResult.WRITTEN:
            self.asker = None
            if (self._paused or self.session.due is Due.DROP) and self._may_restart():
                self._paused = False
                await self._sessions.unpause(game_id)
        elif result is WriteResult.NO_ROUTE and not self.can_tell:
            await self._sessions.pause(game_id)
        elif result is WriteResult.FAILED and error_code(self.error) == UNKNOWN_CHANNEL:
            await self._sessions.close_games([game_id])
        elif result is WriteResult.FAILED:
            self._paused = True
            await self._sessions.pause(game_id)
            if isinstance(self.error, discord.Forbidden) and self.asker:
                await best_effort(self.asker.tell(_NO_ACCESS))

    def _may_restart(self) -> bool:
        """On a visit nobody can be pinged later, so only the awaited person's tap restarts it."""
        tapper = self.token.responder.reader.user_id if self.token else None
        seat = self.session.seat_of(tapper) if tapper else None
        return self.bot_can_reach or seat in self.session.awaited

    def _responder_for_pings(self) -> Responder | None:
        for display in (self, *self.private.values()):
            token = display.token
            if token and token.channel_id == self.channel_id and token.responder.can_follow_up:
                return token.responder
        return None


class PrivateDisplay(Display):
    """One person's hand or text view. Only an interaction's token can reach it."""

    is_private = True

    def __init__(self, board: BoardDisplay, user_id: int) -> None:
        super().__init__(board.messages, board.outages, board.session, user_id)
        self.bot_can_reach = False
        self._drawn_number = self.shown_number
        self.replaced_id: int | None = None
        """The message that it was last moved from."""
        self._board, self._user_id = board, user_id

    async def content(self) -> Content | None:
        session, token = self._board.session, self.token
        if token is None or session.state is None or session.ending is Ending.CLOSED:
            return None
        if token.as_follow_up and token.responder.answer is Answer.THINKING:
            return None  # Discord would put it in the board's public "thinking…". It must wait.
        self._drawn_number = session.number
        screen = self._board.painter.private_screen(session, self._user_id)
        return Content(screen, token.responder.reader.look)

    async def write(self) -> WriteResult:
        session, token, old_id = self._board.session, self.token, self.message_id
        seat = session.seat_of(self._user_id)
        is_on_screen = token is not None and token.message_id == old_id
        if is_on_screen and seat in session.awaited and self.begins_turn(session, [seat]):
            self.bring_down()
        elif is_on_screen and session.solo and self.brings_result(session) and self.is_buried:
            self.repost()  # Alone with bots, this display is the whole game.
        is_moving, result = self._repost_wanted, await super().write()
        if result is not WriteResult.RETRYING:
            self.shown_number = self._drawn_number
        if is_moving and self.message_id != old_id:
            self.replaced_id = old_id
        if result in (WriteResult.NO_ROUTE, WriteResult.FAILED) and self.token in (token, None):
            self.token = None
            self._board.refresh()  # The board pings whoever is to move and has lost their hand.
        return result
