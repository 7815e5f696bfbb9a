"""The rules for deadlines, as pure functions: how long a game waits, and what happens then.

While a clock runs, a game's deadline goes through stages. A slow game's players are pinged at once
(`TURN`). Everyone is pinged some way into their time (`NUDGE`), and then it runs out (`LATE`).
"""

from dataclasses import replace

from bot.sessions import actions
from bot.sessions.session import Session
from bot.sessions.table import MOVES_TO_BEGIN, Ending, Table
from storage.tables.deadlines import RUNNING, Banks, Deadline, Due
from storage.tables.games import EventKind

LOBBY_SECONDS = 15 * 60
REQUEST_SECONDS = 24 * 60 * 60
CALL_SECONDS = 5 * 60
PAUSE_SECONDS = 5 * 60
DROP_SECONDS = 7 * 24 * 60 * 60
BOT_SECONDS = 15
NUDGE_SECONDS = 2 * 60
REACH_SECONDS = 14 * 60
"""Where the bot is not a member, it can send messages only for this long after a click."""

_SHORTEST_NUDGED_SECONDS = 60
_LONGEST_LAST_CALL_SECONDS = 12 * 60 * 60


def _lobby_deadline(table: Table, now: float) -> Deadline:
    is_calling = table.called is not None
    brief = CALL_SECONDS if is_calling else LOBBY_SECONDS
    closes_at = now + (table.clock.seconds if table.clock.slow else brief)
    if table.is_request and not is_calling:
        closes_at = max(closes_at, (table.opened_at or now) + REQUEST_SECONDS)
    return Deadline(Due.LOBBY, now, closes_at)


def deadline_after(old: Session, new: Session, now: float, charged_to: float) -> Deadline | None:
    """The deadline after a change, or None if the present deadline stays.

    On a total clock, the mover's time counts up to `charged_to`: now, or the start of an outage.
    """
    if new.in_lobby:
        return _lobby_deadline(new, now)
    banks = banks_at(old, charged_to)
    if new.bots_to_act:
        return Deadline(Due.BOT, now, now + BOT_SECONDS, banks=banks)
    if not _is_timed(new):
        return Deadline(Due.PAUSE, now, now + PAUSE_SECONDS, banks=banks)
    if old.due in RUNNING and _open_decisions(new) <= _open_decisions(old):
        return None
    seconds = banks[min(new.awaited)] if banks else new.clock.seconds
    if new.clock.slow:
        return Deadline(Due.TURN, now, now, lead=seconds)
    if seconds < _SHORTEST_NUDGED_SECONDS:
        return Deadline(Due.LATE, now, now + seconds, banks=banks)
    until_nudge = min(NUDGE_SECONDS, seconds / 2)
    return Deadline(Due.NUDGE, now, now + until_nudge, seconds - until_nudge, banks)


def clock_can_run(table: Table) -> bool:
    """False for a visiting game whose turns are too long for the bot to send a warning."""
    return not table.place.visiting or table.clock.total or table.clock.seconds <= REACH_SECONDS


def _is_timed(session: Session) -> bool:
    """Whether the awaited people keep a tournament, or another person, waiting."""
    # People do not watch a slow game, so its clock runs even if all of them are awaited.
    waiting = session.present - session.awaited or (session.clock.slow and len(session.present) > 1)
    return bool((waiting or session.is_tournament_game) and session.awaited) and clock_can_run(
        session
    )


def _open_decisions(session: Session) -> set[tuple[object, int]]:
    return {(session.player(seat), session.decisions[seat]) for seat in session.awaited}


def banks_at(table: Table, moment: float) -> Banks | None:
    """The time that each seat has left on a total clock."""
    if not table.clock.total:
        return None
    deadline = table.deadline
    if deadline is None or deadline.banks is None:
        return table.clock.seconds, table.clock.seconds
    if deadline.kind not in RUNNING:
        return deadline.banks
    left = max(0, _seconds_left(deadline, moment))
    return (left, deadline.banks[1]) if 0 in table.awaited else (deadline.banks[0], left)


