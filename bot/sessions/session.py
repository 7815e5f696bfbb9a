"""A session: one immutable moment of a game and its table, built up from the game's log."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias, TypeVar

from bot.sessions.game import AnyGame
from bot.sessions.table import Ending, Table
from engines.game import DEALER, Options, State
from engines.remarks import Remark
from storage.tables.games import Clock, Event, EventKind, Origin, Participant, Place, StoredGame

Key = TypeVar("Key")
Value = TypeVar("Value")
Rewind: TypeAlias = Callable[[int], State[Any]]
"""Gives the state after so many moves."""


@dataclass(frozen=True)
class Session(Table):
    """A `Table` plus what screens must not see: the full state, the moves and future deals."""

    origin: Origin = field(default_factory=Origin)
    state: State[Any] | None = None
    """None in the lobby."""
    moves: tuple[tuple[int, str], ...] = ()
    last_deal: tuple[int, State[Any]] | None = None
    """The number of moves up to the last deal, and the state then. Undo replays from there."""
    left_this_deal: frozenset[tuple[Participant, int]] = frozenset()
    """Each person who has left since the last deal, with the seat whose cards they saw."""
    picks: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """By seat, what has been picked but not yet played."""
    ended_at: float | None = None
    deals: tuple[str, ...] = ()
    """Every deal of the game, if they were fixed in advance."""
    number: int = 0
    """The number of the last event in the log."""
    unsaved: tuple[Event, ...] = ()
    """The events that actions have recorded and the service has yet to store."""
    now: float = field(default=0.0, compare=False)
    """The time, which the service sets before it runs an action."""

    @classmethod
    def empty(
        cls,
        game: AnyGame,
        options: Options,
        place: Place,
        origin: Origin | None = None,
        clock: Clock | None = None,
    ) -> Self:
        seats = (None,) * game.seats(options)
        return cls(
            0, game, options, place, seats, clock=clock or Clock(), origin=origin or Origin()
        )

    @classmethod
    def replay(cls, game: AnyGame, stored: StoredGame) -> Self:
        if stored.rules_version > game.rules_version:
            raise ValueError(f"its rules, version {stored.rules_version}, are newer than ours")
        session = cls.empty(game, stored.options, stored.place, stored.origin, stored.clock)
        remark = Remark(**json.loads(stored.remark)) if stored.remark else None
        session = replace(session, id=stored.id, participants=stored.participants, remark=remark)
        session = replace(session, opened_at=stored.opened_at, ended_at=stored.ended_at)
        # The state after each move is kept, so that an Undo in the log needs no second replay.
        states: list[State[Any]] = []
        for event in stored.events:
            session = session._after(event, states.__getitem__)
            if session.state is not None:
                states[len(session.moves) :] = [session.state]
        return session

    @property
    def bots_to_act(self) -> list[int]:
        # With every person away the table waits, or bots would play the whole game out.
        # A tournament game goes on even so, because other tables are waiting for it.
        present = self.present
        waits = not (present or self.is_tournament_game)
        return [] if waits else sorted(self.decisions.keys() - present - {DEALER})

    @property
    def position(self) -> State[Any]:
        """The state of a game that has started."""
        assert self.state is not None
        return self.state

    def but(self, **changes: Any) -> Self:
        """`dataclasses.replace`, which is too slow for a class with fifty fields on every move."""
        new = object.__new__(type(self))
        vars(new).update(vars(self), **changes)
        if not changes.keys().isdisjoint(("seats", "away", "left", "founders", "options")):
            for cached in ("people", "present", "lone_player"):
                vars(new).pop(cached, None)
        return new

    def position_after(self, moves: int) -> State[Any]:
        if self.last_deal and self.last_deal[0] <= moves:
            done, state = self.last_deal
        else:
            done, state = 0, self.game.start(self.options)
        for seat, move in self.moves[done:moves]:
            state = state.play(seat, move)
        return state

    def undo_point(self, seat: int) -> int | None:
        """How many moves Undo would keep, or None if the seat has not moved since the deal."""
        for index in reversed(range(len(self.moves))):
            mover, _ = self.moves[index]
            if mover in (seat, DEALER) and index not in self.automatic:
                return index if mover == seat else None
        return None

    def with_participant(
        self, name: str, *, user_id: int | None = None, level: str | None = None
    ) -> tuple[Self, Participant]:
        for known in self.participants:
            if user_id is not None and known.user_id == user_id:
                return self, known
        new = Participant(len(self.participants), name, user_id, level)
        return replace(self, participants=(*self.participants, new)), new

    def record(
        self,
        kind: EventKind,
        seat: int | None = None,
        who: Participant | None = None,
        detail: str | None = None,
    ) -> Self:
        """The session after a new event, which the service will store."""
        event = Event(self.number + 1, kind, seat, who.number if who else None, detail)
        return self._after(event, self.position_after, unsaved=(*self.unsaved, event))

    def _after(self, event: Event, rewind: Rewind, **also: Any) -> Self:
        return self.but(number=event.number, **self._changes(event, rewind), **also)

    def _changes(self, event: Event, rewind: Rewind) -> dict[str, Any]:
        who = None if event.participant is None else self.participants[event.participant]
        match EventKind(event.kind), event.seat, event.detail:
            case EventKind.MOVE, int(seat), str(move):
                state = self.position.play(seat, move)
                # Seats that are still choosing, as in a pass, keep their decision numbers.
                undisturbed = self.decisions.keys() - {seat}
                moves = (*self.moves, (seat, move))
                automatic = {len(self.moves)} if who is None and seat in self.present else set()
                return {
                    "automatic": self.automatic | automatic,
                    "picks": {} if seat == DEALER else _without(self.picks, seat),
                    "moves": moves,
                    "movers": (*self.movers, event.participant),
                    "sitters": (
                        *self.sitters,
                        (seat, None if seat == DEALER else self.seats[seat]),
                    ),
                    "last_deal": (len(moves), state) if seat == DEALER else self.last_deal,
                    "left_this_deal": frozenset() if seat == DEALER else self.left_this_deal,
                    **self._turns(state, event, undisturbed),
                }
            case EventKind.UNDO, _, str(kept):
                return {
                    "moves": self.moves[: int(kept)],
                    "movers": self.movers[: int(kept)],
                    "sitters": self.sitters[: int(kept)],
                    "automatic": frozenset(index for index in self.automatic if index < int(kept)),
                    "played_out": self.played_out - {self.deals_made},
                    "picks": {},
                    **self._turns(rewind(int(kept)), event),
                }
            case EventKind.PICK, int(seat), str(picked):
                return {"picks": {**self.picks, seat: tuple(picked.split())}}
            case EventKind.PLAY_OUT, _, _:
                return {"played_out": self.played_out | {self.deals_made}}
            case EventKind.CALL, int(seat), str(when):
                return {"called": seat, "called_at": float(when)}
            case EventKind.START, _, _:
                turns = self._turns(self.game.start(self.options), event)
                return {"founders": self.seats, "called": None, **turns}
            case EventKind.SIT, int(seat), _:
                left = _without(self.left, who)
                return {"seats": self._seating(seat, who), "left": left}
            case EventKind.LEAVE, int(seat), _ if self.in_lobby:
                return {"seats": self._seating(seat, None), "called": None}
            case EventKind.LEAVE, int(seat), str(when):
                return {
                    "seats": self._seating(seat, None),
                    "left": {**self.left, self.player(seat): seat},
                    "left_this_deal": self.left_this_deal | {(self.player(seat), seat)},
                    "left_at": {**self.left_at, seat: float(when)},
                    "away": _without(self.away, seat),
                    "picks": _without(self.picks, seat),
                }
            case EventKind.INVITE, _, _:
                return {"invited": who}
            case EventKind.GUEST, _, _:
                return {"guests": (*self.guests, who), "barred": self.barred - {who}}
            case EventKind.BAR, _, _:
                guests = tuple(one for one in self.guests if one != who)
                return {"guests": guests, "barred": self.barred | {who}}
            case EventKind.CLOSE | EventKind.OPEN as door, _, _:
                return {"closed": door is EventKind.CLOSE}
            case EventKind.OPTIONS, _, str(options):
                chosen = json.loads(options)
                count = self.game.seats(chosen)
                return {"options": chosen, "seats": (*self.seats, *[None] * count)[:count]}
            case EventKind.HELP, _, _:
                return {"helped": self.helped | {event.participant}}
            case EventKind.FAULT, _, _:
                return {"faulted": True}
            case EventKind.AWAY, int(seat), _:
                return {"away": {**self.away, seat: len(self.moves)}}
            case EventKind.BACK, int(seat), _:
                return {"away": _without(self.away, seat)}
            case EventKind.END, loser, str(ending):
                return {"ending": Ending(ending), "loser": loser, "decisions": {}}
        raise ValueError(f"malformed event: {event}")

    def _turns(self, state: State[Any], event: Event, keep: Iterable[int] = ()) -> dict[str, Any]:
        kept = {seat: self.decisions[seat] for seat in keep}
        decisions = {seat: kept.get(seat, event.number) for seat in state.to_act()}
        return {"state": state, "decisions": decisions}

    def _seating(self, seat: int, who: Participant | None) -> tuple[Participant | None, ...]:
        return (*self.seats[:seat], who, *self.seats[seat + 1 :])


def write_remark(remark: Remark) -> str:
    return json.dumps({"kind": remark.kind, "values": dict(remark.values)})


def _without(mapping: Mapping[Key, Value], unwanted: object) -> dict[Key, Value]:
    return {key: value for key, value in mapping.items() if key != unwanted}
