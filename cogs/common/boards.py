"""Keeping each game's one public message up to date, whatever happens to it.

A board is edited with the token of the last click on it while that lasts, since those calls are
free of the bot's rate limits; then with the bot's own token; and is posted anew if it is gone.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.client import Parlour
from bot.refusals import Refusal
from bot.sessions.session import Ending, Session
from cogs.common.folding import Errands, Folding
from cogs.common.render import Rendered, render
from cogs.common.replies import (
    DELIVERY_FAILURES,
    Interaction,
    edit_own_message,
    may_attach,
    tell,
    token_works,
)
from cogs.common.screen import Screen
from storage.deadlines import Due
from storage.errors import CannotSave
from storage.games import Participant, Place

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_CANNOT_EDIT = (_UNKNOWN_MESSAGE, 30046, 50083)
"""Deleted, too old to edit so often, or in an archived thread, which a new message reopens."""
_RETRY_SECONDS = (5, 30, 120, 600)
_NO_ACCESS = (
    "Your game is saved and its clock is stopped, but I lack the permission to show it here. Once "
    "a moderator lets me view this channel and send messages, `/game show` brings it back."
)


@dataclass(slots=True)
class _Board:
    session: Session
    place: Place
    token: Interaction | None = None
    witness: Interaction | None = None
    """The last click, until its change has been shown: whom to tell if it cannot be."""
    may_attach: bool = True
    shown: Screen | None = None
    forced: bool = False
    failures: int = 0
    retry_at: float | None = None
    paused: bool = False
    pings: list[tuple[list[discord.Object], str]] = field(default_factory=list)

    @property
    def live_token(self) -> Interaction | None:
        return self.token if self.token and token_works(self.token) else None

    @property
    def unfilled(self) -> Interaction | None:
        """The token, if people are still looking at its "thinking…"."""
        token = self.live_token
        return token if token and "placeholder" in token.extras else None


class Boards:
    def __init__(self, bot: Parlour, draw: Callable[[Session], Screen]) -> None:
        self._bot = bot
        self._draw = draw
        self._boards: dict[int, _Board] = {}
        self._folding = Folding(self._redraw)
        self._errands = Errands()
        bot.housekeeping.add(self._tidy)

    def close(self) -> None:
        self._folding.cancel()
        self._errands.cancel()

    def changed(self, session: Session) -> None:
        self._board(session)
        self._folding.request(session.id, more_to_come=bool(session.computers_to_act))

    def redraw(self, session: Session) -> None:
        """Draw a board even if we think that it is up to date."""
        self._board(session).forced = True
        self.changed(session)

    def adopt(self, interaction: Interaction, session: Session) -> None:
        """Use an answered click on a board, or a placeholder for a new one, to show the game."""
        if not interaction.response.is_done():
            return
        board = self._board(session)
        if interaction.response.type is not discord.InteractionResponseType.deferred_message_update:
            board.forced = True
            if board.unfilled:
                self._errands.start(_quietly(board.unfilled.delete_original_response))
        elif board.unfilled or not interaction.message or interaction.message.flags.ephemeral:
            return
        elif interaction.message.id < (board.place.message_id or 0):
            self._errands.start(_quietly(interaction.delete_original_response))  # An old copy.
            return
        board.token = board.witness = interaction
        board.may_attach, board.failures = may_attach(interaction), 0

    def ping(self, session: Session, people: Iterable[Participant], text: str) -> None:
        """Post a line that notifies these people and nobody else. An edit never would."""
        users = [discord.Object(one.user_id) for one in people if one.user_id is not None]
        if users and self._bot.servers.settings(session.place.server_id).pings:
            # It goes once the board is known to be there and up to date, since it links to it.
            self._board(session).pings.append((users, text))
            self._folding.request(session.id)

    def _board(self, session: Session) -> _Board:
        board = self._boards.setdefault(session.id, _Board(session, session.place))
        if session.number >= board.session.number:
            board.session = session
        return board

    async def _tidy(self) -> None:
        """Retry what failed, and let go of boards that hold nothing that the database lacks."""
        for game_id, board in list(self._boards.items()):
            if board.retry_at is None:
                useful = board.live_token and not board.session.ending
                if not useful and not self._folding.busy_with(game_id):
                    del self._boards[game_id]
            elif board.retry_at <= self._bot.clock():
                board.retry_at = None
                self._folding.request(game_id)

    async def _redraw(self, game_id: int) -> None:
        board = self._boards[game_id]
        pings, board.pings = board.pings, []
        await self._show(board)
        for users, text in pings:
            self._errands.start(self._ping(board, users, text))

    async def _show(self, board: _Board) -> None:
        if board.forced:
            board.forced, board.shown = False, None
        if board.session.ending is Ending.CLOSED or self._draw(board.session) == board.shown:
            self._bot.sessions.shown(board.session)
            return
        try:
            if not await self._edit_with_token(board):
                await self._deliver_as_bot(board)
            board.failures, board.retry_at, board.witness = 0, None, None
        except DELIVERY_FAILURES as error:
            board.shown = None
            with suppress(Refusal, CannotSave):
                await self._recover(board, error)
        else:
            if board.paused or board.session.due is Due.DROP:
                board.paused = False
                with suppress(Refusal, CannotSave):
                    await self._bot.sessions.unpause(board.session.id)

    async def _edit_with_token(self, board: _Board) -> bool:
        token = board.live_token
        if token is None:
            return False
        session, screen, message = await self._render(board)
        try:
            message_id = await edit_own_message(token, message)
        except discord.HTTPException as error:
            if error.status not in (401, 403, 404) and error.code not in _CANNOT_EDIT:
                raise
            # Discord blocks hosts that keep using dead tokens, so each fails only once.
            if board.token is token:
                board.token = None
            return False
        assert token.channel_id is not None
        await self._delivered(board, session, screen, token.channel_id, message_id)
        return True

    async def _deliver_as_bot(self, board: _Board) -> None:
        place = board.place
        channel = self._bot.get_partial_messageable(place.channel_id)
        if place.message_id is not None:
            try:
                async with self._bot.pacer.turn(channel.id):
                    # Drawn after the wait, so that it holds whatever happened meanwhile.
                    session, screen, message = await self._render(board)
                    old = channel.get_partial_message(place.message_id)
                    await old.edit(view=message.view, attachments=message.files)
                return await self._delivered(board, session, screen, channel.id, old.id)
            except discord.HTTPException as error:
                if error.code not in _CANNOT_EDIT:
                    raise
                if error.code == _UNKNOWN_MESSAGE and board.place == place:
                    board.place = replace(place, message_id=None)
        async with self._bot.pacer.turn(channel.id):
            session, screen, message = await self._render(board)
            new = await channel.send(view=message.view, files=message.files)
        return await self._delivered(board, session, screen, channel.id, new.id)

    async def _render(self, board: _Board) -> tuple[Session, Screen, Rendered]:
        session = board.session
        screen = self._draw(session)
        pictures = board.may_attach and self._bot.servers.settings(board.place.server_id).pictures
        return session, screen, await render(screen, self._bot.workers, pictures=pictures)

    async def _delivered(
        self, board: _Board, session: Session, screen: Screen, channel_id: int, message_id: int
    ) -> None:
        old = board.place
        board.shown = screen
        if message_id > (old.message_id or 0):
            board.place = replace(old, channel_id=channel_id, message_id=message_id)
            if old.message_id is not None:
                self._errands.start(self._delete(old.channel_id, old.message_id))
            with suppress(CannotSave):  # The next click on it tells us where it is.
                await self._bot.sessions.move_board(session.id, channel_id, message_id)
        self._bot.sessions.shown(session)

    async def _recover(self, board: _Board, error: Exception) -> None:
        game_id, place = board.session.id, board.place
        refused = isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)
        if isinstance(error, discord.Forbidden) and board.may_attach:
            board.may_attach = False
            self._folding.request(game_id)
        elif refused and place.channel_id != place.home_id:
            board.place = replace(place, channel_id=place.home_id, message_id=None)
            self._folding.request(game_id)
        elif isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL:
            self._bot.sessions.shown(board.session)
            await self._bot.sessions.close_games([game_id])
        else:
            log.warning("The board of game %d could not be shown: %s", game_id, error)
            if not refused and board.failures < len(_RETRY_SECONDS):
                board.retry_at = self._bot.clock() + _RETRY_SECONDS[board.failures]
                board.failures += 1
            else:
                self._bot.sessions.shown(board.session)  # The next click or /game show tries again.
            if isinstance(error, discord.Forbidden) and board.witness:
                await _quietly(partial(tell, board.witness, _NO_ACCESS))
            if refused or board.failures > 1:
                board.paused = True
                await self._bot.sessions.pause(game_id)

    async def _delete(self, channel_id: int, message_id: int) -> None:
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        async with self._bot.pacer.turn(channel_id):
            await _quietly(message.delete)

    async def _ping(self, board: _Board, users: list[discord.Object], text: str) -> None:
        place = board.place
        mentions = discord.AllowedMentions(users=users, everyone=False, roles=False)
        content = f"{' '.join(f'<@{user.id}>' for user in users)} {text} {link_to(place)}"
        if (token := board.live_token) and not board.unfilled:
            with suppress(*DELIVERY_FAILURES):
                await token.followup.send(content, allowed_mentions=mentions)
                return
        channel = self._bot.get_partial_messageable(place.channel_id)
        async with self._bot.pacer.turn(channel.id):
            await _quietly(lambda: channel.send(content, allowed_mentions=mentions))


def link_to(place: Place) -> str:
    if place.message_id is None:
        return ""
    path = f"{place.server_id or '@me'}/{place.channel_id}/{place.message_id}"
    return f"[Go to the game](https://discord.com/channels/{path})"


async def _quietly(call: Callable[[], Awaitable[object]]) -> None:
    """Make a call that the game does not depend on."""
    try:
        await call()
    except DELIVERY_FAILURES as error:
        log.info("A call that is not worth retrying failed: %s", error)
