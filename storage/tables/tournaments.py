"""Tournaments: who has entered, who meets whom, and how far each has got."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from fractions import Fraction

from engines.game import Options
from engines.tournaments.duplicate import Seats
from storage.db import Db, Row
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


_IS_LIVE = f"stage IN ('{Stage.SIGN_UP}', '{Stage.RUNNING}')"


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
class Draw:
    """A round that has yet to be stored."""

    tables: list[Seats]
    options: Options
    deals: list[str]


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


@dataclass(frozen=True)
class Summary:
    """A tournament's own row, which is all that a list needs."""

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


@dataclass(frozen=True)
class Tournament(Summary):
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


def _summaries(db: Db, condition: str, *values: object) -> list[Summary]:
    return db.load(
        Summary,
        f"FROM tournaments WHERE {condition}",
        *values,
        plan=_read_plan,
        stage=Stage,
        old_scoring=bool,
        starters=_read_ids,
        latecomers=_read_ids,
        withdrawn=lambda stored: frozenset(_read_ids(stored)),
    )


def _read_plan(stored: str) -> Plan:
    plan = json.loads(stored)
    return Plan(**plan | {"clock": Clock(**plan["clock"]), "origin": Origin(**plan["origin"])})


def _read_ids(stored: str) -> tuple[int, ...]:
    return tuple(json.loads(stored))


def create(
    db: Db, server_id: int, channel_id: int, plan: Plan, start: float | None, idle_weeks: int = 0
) -> int:
    row = {"server_id": server_id, "channel_id": channel_id, "plan": json.dumps(asdict(plan))}
    return db.insert(
        "tournaments", **row, stage=Stage.SIGN_UP, starts_at=start, idle_weeks=idle_weeks
    )


def load(db: Db, tournament_id: int) -> Tournament | None:
    if not (found := _summaries(db, "id = ?", tournament_id)):
        return None
    theirs = "FROM tournament_entrants WHERE tournament_id = ? ORDER BY id"
    entrants = db.load(Entrant, theirs, tournament_id, has_left=bool)
    seated = db.column(
        "SELECT user_id FROM tournament_games JOIN fixtures ON id = fixture_id"
        " JOIN seated USING (game_id) WHERE tournament_id = ?",
        tournament_id,
    )
    return Tournament(
        **vars(found[0]),
        entrants={one.id: one for one in entrants},
        pairings=_pairings(db, tournament_id),
        seated=frozenset(one.id for one in entrants if one.user_id in seated),
    )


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


def in_server(db: Db, server_id: int) -> list[Summary]:
    """A server's tournaments: the live ones, and then the latest."""
    return _summaries(db, f"server_id = ? ORDER BY {_IS_LIVE} DESC, id DESC", server_id)


def live_in(db: Db, server_id: int) -> list[Summary]:
    return _summaries(db, f"server_id = ? AND {_IS_LIVE} ORDER BY id DESC", server_id)


def titles(db: Db, user_id: int, server_id: int) -> list[Summary]:
    """The tournaments that a person has won in a server, the latest first."""
    won = "SELECT tournament_id FROM tournament_entrants WHERE user_id = ? AND champion = 1"
    return _summaries(db, f"id IN ({won}) AND server_id = ? ORDER BY id DESC", user_id, server_id)


def unfinished(db: Db, shard: Shard, now: float) -> list[Row]:
    """Tournaments that are live, or have ended and still need cleaning up or a last redraw.

    A row has the id, the server, and enough to tell whether the tournament has changed.
    """
    return db.rows(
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


def update(db: Db, tournament_id: int, /, **columns: object) -> None:
    """Set some of a tournament's columns. A list is stored as JSON."""
    lists = {name: json.dumps(one) for name, one in columns.items() if isinstance(one, list)}
    db.update("tournaments", {"id": tournament_id}, **columns | lists)


def lose_messages(db: Db) -> None:
    """Have every unfinished tournament's messages posted afresh."""
    db.run(
        "UPDATE tournaments SET message_id = NULL, final_id = NULL WHERE revision != shown_revision"
    )


def enter(db: Db, tournament_id: int, user_id: int, name: str) -> int:
    """Add an entrant, and return their id."""
    people.lock(db, user_id)
    return db.insert("tournament_entrants", tournament_id=tournament_id, user_id=user_id, name=name)


def entered_by(db: Db, user_id: int) -> list[int]:
    return db.column("SELECT tournament_id FROM tournament_entrants WHERE user_id = ?", user_id)


def remove_entrant(db: Db, entrant_id: int) -> None:
    db.run("DELETE FROM tournament_entrants WHERE id = ?", entrant_id)


def mark_left(db: Db, entrant_id: int) -> None:
    db.update("tournament_entrants", {"id": entrant_id}, has_left=True)


def add_round(db: Db, tournament: Tournament, draw: Draw, games_each: int) -> None:
    new_round, stored = tournament.round + 1, json.dumps(dict(draw.options))
    update(db, tournament.id, round=new_round)
    batch = f"tournament {tournament.id} round {new_round}"
    for number, seats in enumerate(draw.tables, 1):
        key = {"tournament_id": tournament.id, "round": new_round, "number": number}
        db.insert("tournament_pairings", **key, seats=json.dumps(seats), options=stored)
        for _ in range(games_each if len(seats) > 1 else 0):
            fixture_id = fixtures.create(db, tournament.server_id, batch, draw.deals)
            db.insert("tournament_games", fixture_id=fixture_id, **key)


def update_pairing(db: Db, tournament_id: int, pairing: Pairing, /, **columns: object) -> None:
    key = {"tournament_id": tournament_id, "round": pairing.round, "number": pairing.number}
    db.update("tournament_pairings", key, **columns)


def correct(db: Db, tournament_id: int, pairing: Pairing, points: Mapping[int, Fraction]) -> None:
    stored = json.dumps({**pairing.corrections, **points}, default=str)
    update_pairing(db, tournament_id, pairing, corrections=stored)


def crown(db: Db, tournament: Tournament, champions: Collection[int]) -> None:
    for one in tournament.entrants:
        db.update("tournament_entrants", {"id": one}, champion=one in champions)
