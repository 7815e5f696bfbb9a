"""How a game's seats are filled, and what happens when one is left. A game picks its policy."""

from abc import ABC, abstractmethod

from bot.sessions import actions, hosting
from bot.sessions.actions import Person
from bot.sessions.session import Session
from bot.sessions.table import MOVES_TO_BEGIN, Ending
from bot.words.text import Text, Words, say
from storage.tables.games import EventKind


class Seating(ABC):
    for_two: bool
    """Whether it is one person against another, on a board whose buttons they share."""

    @abstractmethod
    def after_joining(self, lobby: Session) -> Session:
        """The lobby once someone has sat down in it."""

    @abstractmethod
    def join_late(self, session: Session, person: Person) -> Session:
        """Someone asks to join a game that has started."""

    @abstractmethod
    def leave(self, session: Session, seat: int) -> Session:
        """Someone gets up during play."""

    @abstractmethod
    def run_out(self, session: Session) -> Session:
        """The awaited people have let their time run out."""

    @abstractmethod
    def drop(self, session: Session) -> Session:
        """A rated game has waited a week for a move, though its board could be seen."""

    @abstractmethod
    def last_call(self, title: Words, when: str) -> Text:
        """What they are told beforehand. `when` is a Discord timestamp: "in 3 minutes"."""

    @abstractmethod
    def rematch(self, old: Session, empty: Session, asker: Person) -> Session:
        """An empty lobby, seated for another game like one that has ended."""


class Duel(Seating):
    """Two players for the whole game. It starts when both are seated, and to leave is to lose."""

    for_two = True

    def after_joining(self, lobby: Session) -> Session:
        return lobby if None in lobby.seats else lobby.record(EventKind.START)

    def join_late(self, session: Session, person: Person) -> Session:
        raise actions.start_your_own(session, say("Someone else got there first."))

    def leave(self, session: Session, seat: int) -> Session:
        return actions.end(session, Ending.RESIGNED, loser=seat)

    def run_out(self, session: Session) -> Session:
        return actions.end(session, Ending.TIMED_OUT, loser=min(session.awaited))

    def drop(self, session: Session) -> Session:
        # Between two people, only a clock that gives warning can cost anyone the game.
        person = session.lone_player
        lost = person is not None and session.counts_for(person)
        return actions.end(session, Ending.DROPPED, loser=min(session.people) if lost else None)

    def last_call(self, title: Words, when: str) -> Text:
        # Translators: {when} is shown by Discord as, for example, "in 3 minutes".
        return say("It's your turn in {game}. Your time runs out {when}.", game=title, when=when)

    def rematch(self, old: Session, empty: Session, asker: Person) -> Session:
        """With the sides swapped."""
        seat = 1 - actions.require_seat(old, asker.user_id)
        lobby, rival = actions.join(empty, asker, seat), old.player(seat)
        if rival.level is not None:
            return actions.start(lobby, asker.user_id)
        if rival.user_id is None:
            return lobby  # They have asked to be forgotten, so the seat is open to anyone.
        return actions.invite(lobby, Person(rival.user_id, rival.name))


class OpenTable(Seating):
    """Bots fill the empty seats, so the host starts at will and people come and go during play."""

    for_two = False

    def after_joining(self, lobby: Session) -> Session:
        return lobby

    def join_late(self, session: Session, person: Person) -> Session:
        return actions.take_seat(session, person)

    def leave(self, session: Session, seat: int) -> Session:
        session = _give_seat_to_bot(session, seat)
        return session if session.people else actions.end(session, Ending.ABANDONED)

    def run_out(self, session: Session) -> Session:
        for seat in sorted(session.awaited):
            session = session.record(EventKind.AWAY, seat, session.player(seat))
        return session

    def drop(self, session: Session) -> Session:
        for seat in [seat for seat in session.people if _walked_away(session, seat)]:
            session = _give_seat_to_bot(session, seat)
        return actions.end(session, Ending.DROPPED)

    def last_call(self, title: Words, when: str) -> Text:
        # Translators: {when} is shown by Discord as, for example, "in 3 minutes".
        return say("It's your turn in {game}. A bot takes over {when}.", game=title, when=when)

    def rematch(self, old: Session, empty: Session, asker: Person) -> Session:
        """A table that was closed stays so, with the same people as its guests."""
        if not old.closed:
            return actions.join(empty, asker)
        actions.require_seat(old, asker.user_id)
        others = [Person(one.user_id, one.name) for one in old.people.values() if one.user_id]
        lobby = hosting.set_door(actions.join(empty, asker), asker.user_id, closed=True)
        return hosting.invite(lobby, asker.user_id, others)


def _give_seat_to_bot(session: Session, seat: int) -> Session:
    session = session.record(EventKind.LEAVE, seat, session.player(seat), f"{session.now:.0f}")
    return actions.seat_computer(session, seat)


def _walked_away(session: Session, seat: int) -> bool:
    """Whether a person let an open table be dropped, and not because someone else went first."""
    person = session.player(seat)
    if not session.counts_for(person) or (session.place.visiting and not session.solo):
        return False  # A visitor may have had no way to tell them that it was their turn.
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
    """How many moves stood when a seat's first player failed to take their next turn."""
    turns = [index for index, (at, _) in enumerate(session.moves) if at == seat]
    own = [index for index in turns if session.movers[index] == session.founders[seat].number]
    return next((index for index in turns if index > max(own, default=-1)), len(session.moves))
