"""Games: where each is played, who takes part, and its append-only log."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from engines.game import Options
from storage.db import Db
from storage.errors import Duplicate
from storage.shards import IN_SHARD, Shard
from storage.tables import people
from storage.tables.deadlines import SLOW_SECONDS, Due

DIRECT_MESSAGES = 0
"""The `server_id` of whatever happens outside any server."""

_SEAT = "INSERT INTO seated SELECT ?, home_id, kind, id FROM games WHERE id = ?"
# The negated game id stands in for the channel, so the row cannot clash with another game's.
_SEAT_BESIDES_OTHERS = "INSERT INTO seated SELECT ?, -id, kind, id FROM games WHERE id = ?"
_IN_ORDER = "WHERE game_id = ? ORDER BY number"
_REHEARSAL_ID = -1
_REHEARSAL_BYTES = 64 * 1024


class AlreadySeated(Exception):
    """Someone is in another live game of the same kind in the same channel."""


@dataclass(frozen=True, slots=True)
class Place:
    server_id: int
    home_id: int
    """The channel whose limits the game counts against."""
    channel_id: int
    """Where the board is: the home channel, or a thread made for the game."""
    message_id: int | None = None

    @property
    def visiting(self) -> bool:
        return is_visit(self.server_id)


def is_visit(server_id: int) -> bool:
    """Whether this is a place that the bot is not in, and can reach only through interactions.

    Such a group chat or server is stored under its negated id, and has ratings of its own.
    """
    return server_id < 0


@dataclass(frozen=True, slots=True)
class Clock:
    seconds: int = 300
    total: bool = False
    """Whether that is each player's time for the whole game, and not for a turn."""

    @property
    def slow(self) -> bool:
        """Whether people are expected to go away between turns."""
        return self.seconds >= SLOW_SECONDS


@dataclass(frozen=True, slots=True)
class Origin:
    """How a game came to be opened."""

    language: str | None = None
    interaction_id: int | None = None


@dataclass(frozen=True, slots=True)
class Participant:
    number: int
    name: str
    user_id: int | None = None
    level: str | None = None
    """Set for bots only."""


class EventKind(StrEnum):
    """What an event records. These words are stored, so they never change."""

    INVITE = "invite"
    GUEST = "guest"
    """Invited to an open table, where `INVITE` challenges one person to a game for two."""
    BAR = "bar"
    CLOSE = "close"
    OPEN = "open"
    SIT = "sit"
    LEAVE = "leave"
    OPTIONS = "options"
    CALL = "call"
    """A game for two is full, but waits for a tap from someone who may have gone away."""
    START = "start"
    MOVE = "move"
    PICK = "pick"
    """What a seat has picked but not played: cards to pass, or a move that it chose ahead."""
    PLAY_OUT = "play out"
    """The moves that follow, to the end of the hand, could change no score."""
    HELP = "help"
    """Someone accepted that help means they can gain no rating."""
    UNDO = "undo"
    AWAY = "away"
    BACK = "back"
    FAULT = "fault"
    END = "end"


@dataclass(frozen=True, slots=True)
class Event:
    number: int
    kind: str
    seat: int | None = None
    participant: int | None = None
    detail: str | None = None


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    kind: str
    rules_version: int
    options: Options
    """The options that it was opened with. The log holds any later change."""
    place: Place
    origin: Origin
    clock: Clock
    ended_at: float | None
    remark: str | None
    participants: tuple[Participant, ...]
    events: tuple[Event, ...]
    opened_at: float = 0


def open_game(
    db: Db,
    kind: str,
    rules_version: int,
    options: Options,
    place: Place,
    origin: Origin,
    clock: Clock,
    now: float,
) -> int:
    return db.insert(
        "games",
        kind=kind,
        rules_version=rules_version,
        options=json.dumps(dict(options)),
        server_id=place.server_id,
        home_id=place.home_id,
        channel_id=place.channel_id,
        language=origin.language,
        interaction_id=origin.interaction_id,
        clock_seconds=clock.seconds,
        clock_is_total=clock.total,
        opened_at=now,
    )


def add_participants(db: Db, game_id: int, participants: Iterable[Participant]) -> None:
    db.run_many(
        "INSERT INTO participants VALUES (?, ?, ?, ?, ?)",
        [(game_id, one.number, one.name, one.user_id, one.level) for one in participants],
    )


def log_events(db: Db, game_id: int, events: Collection[Event]) -> None:
    db.run_many(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
        [(game_id, e.number, e.kind, e.seat, e.participant, e.detail) for e in events],
    )
    db.upsert("unshown", {"game_id": game_id}, event=max(event.number for event in events))


def seat_people(
    db: Db, game_id: int, user_ids: Iterable[int], *, besides_others: bool = False
) -> None:
    """Raises `AlreadySeated`, unless this game may be played besides others in its channel."""
    try:
        statement = _SEAT_BESIDES_OTHERS if besides_others else _SEAT
        db.run_many(statement, [(user_id, game_id) for user_id in user_ids])
    except Duplicate as error:
        raise AlreadySeated from error


def reseat_people(db: Db, game_id: int, user_ids: Iterable[int]) -> None:
    """Seat people again in a game that was set aside, even if they have started another."""
    db.run_many(f"{_SEAT} ON CONFLICT DO NOTHING", [(one, game_id) for one in user_ids])


def unseat_people(db: Db, game_id: int, user_ids: Iterable[int]) -> None:
    db.run_many(
        "DELETE FROM seated WHERE user_id = ? AND game_id = ?", [(one, game_id) for one in user_ids]
    )