def has_flagged(table: Table, moment: float) -> bool:
    """Whether a total clock has run out, even if no sweep has noticed yet."""
    deadline = table.deadline if table.clock.total and table.due in RUNNING else None
    return deadline is not None and _seconds_left(deadline, moment) < 0


def _seconds_left(deadline: Deadline, moment: float) -> float:
    return deadline.runs_out_at - max(moment, deadline.running_since)


def next_stage(deadline: Deadline, now: float) -> Deadline:
    """The deadline once its ping has been sent."""
    if deadline.kind is Due.TURN:
        lead = min(deadline.lead / 4, _LONGEST_LAST_CALL_SECONDS)
        return Deadline(Due.NUDGE, now, deadline.runs_out_at - lead, lead)
    return replace(deadline, kind=Due.LATE, running_since=now, due_at=deadline.runs_out_at, lead=0)


def paused(table: Table, now: float, *, idle: bool = False) -> Deadline:
    banks = banks_at(table, now)
    if banks:  # Whoever comes back to a paused game has at least a minute.
        banks = max(banks[0], _SHORTEST_NUDGED_SECONDS), max(banks[1], _SHORTEST_NUDGED_SECONDS)
    return Deadline(Due.DROP, now, now + DROP_SECONDS, banks=banks, idle=idle)


def after_reinstating(session: Session, now: float) -> Deadline:
    """The deadline of a game that was set aside. It is paused until its board is shown again."""
    if session.in_lobby:
        return _lobby_deadline(session, now)
    return paused(session, now)


def run_out(session: Session) -> Session:
    """The session once its last deadline has passed."""
    if session.called is not None and session.is_request:
        # The request passes to the person who did come.
        return session.record(EventKind.LEAVE, session.called, session.player(session.called))
    if session.in_lobby:
        return actions.end(session, Ending.EXPIRED)
    if session.idle and session.rated:
        return _drop_rated(session)
    if session.due is Due.DROP:
        return actions.end(session, Ending.DROPPED)
    if session.game.seating.for_two:
        return actions.end(session, Ending.TIMED_OUT, loser=min(session.awaited))
    for seat in sorted(session.awaited):
        session = session.record(EventKind.AWAY, seat, session.player(seat))
    return session


def _drop_rated(session: Session) -> Session:
    """End a rated game that nobody moved in for a week. Whoever walked away loses it."""
    if session.game.seating.for_two:
        # Between two people, only a clock that gives a warning can cost anyone the game.
        person = session.lone_player
        lost = person is not None and session.counts_for(person)
        return actions.end(session, Ending.DROPPED, loser=min(session.people) if lost else None)
    for seat in [seat for seat in session.people if _walked_away(session, seat)]:
        session = actions.give_seat_to_bot(session, seat)
    return actions.end(session, Ending.DROPPED)


def _walked_away(session: Session, seat: int) -> bool:
    """Whether a person stopped playing at an open table, other than because someone else did."""
    person = session.player(seat)
    if not session.counts_for(person) or (session.place.visiting and not session.solo):
        return False  # The bot may have had no way to tell them that it was their turn.
    if seat in session.away:
        return True
    gone = [
        _when_gone(session, other)
        for other, one in enumerate(session.founders)
        if one in session.left or other in session.away
    ]
    played_on = session.movers[max(gone, default=0) :].count(person.number) >= MOVES_TO_BEGIN
    return seat in session.awaited and (played_on or not gone)


def _when_gone(session: Session, seat: int) -> int:
    """The number of moves made before the first turn that a seat's founder missed for good."""
    turns = [index for index, (at, _) in enumerate(session.moves) if at == seat]
    own = [index for index in turns if session.movers[index] == session.founders[seat].number]
    return next((index for index in turns if index > max(own, default=-1)), len(session.moves))
