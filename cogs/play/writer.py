"""Writing one display, whatever has happened to its message.

A message is edited with the token of the last click on it while that lasts. A public one then falls
back on the bot's own token, and is posted anew if it is gone. A private one has no other way.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto

import discord

from bot.outages import Outages
from bot.outages.reachability import DELIVERY_FAILURES, EDITED_TOO_OFTEN, best_effort
from bot.refusals import Refusal
from bot.screens.screen import Screen
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.tasks import BackgroundTasks
from bot.words.text import say
from cogs.common.replies import tell
from cogs.common.responder import UNKNOWN_MESSAGE, Answer, is_refused
from cogs.play.channels import Channels, Send
from cogs.play.display import PUBLIC, Display, ShownGame, Status, TokenRoute
from cogs.play.painter import Painter
from storage.errors import CannotSave
from storage.tables.deadlines import Due

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003
_THREAD_ARCHIVED = 50083
_CANNOT_EDIT = (UNKNOWN_MESSAGE, EDITED_TOO_OFTEN, _THREAD_ARCHIVED)
"""Each is cured by posting a new message, which also reopens an archived thread."""
_RETRY_SECONDS = (5, 30, 120, 600)
_LATE_SECONDS = 3
"""A write that takes longer than this stops the game's clock, as one that fails does."""
_NO_ACCESS = say(
    "Your game is saved and its clock is stopped, but I lack the permission to show it here. Once "
    "a moderator lets me view this channel and send messages, `/game show` brings it back."
)


class Written(Enum):
    DONE = auto()
    """It is up to date, or has been set to be retried, or has been given up on."""
    ELSEWHERE = auto()
    """Its place has changed, so it is to be written again at once."""
    OUT_OF_REACH = auto()
    """It is private, and no token reaches it any more."""