def end_game(db: Db, game_id: int, now: float, remark: str | None = None) -> None:
    db.run("UPDATE games SET ended_at = ?, remark = ? WHERE id = ?", now, remark, game_id)
    db.run("DELETE FROM seated WHERE game_id = ?", game_id)
    db.run("DELETE FROM deadlines WHERE game_id = ?", game_id)


def set_aside(db: Db, game_id: int) -> bool:
    """Stop a live game's clock, and free its people. False if it had ended or was aside already."""
    db.run("DELETE FROM unshown WHERE game_id = ?", game_id)
    db.run("DELETE FROM seated WHERE game_id = ?", game_id)
    statement = "UPDATE deadlines SET kind = ?1 WHERE game_id = ?2 AND kind != ?1"
    return bool(db.run(statement, Due.ASIDE, game_id))


def move_board(db: Db, game_id: int, channel_id: int, message_id: int | None) -> None:
    db.update("games", {"id": game_id}, channel_id=channel_id, message_id=message_id)


def mark_shown(db: Db, shown: Iterable[tuple[int, int]]) -> None:
    """Note, for each pair of game and event number, that the board has caught up with it."""
    # There can be thousands, and a statement for each would keep every move waiting.
    pairs = ", ".join(f"({game_id:d}, {event:d})" for game_id, event in shown)
    db.run(
        f"DELETE FROM unshown WHERE game_id IN (SELECT game_id FROM (VALUES {pairs}) AS shown"
        " JOIN unshown ON game_id = column1 AND event <= column2)"
    )


def lose_boards(db: Db) -> None:
    """Have every live game's board posted afresh, because the messages are gone."""
    db.run("DELETE FROM unshown")
    db.run("UPDATE games SET message_id = NULL, channel_id = home_id WHERE ended_at IS NULL")
    db.run("INSERT INTO unshown SELECT game_id, 0 FROM deadlines")


def rehearse_move(db: Db) -> None:
    """Test that the disk has room for a move, by writing a larger one and deleting it."""
    db.lock("rehearsal")
    db.run(
        "INSERT INTO games (id, kind, rules_version, options, server_id, home_id, channel_id,"
        " opened_at) VALUES (?, '', 0, '{}', 0, 0, 0, 0)",
        _REHEARSAL_ID,
    )
    log_events(db, _REHEARSAL_ID, [Event(1, EventKind.MOVE, detail="-" * _REHEARSAL_BYTES)])
    db.run("DELETE FROM games WHERE id = ?", _REHEARSAL_ID)


def load(db: Db, game_id: int) -> StoredGame | None:
    row = db.row(
        "SELECT kind, rules_version, options, ended_at, remark, language, interaction_id,"
        " opened_at, clock_seconds, clock_is_total, server_id, home_id, channel_id, message_id"
        " FROM games WHERE id = ?",
        game_id,
    )
    if row is None:
        return None
    kind, rules_version, options, ended_at, remark, language, interaction_id, *rest = row
    opened_at, clock_seconds, clock_is_total, *place = rest
    return StoredGame(
        game_id,
        kind,
        rules_version,
        json.loads(options),
        Place(*place),
        Origin(language, interaction_id),
        Clock(clock_seconds, bool(clock_is_total)),
        ended_at,
        remark,
        participants(db, game_id),
        tuple(db.load(Event, f"FROM events {_IN_ORDER}", game_id)),
        opened_at,
    )


def server_of(db: Db, game_id: int) -> int | None:
    found: int | None = db.value("SELECT server_id FROM games WHERE id = ?", game_id)
    return found


def participants(db: Db, game_id: int) -> tuple[Participant, ...]:
    return tuple(db.load(Participant, f"FROM participants {_IN_ORDER}", game_id))


def dealt_in(db: Db, game_id: int) -> list[Participant]:
    """The participants, without any who left the lobby before the start."""
    seated: set[int] = set()
    started = False
    for kind, who in db.rows(
        "SELECT kind, participant FROM events WHERE game_id = ? AND kind != ? ORDER BY number",
        game_id,
        EventKind.MOVE,
    ):
        started |= kind == EventKind.START
        if kind == EventKind.SIT:
            seated.add(who)
        elif kind == EventKind.LEAVE and not started:
            seated.remove(who)
    return [one for one in participants(db, game_id) if one.number in seated]


def unshown(db: Db, shard: Shard) -> list[int]:
    """The games whose boards are behind their logs, the most urgent first."""
    # CROSS JOIN makes SQLite start from the few such games, and not from all that there have been.
    return db.column(
        f"SELECT game_id FROM unshown CROSS JOIN games WHERE id = game_id AND {IN_SHARD}"
        " ORDER BY ended_at IS NOT NULL, message_id IS NOT NULL, id",
        *shard.values,
    )


def live_in_server(db: Db, server_id: int) -> list[int]:
    return db.column("SELECT game_id FROM deadlines WHERE server_id = ?", server_id)


def live_with(db: Db, user_id: int) -> list[int]:
    """Live games that name this person, even only as invited or as having left."""
    people.lock(db, user_id)  # This waits for any game that is seating them just now.
    return db.column(
        "SELECT DISTINCT game_id FROM participants JOIN deadlines USING (game_id)"
        " WHERE user_id = ?",
        user_id,
    )


def seated_in(db: Db, user_id: int, home_id: int, kind: str) -> int | None:
    query = "SELECT game_id FROM seated WHERE user_id = ? AND home_id = ? AND kind = ?"
    found: int | None = db.value(query, user_id, home_id, kind)
    return found


def seated_anywhere(db: Db, user_id: int, kind: str) -> list[int]:
    return db.column(
        "SELECT game_id FROM seated WHERE user_id = ? AND kind = ? ORDER BY game_id", user_id, kind
    )
