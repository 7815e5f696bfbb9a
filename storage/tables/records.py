"""Each person's results, ratings and running totals, by server and game."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Final

from storage.db import Db
from storage.tables import games
from storage.tables.games import Participant

_LAST_TO_END_FIRST: Final = "ORDER BY ended_at DESC, game_id DESC LIMIT ?"

OF_RECORD: Final = "user_id = ? AND server_id = ? AND kind = ?"
"""SQL for the rows of one record. It takes `PlayerRecord.key`."""

LATEST_RESULTS: Final = f"FROM results WHERE {OF_RECORD} {_LAST_TO_END_FIRST}"
"""SQL for a record's results, the last to end first. It takes `PlayerRecord.key` and a count."""


class Verdict(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Result:
    participant: int
    verdict: Verdict
    rating: int | None = None
    change: int | None = None
    provisional: bool = False
    """Whether the rating is still a first guess, whose changes are not shown as gains or losses."""
    run: int = 1
    """How many of their games of this kind in a row have now had this verdict."""


@dataclass(frozen=True, slots=True)
class PlayerRecord:
    user_id: int
    server_id: int
    kind: str
    name: str
    skill: float = 25.0
    """openskill's estimate of the player's strength. `sigma` is its uncertainty."""
    sigma: float = 25 / 3
    rated_games: int = 0
    won: int = 0
    drew: int = 0
    lost: int = 0
    streak: int = 0
    best_streak: int = 0
    best_level: str | None = None
    feats: Mapping[str, int] = field(default_factory=dict)

    @property
    def key(self) -> tuple[int, int, str]:
        return self.user_id, self.server_id, self.kind


@dataclass(frozen=True, slots=True)
class PastGame:
    id: int
    kind: str
    ended_at: float
    verdict: Verdict
    change: int | None
    """None if the game was unrated, or the rating provisional."""
    others: tuple[Participant, ...]


@dataclass(frozen=True, slots=True)
class Meetings:
    games: int = 0
    first_won: int = 0
    second_won: int = 0


def record_of(db: Db, user_id: int, server_id: int, kind: str) -> PlayerRecord | None:
    key = user_id, server_id, kind
    return db.find(PlayerRecord, f"FROM records WHERE {OF_RECORD}", *key, feats=json.loads)


def lock_records(db: Db, user_ids: Iterable[int], server_id: int, kind: str) -> None:
    """Lock records before reading and rewriting them, or a concurrent result could be lost."""
    db.lock(*(f"record {user_id} {server_id} {kind}" for user_id in user_ids))


def run_with(db: Db, record: PlayerRecord, verdict: Verdict) -> int:
    """The run that one more game with this verdict would make."""
    last = db.row(f"SELECT verdict, run {LATEST_RESULTS}", *record.key, 1)
    return 1 + (last[1] if last and last[0] == verdict else 0)


def count_result(db: Db, game_id: int, now: float, result: Result, record: PlayerRecord) -> None:
    """Store one person's result, and their record with it counted in."""
    values = asdict(record) | {"feats": json.dumps(record.feats)}
    key = {column: values.pop(column) for column in ("user_id", "server_id", "kind")}
    db.insert("results", game_id=game_id, ended_at=now, **key, **asdict(result))
    db.upsert("records", key, **values)


def results_of(db: Db, game_id: int) -> tuple[Result, ...]:
    theirs = "FROM results WHERE game_id = ? ORDER BY participant"
    return tuple(db.load(Result, theirs, game_id, verdict=Verdict, provisional=bool))


def recent_ratings(db: Db, record: PlayerRecord, games_back: int) -> tuple[int, ...]:
    """The rating before and after each of a person's latest rated games, oldest first."""
    rows = db.rows(
        f"SELECT rating, change FROM results WHERE {OF_RECORD} AND rating IS NOT NULL"
        f" {_LAST_TO_END_FIRST}",
        *record.key,
        games_back,
    )
    rated = rows[::-1]
    return (rated[0][0] - rated[0][1], *(rating for rating, _ in rated)) if rated else ()


def rivals_since(db: Db, record: PlayerRecord, since: float) -> dict[int, int]:
    """For each other person's id, how many rated games the two have finished since a moment."""
    rows = db.rows(
        "SELECT b.user_id, count(*) FROM results a JOIN results b ON b.game_id = a.game_id"
        " WHERE a.user_id = ? AND a.server_id = ? AND a.kind = ? AND a.rating IS NOT NULL"
        " AND a.ended_at >= ? AND b.participant <> a.participant AND b.rating IS NOT NULL"
        " GROUP BY b.user_id",
        *record.key,
        since,
    )
    return dict(rows)


def meetings(db: Db, server_id: int, first_id: int, second_id: int) -> dict[str, Meetings]:
    """For each kind of game, the score between two people."""
    rows = db.rows(
        "SELECT a.kind, count(*), count(*) FILTER (WHERE a.verdict = 'won'),"
        " count(*) FILTER (WHERE b.verdict = 'won')"
        " FROM results a JOIN results b ON b.game_id = a.game_id"
        " WHERE a.server_id = ?1 AND a.user_id = ?2 AND b.server_id = ?1 AND b.user_id = ?3"
        " GROUP BY a.kind",
        server_id,
        first_id,
        second_id,
    )
    return {kind: Meetings(*counts) for kind, *counts in rows}


def meetings_with_bots(db: Db, server_id: int, user_id: int) -> dict[str, Meetings]:
    """For each kind of game, a person's score against bots. Bots win if no person does.

    A game is left out if someone who has been erased, with their result, may have won it.
    """
    all_lost = "NOT EXISTS (SELECT 1 FROM results WHERE game_id = a.game_id AND verdict <> 'lost')"
    anyone = "EXISTS (SELECT 1 FROM participants WHERE game_id = a.game_id AND {})".format
    rows = db.rows(
        "SELECT kind, count(*), count(*) FILTER (WHERE verdict = 'won'),"
        f" count(*) FILTER (WHERE {all_lost}) FROM results a"
        f" WHERE server_id = ? AND user_id = ? AND {anyone('level IS NOT NULL')}"
        f" AND NOT ({all_lost} AND {anyone('level IS NULL AND user_id IS NULL')}) GROUP BY kind",
        server_id,
        user_id,
    )
    return {kind: Meetings(*counts) for kind, *counts in rows}


def past_games(db: Db, user_id: int, server_id: int, skip: int, count: int) -> list[PastGame]:
    """A person's games in one server, the last to end first."""
    rows = db.rows(
        "SELECT game_id, kind, ended_at, verdict, CASE WHEN provisional = 0 THEN change END"
        f" FROM results WHERE user_id = ? AND server_id = ? {_LAST_TO_END_FIRST} OFFSET ?",
        user_id,
        server_id,
        count,
        skip,
    )
    past = []
    for game_id, kind, ended_at, verdict, change in rows:
        others = tuple(one for one in games.dealt_in(db, game_id) if one.user_id != user_id)
        past.append(PastGame(game_id, kind, ended_at, Verdict(verdict), change, others))
    return past
