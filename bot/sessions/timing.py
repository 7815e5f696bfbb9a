"""How long a game waits, and what happens when the wait is over."""

from bot.sessions import actions
from bot.sessions.session import Ending, Session
from storage.deadlines import Deadline, Due
from storage.games import Did

LOBBY_SECONDS = 15 * 60
PAUSE_SECONDS = 5 * 60
DROP_SECONDS = 7 * 24 * 60 * 60
COMPUTER_SECONDS = 15
NUDGE_SECONDS = 2 * 60


def deadline_after(old: Session, new: Session, now: float, turn_seconds: int) -> Deadline | None:
    """The deadline that a change sets, or None if the one that is running stands."""
    if new.in_lobby:
        return Deadline(Due.LOBBY, now + LOBBY_SECONDS)
    if new.computers_to_act:
        return Deadline(Due.COMPUTER, now + COMPUTER_SECONDS)
    if not new.present - new.awaited:
        return Deadline(Due.PAUSE, now + PAUSE_SECONDS)
    if old.due in (Due.NUDGE, Due.LATE) and _open_decisions(new) <= _open_decisions(old):
        return None
    return Deadline(Due.NUDGE, now + _until_nudge(turn_seconds))


def _until_nudge(turn_seconds: int) -> float:
    return min(NUDGE_SECONDS, turn_seconds / 2)


def _open_decisions(session: Session) -> set[tuple[object, int]]:
    return {(session.player(seat), session.decisions[seat]) for seat in session.awaited}


def last_call(nudge: Deadline, turn_seconds: int) -> Deadline:
    return Deadline(Due.LATE, nudge.due_at + turn_seconds - _until_nudge(turn_seconds))


def paused(now: float) -> Deadline:
    return Deadline(Due.DROP, now + DROP_SECONDS)


def run_out(session: Session) -> Session:
    """The session once its last deadline has passed."""
    if session.in_lobby:
        return actions.end(session, Ending.EXPIRED)
    if session.due is Due.DROP:
        return actions.end(session, Ending.DROPPED)
    if not session.game.drop_in:
        return actions.end(session, Ending.TIMED_OUT, loser=min(session.awaited))
    for seat in sorted(session.awaited):
        session = session.record(Did.AWAY, seat, session.player(seat))
    return session
