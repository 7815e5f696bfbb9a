"""The displays of every game of one kind: which exist, and which interaction reaches each."""

import asyncio
import math
from collections.abc import Callable, Iterable, Sequence

from bot.messages.live import LiveMessages
from bot.outages import Outages
from bot.outages.reachability import best_effort
from bot.preferences.people import People
from bot.screens.screen import Button
from bot.sessions.actions import require_seat
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.words.text import Words, joined, literal, say
from cogs.common.responder import Answer, Responder
from cogs.common.token_route import TokenRoute
from cogs.play.clock_options import timestamp
from cogs.play.display import BoardDisplay, Display, PrivateDisplay
from cogs.play.notices import has_begun
from cogs.play.painter import Painter
from cogs.play.pings import Pings
from storage.tables.games import Participant

_BOT_REPLY_SECONDS = 0.6
"""An edit waits this long for a bot's reply, so that both moves cost one edit."""
_JUST_ENDED_SECONDS = 5
_LOOKED_AWAY_SECONDS = 30
_CHECKED_AT_ONCE = 100


class Displays:
    """It is the session service's `Listener` for that kind of game."""

    def __init__(
        self,
        messages: LiveMessages,
        outages: Outages,
        sessions: Sessions,
        people: People,
        painter: Painter,
        pings: Pings,
        clock: Callable[[], float],
    ) -> None:
        self._messages = messages
        self._outages = outages
        self._sessions = sessions
        self._people = people
        self._painter = painter
        self._pings = pings
        self._clock = clock
        self._boards: dict[int, BoardDisplay] = {}

    def changed(self, session: Session) -> None:
        is_new, board = session.id not in self._boards, self._board(session)
        # A game that ended earlier is only being redrawn, so its result is no news.
        if is_new and (session.ended_at or math.inf) > self._clock() - _JUST_ENDED_SECONDS:
            board.shown_number -= 1
        board.was_pinged = bool(session.ending) and (
            board.was_pinged or bool(self._pings.of_game(session.id))
        )
        self._pings.delete_outdated(session)
        _refresh(board, *board.private.values())

    def redraw(self, session: Session) -> None:
        """Write the board even if it seems up to date, as it may have been deleted."""
        board = self._board(session)
        board.invalidate()
        _refresh(board)

    def is_on_board(self, responder: Responder, session: Session) -> bool:
        """Whether an interaction's message is the board, which Discord may have made private."""
        board = self._board(session)
        is_new_board = board.token is not None and board.token.responder is responder
        was_board = responder.clicked_id is not None and responder.clicked_id == board.message_id
        return not responder.private or is_new_board or was_board

    def show_publicly(self, responder: Responder, session: Session) -> None:
        """Write the board through a click on it, or move it to a command's "thinking…"."""
        board = self._board(session)
        old = board.token if board.working_token else None
        _refresh(board)
        if responder.answer is Answer.LOST:
            return
        if responder.answer in (Answer.THINKING, Answer.SENT):
            board.invalidate()
            if old and (old.is_placeholder or not board.bot_can_reach):
                self._delete(old)
        elif (responder.clicked_id or 0) < (board.message_id or 0):
            self._delete(TokenRoute(responder))  # The click was on an old copy of the board.
            return
        elif old and old.is_placeholder:
            return  # The board is on its way to a new message.
        board.may_attach, board.asker = responder.reader.may_attach, responder
        board.use_token(TokenRoute(responder))

    def show_privately(self, responder: Responder, session: Session) -> None:
        """Give a person their own display through an interaction, in place of any that they had."""
        user_id, on_board = responder.reader.user_id, self.is_on_board(responder, session)
        board = self._board(session)
        display = board.private.get(user_id) or PrivateDisplay(board, user_id)
        board.private[user_id], old = display, display.token
        # A click can cross with the deletion of its message, when that has just been replaced.
        is_deleted = (
            responder.clicked_id is not None and responder.clicked_id == display.replaced_id
        )
        token = TokenRoute(responder, as_follow_up=on_board or is_deleted)
        if not token.as_follow_up and responder.answer in (Answer.DUE, Answer.ON_CLICKED):
            token.message_id = responder.clicked_id
        if old and old.works and (old.message_id is None or old.message_id != token.message_id):
            self._delete(old)
        display.use_token(token)
        display.invalidate()
        _refresh(board, display)

    def follow_in_text(
        self, responder: Responder, session: Session, *, afresh: bool = False
    ) -> None:
        """Give a text reader a private display of a game whose board has to keep its picture."""
        user_id = responder.reader.user_id
        wanted = self._people.settings(user_id).text_view and session.seat_of(user_id) is not None
        # A game with secrets has private displays already, and a lone player's board is in text.
        needed = not (session.game.has_secrets or session.solo)
        if wanted and needed and (afresh or user_id not in self._board(session).reached):
            self.show_privately(responder, session)

    def can_tell(self, session: Session) -> bool:
        return self._board(session).can_tell

    def ping(self, session: Session, people: Iterable[Participant], words: Words) -> None:
        """Notify these people once the board is up to date."""
        self._pings.delete_outdated(session)
        self._pings.add_for_people(session, tuple(people), words)
        self._board(session).refresh()

    def your_turn(self, session: Session) -> None:
        assert session.deadline is not None
        # Translators: {when} is shown by Discord as, for example, "in 3 days".
        words = say(
            "It's your turn in {game}, and your time runs out {when}.",
            game=session.game.title,
            when=timestamp(session.deadline.runs_out_at),
        )
        self._ping_awaited(session, words)

    def nudge(self, session: Session, runs_out_at: float) -> None:
        words = session.game.seating.last_call(session.game.title, timestamp(runs_out_at))
        self._ping_awaited(session, words)

    def _ping_awaited(self, session: Session, words: Words) -> None:
        self.redraw(session)  # They may be idle because the board has been deleted.
        self._pings.delete_outdated(session, superseded=True)
        self.ping(session, map(session.player, sorted(session.awaited)), words)

    def after_joining(self, session: Session, user_id: int, *, from_afar: bool = False) -> None:
        """Tell the people who were waiting that someone has come, or that the game has begun."""
        others = [one for one in session.people.values() if one.user_id != user_id]
        joiner = literal(session.game.name_of(session.player(require_seat(session, user_id))))
        came = say("{name} has joined your game of {game}.", name=joiner, game=session.game.title)
        # Someone whose request has a thread is likely to be looking at the lobby.
        is_elsewhere = from_afar or session.place.channel_id != session.place.home_id
        looked_away = is_elsewhere or session.now - session.opened_at > _LOOKED_AWAY_SECONDS
        if session.called is not None:
            self.ping(session, others, joined(" ", [came, say("Tap **I'm here** to start.")]))
        elif looked_away and session.started:
            self.ping(session, others, has_begun(session))
        elif looked_away:
            self.ping(session, [session.host], came)

    def advertise(
        self,
        session: Session,
        words: Words,
        *,
        users: Sequence[int] = (),
        roles: Sequence[int] = (),
        buttons: Sequence[Button] = (),
    ) -> None:
        """Notify people who are not in the game, and who have asked to hear of such games."""
        self._pings.add(session, session.number, words, users=users, roles=roles, buttons=buttons)
        self._board(session).refresh()

    async def forget_idle(self) -> None:
        """Free the displays that hold nothing that the database lacks."""
        for count, (game_id, board) in enumerate(list(self._boards.items())):
            if count % _CHECKED_AT_ONCE == 0:
                await asyncio.sleep(0)  # Checking 10,000 at once would hold up every click.
            over = board.session.ending is not None
            board.private = {key: one for key, one in board.private.items() if _in_use(one, over)}
            if not (board.private or _in_use(board, over)):
                del self._boards[game_id]

    def _board(self, session: Session) -> BoardDisplay:
        board = self._boards.get(session.id)
        if board is None:
            board = self._boards[session.id] = BoardDisplay(
                self._messages, self._outages, session, self._sessions, self._painter, self._pings
            )
        elif session.number >= board.session.number:
            board.session = session
        return board

    def _delete(self, token: TokenRoute) -> None:
        self._messages.background.start(best_effort(token.delete()))


def _refresh(board: BoardDisplay, *private: PrivateDisplay) -> None:
    delay = _BOT_REPLY_SECONDS if board.session.bots_to_act else 0
    for display in (board, *private):
        display.refresh(delay=delay)


def _in_use(display: Display, game_over: bool) -> bool:
    return display.busy or (display.working_token is not None and not game_over)