class Writer:
    def __init__(
        self,
        painter: Painter,
        channels: Channels,
        sessions: Sessions,
        outages: Outages,
        background: BackgroundTasks,
        clock: Callable[[], float],
    ) -> None:
        self._painter = painter
        self._channels = channels
        self._sessions = sessions
        self._late = outages.displays
        self._background = background
        self._clock = clock

    async def write(self, game: ShownGame, display: Display) -> Written:
        key, was_stranded = (game.session.id, display.reader), display.status is Status.STRANDED
        buried = display.status is Status.BURIED
        if display.status is not Status.SETTLED:
            display.status, display.shown = Status.SETTLED, None
        attempt = _Attempt(self._painter, game, display)
        if not attempt.needed():
            self._note_shown(attempt)
            return Written.DONE
        lateness = asyncio.get_running_loop().call_later(_LATE_SECONDS, self._late.out, key)
        try:
            written = await (self._repost if buried else self._deliver)(attempt)
        except DELIVERY_FAILURES as error:
            display.shown = None
            written = Written.DONE
            with suppress(Refusal, CannotSave):
                written = await self._recover(attempt, error)
        else:
            display.failures, display.asker = 0, None
            paused = was_stranded or game.session.due is Due.DROP
            if (
                paused
                and display.reader is PUBLIC
                and display.shown is not None
                and _may_restart(game)
            ):
                with suppress(Refusal, CannotSave):
                    await self._sessions.unpause(game.session.id)
        finally:
            lateness.cancel()
            (self._late.out if display.status is Status.RETRYING else self._late.back)(key)
        return written

    async def _deliver(self, attempt: "_Attempt") -> Written:
        display = attempt.display
        if (route := display.live_route) and await self._write_by_token(attempt, route):
            return Written.DONE
        if display.reader is not PUBLIC:
            return Written.OUT_OF_REACH
        if attempt.game.place.visiting:
            self._note_shown(attempt)  # It stays frozen until the next click brings a token.
            if not attempt.game.can_tell:
                with suppress(Refusal, CannotSave):
                    await self._sessions.pause(attempt.session.id)
        else:
            await self._write_as_bot(attempt)
        return Written.DONE

    async def _repost(self, attempt: "_Attempt") -> Written:
        channel_id, old_route = attempt.game.place.channel_id, attempt.display.route
        try:
            message_id = await self._channels.post(channel_id, attempt.draw)
        except discord.Forbidden:
            return await self._deliver(attempt)  # The old board will do, where we may not post.
        if attempt.display.route is old_route:
            attempt.display.route = None
        await self._delivered(attempt, channel_id, message_id)
        return Written.DONE

    async def _write_by_token(self, attempt: "_Attempt", route: TokenRoute) -> bool:
        try:
            message_id = await attempt.draw(route.write)
        except DELIVERY_FAILURES as error:
            dead = _status(error) in (401, 403, 404) or _code(error) in _CANNOT_EDIT
            if not dead and route.responder.answer is not Answer.LOST:
                raise
            # Discord blocks hosts that keep using dead tokens, so each fails only once.
            if attempt.display.route is route:
                attempt.display.route = None
            await route.responder.acknowledge()
            return False
        channel_id = route.responder.interaction.channel_id
        assert channel_id is not None
        await self._delivered(attempt, channel_id, message_id)
        return True

    async def _write_as_bot(self, attempt: "_Attempt") -> None:
        game, place = attempt.game, attempt.game.place
        if place.message_id is not None:
            try:
                await self._channels.edit(place.channel_id, place.message_id, attempt.draw)
                return await self._delivered(attempt, place.channel_id, place.message_id)
            except DELIVERY_FAILURES as error:
                if _code(error) not in _CANNOT_EDIT:
                    raise
                if _code(error) == UNKNOWN_MESSAGE and game.place == place:
                    game.place = replace(place, message_id=None)
        message_id = await self._channels.post(place.channel_id, attempt.draw)
        return await self._delivered(attempt, place.channel_id, message_id)

    async def _delivered(self, attempt: "_Attempt", channel_id: int, message_id: int) -> None:
        game, old = attempt.game, attempt.game.place
        attempt.display.shown = attempt.screen
        if attempt.display.reader is PUBLIC and message_id > (old.message_id or 0):
            game.place = replace(old, channel_id=channel_id, message_id=message_id)
            if old.message_id is not None and not old.visiting:
                deleting = self._channels.delete(old.channel_id, old.message_id)
                self._background.start(best_effort(deleting))
            with suppress(CannotSave):  # The next click on it tells us where it is.
                await self._sessions.move_board(game.session.id, channel_id, message_id)
        self._note_shown(attempt)

    def _note_shown(self, attempt: "_Attempt") -> None:
        if attempt.display.reader is PUBLIC:
            self._sessions.shown(attempt.session)

    async def _recover(self, attempt: "_Attempt", error: Exception) -> Written:
        game, display, place = attempt.game, attempt.display, attempt.game.place
        refused = is_refused(error)
        if not refused and display.failures < len(_RETRY_SECONDS):
            log.warning("Game %d could not be shown yet: %r", game.session.id, error)
            wait = max(_RETRY_SECONDS[display.failures], getattr(error, "retry_after", 0))
            display.status, display.retry_at = Status.RETRYING, self._clock() + wait
            display.failures += 1
        elif display.reader is not PUBLIC:
            log.info("A private display of game %d is out of reach: %r", game.session.id, error)
            return Written.OUT_OF_REACH
        elif refused and place.channel_id != place.home_id:
            game.place = replace(place, channel_id=place.home_id, message_id=None)
            return Written.ELSEWHERE
        elif _code(error) == _UNKNOWN_CHANNEL:
            self._note_shown(attempt)
            await self._sessions.close_games([game.session.id])
        else:
            await self._strand(attempt, error)
        return Written.DONE

    async def _strand(self, attempt: "_Attempt", error: Exception) -> None:
        game_id, display = attempt.session.id, attempt.display
        log.warning("Game %d cannot be shown, and is paused: %r", game_id, error)
        display.status = Status.STRANDED
        self._note_shown(attempt)  # Or every restart would try it again.
        await self._sessions.pause(game_id)
        if isinstance(error, discord.Forbidden) and display.asker:
            await best_effort(tell(display.asker.interaction, _NO_ACCESS))


class _Attempt:
    """One write of a display. It moves on to the game's latest session until it is drawn."""

    def __init__(self, painter: Painter, game: ShownGame, display: Display) -> None:
        self._painter = painter
        self.game, self.display = game, display
        self.session: Session = game.session
        self.screen: Screen | None = painter.screen(game.session, display.reader)

    def needed(self) -> bool:
        route = self.display.live_route
        if self.screen is None or self.session.ending is Ending.CLOSED:
            return False
        if route and route.as_follow_up and route.responder.answer is Answer.THINKING:
            return False  # It would fill the board's "thinking…", and be as public as that is.
        return self.screen != self.display.shown

    async def draw(self, send: Send) -> int:
        if self.session is not self.game.session:
            self.session = self.game.session
            self.screen = self._painter.screen(self.session, self.display.reader)
        assert self.screen is not None
        return await self._painter.paint(self.game, self.display, self.screen, send)


def _may_restart(game: ShownGame) -> bool:
    """A visitor can tell nobody later, so only the awaited person's tap restarts their clock."""
    route, session = game.board.route, game.session
    asker = session.seat_of(route.responder.interaction.user.id) if route else None
    return not game.place.visiting or asker in session.awaited


def _status(error: Exception) -> int | None:
    return error.status if isinstance(error, discord.HTTPException) else None


def _code(error: Exception) -> int | None:
    """Discord's own number for what went wrong."""
    return getattr(error, "code", None)
