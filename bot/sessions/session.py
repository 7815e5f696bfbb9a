"""A session: one immutable moment of a game and its table, built up from the game's log."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self, TypeVar

from bot.sessions.game import AnyGame
from engines.game import DEALER, Options, State
from storage.deadlines import Due
from storage.games import Did, Event, Participant, Place, StoredGame
from storage.records import Result

Key = TypeVar("Key")


class Ending(StrEnum):
    """These words are stored, so they never change."""

    PLAYED = "played"
    RESIGNED = "resigned"
    TIMED_OUT = "timed out"
    ABANDONED = "abandoned"
    """Everyone left the table."""
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    DROPPED = "dropped"
    STOPPED = "stopped"
    CLOSED = "closed"
    """Its channel or server is gone."""


@dataclass(frozen=True, slots=True)
class Session:
    id: int
    game: AnyGame
    options: Options
    place: Place
    seats: tuple[Participant | None, ...]
    participants: tuple[Participant, ...] = ()
    invited: Participant | None = None
    founders: tuple[Participant, ...] = ()
    """Who sat in each seat at the start. Only they are rated."""
    left: Mapping[Participant, int] = field(default_factory=dict)
    """People who left during play, and the seat that each may return to."""
    away: Mapping[int, int] = field(default_factory=dict)
    """Seats that a bot holds for a person who ran out of time, and how many moves in that was."""
    state: State[Any] | None = None
    """None in the lobby."""
    moves: tuple[tuple[int, str], ...] = ()
    decisions: Mapping[int, int] = field(default_factory=dict)
    """For each seat that is to act, the number of the event that gave it the turn."""
    helped: bool = False
    faulted: bool = False
    ending: Ending | None = None
    loser: int | None = None
    """The seat that resigned or ran out of time."""
    number: int = 0
    """How many events the log holds."""
    unsaved: tuple[Event, ...] = ()
    due: Due | None = None
    results: tuple[Result, ...] = ()
    remark: str | None = None

    @classmethod
    def empty(cls, game: AnyGame, options: Options, place: Place, game_id: int = 0) -> Self:
        return cls(game_id, game, options, place, seats=(None,) * game.seats)

    @classmethod
    def replay(cls, game: AnyGame, stored: StoredGame) -> Self:
        if stored.rules_version > game.rules_version:
            raise ValueError(f"its rules, version {stored.rules_version}, are newer than ours")
        session = cls.empty(game, stored.options, stored.place, stored.id)
        session = replace(session, participants=stored.participants, remark=stored.remark)
        for event in stored.events:
            session = session._after(event)
        return session

    @property
    def in_lobby(self) -> bool:
        return self.state is None and self.ending is None

    @property
    def rated(self) -> bool:
        return not (self.helped or self.faulted)

    @property
    def level(self) -> str:
        """The level of any bot that takes or holds a seat."""
        return str(self.options["level"])

    @property
    def people(self) -> dict[int, Participant]:
        """The people at the table, present or away, by seat."""
        return {seat: one for seat, one in enumerate(self.seats) if one and one.level is None}

    @property
    def present(self) -> frozenset[int]:
        return frozenset(self.people.keys() - self.away.keys())

    @property
    def host(self) -> Participant:
        return min(self.people.values(), key=lambda person: person.number)

    @property
    def solo(self) -> bool:
        """Whether only one person has been dealt in."""
        return len({*self.people.values(), *self.left}) == 1

    @property
    def awaited(self) -> frozenset[int]:
        """The seats whose people have a move to make."""
        return self.present.intersection(self.decisions)

    @property
    def computers_to_act(self) -> list[int]:
        # With every person away the table waits, or bots would play the whole game out.
        present = self.present
        return sorted(self.decisions.keys() - present - {DEALER}) if present else []

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, one in self.people.items() if one.user_id == user_id), None)

    def player(self, seat: int) -> Participant:
        """Whoever sits in a seat of a game that has started."""
        player = self.seats[seat]
        assert player is not None
        return player

    @property
    def position(self) -> State[Any]:
        """The state of a game that has started."""
        assert self.state is not None
        return self.state

    def position_after(self, moves: int) -> State[Any]:
        state = self.game.start(self.options)
        for seat, move in self.moves[:moves]:
            state = state.play(seat, move)
        return state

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
        kind: Did,
        seat: int | None = None,
        who: Participant | None = None,
        detail: str | None = None,
    ) -> Self:
        """The session after a new event, which the service will store."""
        event = Event(self.number + 1, kind, seat, who.number if who else None, detail)
        return self._after(event, unsaved=(*self.unsaved, event))

    def _after(self, event: Event, **also: Any) -> Self:
        return replace(self, number=event.number, **self._changes(event), **also)

    def _changes(self, event: Event) -> dict[str, Any]:
        who = None if event.participant is None else self.participants[event.participant]
        match Did(event.kind), event.seat, event.detail:
            case Did.MOVE, int(seat), str(move):
                state = self.position.play(seat, move)
                # Whoever is still choosing, as during a pass, keeps the buttons that they have.
                undisturbed = self.decisions.keys() - {seat}
                moves = (*self.moves, (seat, move))
                return {"moves": moves, **self._turns(state, event, undisturbed)}
            case Did.UNDO, _, str(kept):
                state = self.position_after(int(kept))
                moves = self.moves[: int(kept)]
                return {"moves": moves, "helped": True, **self._turns(state, event)}
            case Did.START, _, _:
                return {"founders": self.seats, **self._turns(self.game.start(self.options), event)}
            case Did.SIT, int(seat), _:
                left = _without(self.left, who)
                return {"seats": self._seating(seat, who), "left": left}
            case Did.LEAVE, int(seat), _:
                left = {} if self.in_lobby else {**self.left, self.player(seat): seat}
                return {
                    "seats": self._seating(seat, None),
                    "left": left,
                    "away": _without(self.away, seat),
                }
            case Did.INVITE, _, _:
                return {"invited": who}
            case Did.OPTIONS, _, str(options):
                return {"options": json.loads(options)}
            case Did.HINT, _, _:
                return {"helped": True}
            case Did.FAULT, _, _:
                return {"faulted": True}
            case Did.AWAY, int(seat), _:
                return {"away": {**self.away, seat: len(self.moves)}}
            case Did.BACK, int(seat), _:
                return {"away": _without(self.away, seat)}
            case Did.END, loser, str(ending):
                return {"ending": Ending(ending), "loser": loser, "decisions": {}}
        raise ValueError(f"malformed event: {event}")

    def _turns(self, state: State[Any], event: Event, keep: Iterable[int] = ()) -> dict[str, Any]:
        kept = {seat: self.decisions[seat] for seat in keep}
        decisions = {seat: kept.get(seat, event.number) for seat in state.to_act()}
        return {"state": state, "decisions": decisions}

    def _seating(self, seat: int, who: Participant | None) -> tuple[Participant | None, ...]:
        return (*self.seats[:seat], who, *self.seats[seat + 1 :])


def _without(mapping: Mapping[Key, int], unwanted: object) -> dict[Key, int]:
    return {key: value for key, value in mapping.items() if key != unwanted}
