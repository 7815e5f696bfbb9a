"""What anyone may know of a game: who sits where, whose turn it is, and how it ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from bot.sessions.game import AnyGame
from engines.game import DEALER, Options
from engines.remarks import Remark
from storage.tables import fixtures
from storage.tables.deadlines import Deadline, Due
from storage.tables.games import Clock, Participant, Place
from storage.tables.records import Result

MOVES_TO_BEGIN = 2
REQUEST = "request"
"""The option that marks a game as opened for whoever joins."""


class Ending(StrEnum):
    """How a game ended. The values are stored, so they never change."""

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
    """The game's channel or server is gone."""


@dataclass(frozen=True)
class Table:
    id: int
    game: AnyGame
    options: Options
    place: Place
    seats: tuple[Participant | None, ...]
    participants: tuple[Participant, ...] = ()
    clock: Clock = field(default_factory=Clock)
    deadline: Deadline | None = None
    """As it was last read or written. A sweep may have postponed it since, after an outage."""
    invited: Participant | None = None
    """Whoever is challenged to a game for two."""
    called: int | None = None
    """The seat whose person must tap before a full game for two starts."""
    called_at: float = 0
    opened_at: float = 0
    closed: bool = False
    """Whether an open table is closed to strangers."""
    guests: tuple[Participant, ...] = ()
    """The people who are invited to an open table."""
    barred: frozenset[Participant] = frozenset()
    founders: tuple[Participant, ...] = ()
    """Who sat in each seat at the start. Only they are rated."""
    left: Mapping[Participant, int] = field(default_factory=dict)
    """People who left during play, and the seat that each may return to."""
    left_at: Mapping[int, float] = field(default_factory=dict)
    """When each seat was last left."""
    away: Mapping[int, int] = field(default_factory=dict)
    """Seats that a bot holds for a person who ran out of time, each with the move count then."""
    movers: tuple[int | None, ...] = ()
    """The participant who made each move. None is the dealer, or nobody's own choice."""
    automatic: frozenset[int] = frozenset()
    """The moves, by index, that were made for a person who was present and had no real choice."""
    played_out: frozenset[int] = frozenset()
    """The deals, counted from 1, whose last moves were played at once as a formality."""
    sitters: tuple[tuple[int, Participant | None], ...] = ()
    """For each move, its seat and that seat's player, even if away. None is the dealer."""
    decisions: Mapping[int, int] = field(default_factory=dict)
    """Each seat that is to act, with its decision number: the event that gave it the turn."""
    helped: frozenset[int] = frozenset()
    """The participants, by number, who accepted that help means they can gain no rating."""
    faulted: bool = False
    """Whether an engine failed and a random move was played, which makes the game unrated."""
    ending: Ending | None = None
    loser: int | None = None
    """In a game for two, the seat that resigned, ran out of time or let the game be dropped."""
    results: tuple[Result, ...] = ()
    remark: Remark | None = None
    sealed: bool = False
    """Whether the public sees no cards, because a game with the same deals is unfinished."""

    @property
    def started(self) -> bool:
        return bool(self.founders)

    @property
    def in_lobby(self) -> bool:
        return not self.founders and self.ending is None

    @property
    def due(self) -> Due | None:
        return self.deadline.kind if self.deadline else None

    @property
    def idle(self) -> bool:
        """Whether it is paused because nobody moved, and not because its board was out of reach."""
        return self.deadline is not None and self.deadline.idle

    @property
    def is_request(self) -> bool:
        """Whether it was opened for whoever joins. Its people may play other games beside it."""
        return REQUEST in self.options and "rematch_of" not in self.options

    @property
    def wants_players(self) -> bool:
        """Whether it has yet to start, and has a seat that anyone may take."""
        is_rematch = self.game.seating.for_two and "rematch_of" in self.options
        is_private = self.invited is not None or self.closed or is_rematch
        return self.in_lobby and None in self.seats and not is_private

    @property
    def fixture_id(self) -> int | None:
        return int(self.options[fixtures.OPTION]) if self.is_tournament_game else None

    @property
    def is_tournament_game(self) -> bool:
        """Whether it is a tournament game, which allows no help, change of seat or rematch."""
        return fixtures.OPTION in self.options

    @property
    def casual(self) -> bool:
        return not self.options.get("rated", True)

    @property
    def rated(self) -> bool:
        return not (self.casual or self.faulted)

    @property
    def called_off(self) -> bool:
        """Whether it was given up too early to have a result."""
        given_up = self.ending in (Ending.RESIGNED, Ending.TIMED_OUT, Ending.ABANDONED)
        return given_up and not (
            self.results or self.is_tournament_game or any(map(self.counts_for, self.founders))
        )

    @property
    def level(self) -> str:
        """The level of any bot that takes or holds a seat."""
        return str(self.options["level"])

    @cached_property
    def people(self) -> Mapping[int, Participant]:
        """The people at the table, present or away, by seat."""
        return {seat: one for seat, one in enumerate(self.seats) if one and one.level is None}

    @cached_property
    def present(self) -> frozenset[int]:
        return frozenset(self.people.keys() - self.away.keys())

    @property
    def host(self) -> Participant:
        return min(self.people.values(), key=lambda person: person.number)

    @cached_property
    def lone_player(self) -> Participant | None:
        """The only person in a game against bots. Someone who joined late and left is ignored."""
        if self.is_tournament_game:
            return None
        dealt_in = {*self.people.values(), *(one for one in self.left if one in self.founders)}
        return dealt_in.pop() if self.started and len(dealt_in) == 1 else None

    @property
    def solo(self) -> bool:
        return self.lone_player is not None

    @property
    def awaited(self) -> frozenset[int]:
        """The seats whose people have a move to make."""
        return self.present.intersection(self.decisions)

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, one in self.people.items() if one.user_id == user_id), None)

    def player(self, seat: int) -> Participant:
        """Whoever sits in a seat of a game that has started."""
        player = self.seats[seat]
        assert player is not None
        return player

    @property
    def deals_made(self) -> int:
        return sum(mover == DEALER for mover, _ in self.sitters)

    def turns_taken(self, seat: int) -> int:
        """A count that goes up with each of a seat's moves and each deal, and with nothing else."""
        return sum(mover in (seat, DEALER) for mover, _ in self.sitters)

    def has_begun(self, player: Participant) -> bool:
        """Whether a player has made enough moves for the result to count."""
        if self.solo and self.helped:
            return True  # Otherwise Undo could take a lost game back to where it costs nothing.
        if player.level is None:
            return self.movers.count(player.number) >= MOVES_TO_BEGIN
        own = self.founders.index(player)
        return sum(seat == own for seat, _ in self.sitters) >= MOVES_TO_BEGIN

    def counts_for(self, person: Participant) -> bool:
        """Whether this person and at least one rival have begun, so that leaving is a loss."""
        rivals = (one for one in self.founders if one != person)
        dealt_in = person.level is None and person in self.founders
        return dealt_in and self.has_begun(person) and any(map(self.has_begun, rivals))

    def taken_from_bot(self, seat: int) -> bool:
        """Whether a bot began in this seat, and a person has sat in it since."""
        return self.founders[seat].level is not None and self.seats[seat] != self.founders[seat]

    def help_is_free(self, seat: int) -> bool:
        """Whether a hint, or a move taken back, would change nothing about this seat's rating."""
        player = self.player(seat)
        return not self.rated or player.number in self.helped or player not in self.founders
