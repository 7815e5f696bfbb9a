"""Tournaments: who has entered, who meets whom, and how far each has got."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from fractions import Fraction

from engines.game import Options
from engines.tournaments.duplicate import Seats
from storage.db import NO_LIMIT, Db, Row
from storage.shards import IN_SHARD, Shard
from storage.tables import fixtures, people
from storage.tables.fixtures import Fixture
from storage.tables.games import Clock, Origin


class Stage(StrEnum):
    """How far a tournament has got. The values are stored, so they never change."""

    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    MISSED = "missed"
    """The bot was down when this weekly tournament should have started."""
    KEPT_OUT = "kept out"
    """By its start, the server's settings no longer allowed games in its channel."""

    @property
    def live(self) -> bool:
        return self in (Stage.SIGN_UP, Stage.RUNNING)


@dataclass(frozen=True, slots=True)
class Plan:
    """What a moderator chose."""

    kind: str
    name: str | None
    options: Options
    clock: Clock
    origin: Origin
    rounds: int | None = None
    random_openings: bool = False
    weekly: bool = False
    zone: str = "UTC"
    """The time zone in which a weekly tournament keeps the same hour."""


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    user_id: int
    name: str
    has_left: bool
    """Whether they withdrew themselves, as opposed to being removed by a moderator."""


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    number: int
    seats: Seats
    """The entrants' ids. A single entrant has a bye, and so no games."""
    options: Options
    corrections: Mapping[int, Fraction]
    thread_id: int | None
    games: tuple[Fixture, ...]

    @property
    def playing(self) -> Fixture | None:
        """The game that is under way or next, or None once all are over."""
        return next((game for game in self.games if game.report is None), None)

    def seats_in(self, game: Fixture) -> Seats:
        """Sides are swapped for a second game."""
        return self.seats[::-1] if self.games.index(game) else self.seats


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    server_id: int
    channel_id: int
    starts_at: float | None
    round: int
    idle_weeks: int
    revision: int
    message_id: int | None
    final_id: int | None
    event_id: int | None
    plan: Plan
    stage: Stage
    old_scoring: bool
    """Whether it finished under release 1.1.0, whose places and titles stand."""
    starters: tuple[int, ...]
    latecomers: tuple[int, ...]
    withdrawn: frozenset[int]
    entrants: Mapping[int, Entrant]
    """By id. A player who is missing has asked to be forgotten."""
    pairings: tuple[Pairing, ...]
    seated: frozenset[int]
    """The entrants who are in one of its games now."""

    @property
    def players(self) -> tuple[int, ...]:
        """Everyone in the standings."""
        return self.starters + self.latecomers

    @property
    def this_round(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    def entrant(self, user_id: int) -> Entrant | None:
        return next((one for one in self.entrants.values() if one.user_id == user_id), None)


@dataclass(frozen=True, slots=True)
class Glance:
    """Enough of a tournament to tell whether it has changed, without loading it."""

    id: int
    server_id: int
    state: Row
    """The revision, the counts of entrants, reports and seated people, and whether it is due."""


@dataclass(frozen=True, slots=True)
class Summary:
    """A tournament as a list shows it."""

    id: int
    channel_id: int
    stage: Stage
    plan: Plan


def _read_summaries(rows: Sequence[Row]) -> list[Summary]:
    return [Summary(row[0], row[1], Stage(row[2]), _read_plan(row[3])) for row in rows]


def _read_plan(stored: str) -> Plan:
    plan = json.loads(stored)
    return Plan(**plan | {"clock": Clock(**plan["clock"]), "origin": Origin(**plan["origin"])})


def create(
    db: Db,
    server_id: int,
    channel_id: int,
    plan: Plan,
    starts_at: float | None,
    idle_weeks: int = 0,
) -> int:
    tournament_id = db.value(
        "INSERT INTO tournaments (server_id, channel_id, plan, stage, starts_at, idle_weeks)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        server_id,
        channel_id,
        json.dumps(asdict(plan)),
        Stage.SIGN_UP,
        starts_at,
        idle_weeks,
    )
    return int(tournament_id)


def load(db: Db, tournament_id: int) -> Tournament | None:
    row = db.row(
        "SELECT plan, stage, old_scoring, starters, latecomers, withdrawn, id, server_id,"
        " channel_id, starts_at, round, idle_weeks, revision, message_id, final_id, event_id"
        " FROM tournaments WHERE id = ?",
        tournament_id,
    )
    if row is None:
        return None
    plan, stage, old_scoring, starters, latecomers, withdrawn = row[:6]
    entrants = db.rows(
        "SELECT id, user_id, name, has_left FROM tournament_entrants WHERE tournament_id = ?"
        " ORDER BY id",
        tournament_id,
    )
    seated = db.column(
        "SELECT user_id FROM tournament_games JOIN fixtures ON id = fixture_id"
        " JOIN seated USING (game_id) WHERE tournament_id = ?",
        tournament_id,
    )
    fields: Row = (
        *row[6:],
        _read_plan(plan),
        Stage(stage),
        bool(old_scoring),
        tuple(json.loads(starters)),
        tuple(json.loads(latecomers)),
        frozenset(json.loads(withdrawn)),
        {one: Entrant(one, user_id, name, bool(left)) for one, user_id, name, left in entrants},
        _pairings(db, tournament_id),
        frozenset(one for one, user_id, _, _ in entrants if user_id in seated),
    )
    return Tournament(*fields)


def _pairings(db: Db, tournament_id: int) -> tuple[Pairing, ...]:
    games = defaultdict(list)
    for round_number, number, fixture_id, game_id, report in db.rows(
        "SELECT round, number, id, game_id, report FROM tournament_games"
        " JOIN fixtures ON id = fixture_id WHERE tournament_id = ? ORDER BY id",
        tournament_id,
    ):
        games[round_number, number].append(
            Fixture(fixture_id, game_id, fixtures.read_report(report))
        )
    rows = db.rows(
        "SELECT round, number, seats, options, corrections, thread_id FROM tournament_pairings"
        " WHERE tournament_id = ? ORDER BY round, number",
        tournament_id,
    )
    return tuple(
        Pairing(
            round_number,
            number,
            tuple(json.loads(seats)),
            json.loads(options),
            {int(one): Fraction(points) for one, points in json.loads(corrections).items()},
            thread_id,
            tuple(games[round_number, number]),
        )
        for round_number, number, seats, options, corrections, thread_id in rows
    )


def load_to_change(db: Db, tournament_id: int) -> Tournament | None:
    """Load a tournament, and lock it until the transaction ends."""
    db.run("UPDATE tournaments SET revision = revision + 1 WHERE id = ?", tournament_id)
    return load(db, tournament_id)


def in_server(db: Db, server_id: int, limit: int = NO_LIMIT) -> list[Summary]:
    """A server's tournaments: the live ones, and then the latest."""
    rows = db.rows(
        "SELECT id, channel_id, stage, plan FROM tournaments WHERE server_id = ?"
        " ORDER BY stage IN (?, ?) DESC, id DESC LIMIT ?",
        server_id,
        Stage.SIGN_UP,
        Stage.RUNNING,
        limit,
    )
    return _read_summaries(rows)


def unfinished(db: Db, shard: Shard, now: float) -> list[Glance]:
    """Tournaments that are live, or have ended and still need cleaning up or a last redraw."""
    rows = db.rows(
        "SELECT t.id, server_id, revision,"
        " (SELECT count(*) FROM tournament_entrants WHERE tournament_id = t.id),"
        " (SELECT count(report) FROM tournament_games g JOIN fixtures f ON f.id = fixture_id"
        "  WHERE tournament_id = t.id AND g.round = t.round),"
        " (SELECT count(*) FROM tournament_games g JOIN fixtures f ON f.id = fixture_id"
        "  JOIN seated USING (game_id) WHERE tournament_id = t.id AND g.round = t.round),"
        " coalesce(starts_at <= ?, FALSE)"
        f" FROM tournaments t WHERE revision != shown_revision AND {IN_SHARD}",
        now,
        *shard.values,
    )
    return [Glance(row[0], row[1], row[2:]) for row in rows]


def update(db: Db, tournament_id: int, /, **columns: object) -> None:
    """Set some of a tournament's columns. A list is stored as JSON."""
    values = [json.dumps(one) if isinstance(one, list) else one for one in columns.values()]
    assignments = ", ".join(f"{name} = ?" for name in columns)
    db.run(f"UPDATE tournaments SET {assignments} WHERE id = ?", *values, tournament_id)


def lose_messages(db: Db) -> None:
    """Have every unfinished tournament's messages posted afresh."""
    db.run(
        "UPDATE tournaments SET message_id = NULL, final_id = NULL WHERE revision != shown_revision"
    )


def enter(db: Db, tournament_id: int, user_id: int, name: str) -> int:
    """Add an entrant, and return their id."""
    people.lock(db, user_id)
    statement = "INSERT INTO tournament_entrants (tournament_id, user_id, name) VALUES (?, ?, ?)"
    return int(db.value(f"{statement} RETURNING id", tournament_id, user_id, name))


def entered_by(db: Db, user_id: int) -> list[int]:
    query = "SELECT tournament_id FROM tournament_entrants WHERE user_id = ?"
    return db.column(query, user_id)


def remove_entrant(db: Db, entrant_id: int) -> None:
    db.run("DELETE FROM tournament_entrants WHERE id = ?", entrant_id)


def mark_left(db: Db, entrant_id: int) -> None:
    db.run("UPDATE tournament_entrants SET has_left = 1 WHERE id = ?", entrant_id)


def running_with(db: Db, user_id: int) -> list[int]:
    return db.column(
        "SELECT t.id FROM tournament_entrants JOIN tournaments t ON t.id = tournament_id"
        " WHERE user_id = ? AND stage = ? ORDER BY t.id",
        user_id,
        Stage.RUNNING,
    )


def add_round(
    db: Db,
    tournament: Tournament,
    tables: Sequence[Seats],
    options: Options,
    deals: Sequence[str],
    games_each: int,
) -> None:
    key = (tournament.id, tournament.round + 1)
    update(db, tournament.id, round=tournament.round + 1)
    batch = "tournament {} round {}".format(*key)
    for number, seats in enumerate(tables, 1):
        db.run(
            "INSERT INTO tournament_pairings (tournament_id, round, number, seats, options)"
            " VALUES (?, ?, ?, ?, ?)",
            *key,
            number,
            json.dumps(seats),
            json.dumps(dict(options)),
        )
        for _ in range(games_each if len(seats) > 1 else 0):
            fixture_id = fixtures.create(db, tournament.server_id, batch, deals)
            db.run("INSERT INTO tournament_games VALUES (?, ?, ?, ?)", fixture_id, *key, number)


_PAIRING = "tournament_id = ? AND round = ? AND number = ?"


def set_thread(db: Db, tournament_id: int, pairing: Pairing, thread_id: int) -> None:
    statement = f"UPDATE tournament_pairings SET thread_id = ? WHERE {_PAIRING}"
    db.run(statement, thread_id, tournament_id, pairing.round, pairing.number)


def correct(db: Db, tournament_id: int, pairing: Pairing, points: Mapping[int, Fraction]) -> None:
    stored = json.dumps({one: str(new) for one, new in {**pairing.corrections, **points}.items()})
    statement = f"UPDATE tournament_pairings SET corrections = ? WHERE {_PAIRING}"
    db.run(statement, stored, tournament_id, pairing.round, pairing.number)


def crown(db: Db, tournament: Tournament, champions: Collection[int]) -> None:
    db.run_many(
        "UPDATE tournament_entrants SET champion = ? WHERE id = ?",
        [(one in champions, one) for one in tournament.entrants],
    )


def titles(db: Db, user_id: int, server_id: int) -> list[Summary]:
    """The tournaments that a person has won in a server, the latest first."""
    rows = db.rows(
        "SELECT t.id, channel_id, stage, plan FROM tournament_entrants"
        " JOIN tournaments t ON t.id = tournament_id"
        " WHERE user_id = ? AND server_id = ? AND champion = 1 ORDER BY t.id DESC",
        user_id,
        server_id,
    )
    return _read_summaries(rows)
