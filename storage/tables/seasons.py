"""Ladders: a server's ratings for a month or all time, with or without the games against bots.

The ladder of all time and all games is the `records` table. The others are in `standings`.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Final, NamedTuple

from storage.db import Db
from storage.tables import records
from storage.tables.records import PlayerRecord

ALL_TIME: Final = 0
MEDALS: Final = 3
PROVISIONAL_GAMES: Final = 10
PROVISIONAL_GAMES_IN_A_MONTH: Final = 5
RIVALS_IN_A_MONTH: Final = 3

_DELETED_AT_A_TIME: Final = 500
_FIGURES: Final = ("skill", "sigma", "rated_games", "won", "drew", "lost")
_ON_LADDER: Final = "server_id = ? AND kind = ? AND month = ? AND people_only = ?"


class Ladder(NamedTuple):
    server_id: int
    kind: str
    month: int = ALL_TIME
    """Such as 203001, in UTC."""
    people_only: bool = False

    @property
    def is_in_standings(self) -> bool:
        return self.month != ALL_TIME or self.people_only

    @property
    def games_needed(self) -> int:
        """The rated games that establish a player. Only the established win medals."""
        return PROVISIONAL_GAMES_IN_A_MONTH if self.month else PROVISIONAL_GAMES


@dataclass(frozen=True, slots=True)
class Medal:
    month: int
    place: int
    name: str
    skill: float


def month_of(moment: float) -> int:
    date = datetime.fromtimestamp(moment, UTC)
    return 100 * date.year + date.month


def standing_of(db: Db, ladder: Ladder, user_id: int, name: str) -> PlayerRecord:
    """A person's standing, or a fresh one. Call `records.lock_records` before changing it."""
    query = f"SELECT {', '.join(_FIGURES)} FROM standings WHERE {_ON_LADDER} AND user_id = ?"
    figures = db.row(query, *ladder, user_id) or ()
    return PlayerRecord(user_id, ladder.server_id, ladder.kind, name, *figures)


def save_standing(db: Db, ladder: Ladder, standing: PlayerRecord) -> None:
    figures = {figure: getattr(standing, figure) for figure in _FIGURES}
    db.upsert("standings", {**ladder._asdict(), "user_id": standing.user_id}, **figures)


def count_rivals(db: Db, ladder: Ladder, standing: PlayerRecord) -> None:
    """Recount the different opponents that someone has had in a ladder's month."""
    row, key = f"{_ON_LADDER} AND user_id = ?", (*ladder, standing.user_id)
    if db.value(f"SELECT rivals FROM standings WHERE {row}", *key) < RIVALS_IN_A_MONTH:
        year, month = divmod(ladder.month, 100)
        began = datetime(year, month, 1, tzinfo=UTC).timestamp()
        met = len(records.rivals_since(db, standing, began))
        db.run(f"UPDATE standings SET rivals = ? WHERE {row} AND rivals < ?", met, *key, met)


def _established(ladder: Ladder) -> str:
    """The SQL condition for a rating on this ladder that is no longer provisional."""
    games = f"rated_games >= {ladder.games_needed}"
    return f"({games} AND rivals >= {RIVALS_IN_A_MONTH})" if ladder.month else games


def leaders(db: Db, ladder: Ladder, skip: int, count: int) -> list[tuple[PlayerRecord, bool]]:
    """Players by rating: the established, marked True, and then the rest. Each uses an index."""
    established = _established(ladder)
    first = _best(db, ladder, established, skip, count)
    rest = []
    if len(first) < count:
        passed = skip if first else len(_best(db, ladder, established, 0, skip))
        rest = _best(db, ladder, f"NOT {established}", skip - passed, count - len(first))
    page = []
    for user_id in first + rest:
        if record := records.record_of(db, user_id, ladder.server_id, ladder.kind):
            if ladder.is_in_standings:
                record = standing_of(db, ladder, user_id, record.name)
            page.append((record, user_id in first))
    return page


def _best(db: Db, ladder: Ladder, condition: str, skip: int, count: int) -> list[int]:
    """The ids of a page of players. With no other column, the index alone serves the query."""
    players, key = f"standings WHERE {_ON_LADDER}", tuple(ladder)
    if not ladder.is_in_standings:
        players, key = "records WHERE server_id = ? AND kind = ? AND rated_games > 0", ladder[:2]
    query = f"SELECT user_id FROM {players} AND {condition} ORDER BY skill DESC, user_id"
    return db.column(f"{query} LIMIT ? OFFSET ?", *key, count, skip)


def unclosed(db: Db, this_month: int) -> Ladder | None:
    """A ladder whose month is over and that still has standings, if there is one."""
    row = db.row(
        "SELECT server_id, kind, month, people_only FROM standings"
        " WHERE month > 0 AND month < ? LIMIT 1",
        this_month,
    )
    return Ladder(*row) if row else None


def close_some(db: Db, ladder: Ladder) -> None:
    """Award a ladder's medals, once, and delete a small batch of its standings."""
    db.lock("seasons")
    if not db.row(f"SELECT 1 FROM medals WHERE {_ON_LADDER} LIMIT 1", *ladder):
        best = db.rows(
            f"SELECT user_id, skill FROM standings WHERE {_ON_LADDER} AND {_established(ladder)}"
            " ORDER BY skill DESC, user_id LIMIT ? FOR UPDATE",
            *ladder,
            MEDALS,
        )
        for place, (user_id, skill) in enumerate(best, 1):
            db.insert("medals", **ladder._asdict(), place=place, user_id=user_id, skill=skill)
    db.run(
        f"DELETE FROM standings WHERE {_ON_LADDER} AND user_id IN"
        f" (SELECT user_id FROM standings WHERE {_ON_LADDER} LIMIT ?)",
        *ladder,
        *ladder,
        _DELETED_AT_A_TIME,
    )


def winners(db: Db, ladder: Ladder, skip: int, months: int) -> list[Medal]:
    """The medals of some past months, the latest first."""
    same = "server_id = ?1 AND kind = ?2 AND people_only = ?3"
    rows = db.rows(
        "SELECT month, place, name, medals.skill FROM medals"
        f" JOIN records USING (user_id, server_id, kind) WHERE {same} AND month IN"
        f" (SELECT DISTINCT month FROM medals WHERE {same} ORDER BY month DESC LIMIT ?4 OFFSET ?5)"
        " ORDER BY month DESC, place",
        ladder.server_id,
        ladder.kind,
        ladder.people_only,
        months,
        skip,
    )
    return [Medal(*row) for row in rows]


def medals_of(db: Db, record: PlayerRecord) -> dict[int, int]:
    """For each place, how many months a person finished there on the ladder of all games."""
    theirs = f"FROM medals WHERE {records.OF_RECORD} AND people_only = 0"
    query = f"SELECT place, count(*) {theirs} GROUP BY place ORDER BY place"
    return dict(db.rows(query, *record.key))
