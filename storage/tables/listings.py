"""Live games as a list shows them, read without replaying any."""

import json
from collections import defaultdict
from dataclasses import dataclass

from engines.game import Options
from storage.db import Db
from storage.tables.deadlines import RUNNING, Due
from storage.tables.games import EventKind, Participant, Place


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    kind: str
    opening_options: Options
    place: Place
    due: Due
    runs_out_at: float | None
    """When the awaited people's time is up, if a clock is running."""
    players: tuple[Participant, ...]
    """Whoever is seated, in playing order."""
    awaited: tuple[Participant, ...]

    def seats(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self.players)

    def awaits(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self.awaited)


def in_channel(db: Db, channel_id: int) -> list[Listing]:
    """The games that belong to a channel, or whose board is in it."""
    return _listings(
        db,
        "SELECT id FROM games WHERE home_id = ?1 AND ended_at IS NULL"
        " UNION SELECT id FROM games WHERE channel_id = ?1 AND ended_at IS NULL",
        channel_id,
    )


def of_person(db: Db, user_id: int) -> list[Listing]:
    """The games in which a person is seated or has an unanswered invitation, wherever they are."""
    return _listings(
        db,
        "SELECT game_id FROM seated WHERE user_id = ?1"
        " UNION SELECT d.game_id FROM deadlines d"
        " JOIN participants p ON p.game_id = d.game_id AND user_id = ?1"
        " JOIN events e ON e.game_id = d.game_id AND participant = p.number"
        f" WHERE d.kind = '{Due.LOBBY}' AND e.kind IN ('{EventKind.INVITE}', '{EventKind.GUEST}')"
        " AND NOT EXISTS (SELECT 1 FROM events later WHERE later.game_id = e.game_id"
        " AND later.participant = e.participant AND later.number > e.number)",
        user_id,
    )


def in_server(db: Db, server_id: int) -> list[Listing]:
    return _listings(db, "SELECT game_id FROM deadlines WHERE server_id = ?1", server_id)


def lobbies(db: Db, server_id: int) -> list[Listing]:
    query = f"SELECT game_id FROM deadlines WHERE server_id = ?1 AND kind = '{Due.LOBBY}'"
    return _listings(db, query, server_id)


def _listings(db: Db, ids: str, value: int) -> list[Listing]:
    """`ids` is a query for the games' ids, which takes `value` as ?1."""
    seats: defaultdict[int, dict[int, Participant]] = defaultdict(dict)
    for game_id, kind, seat, *player in db.rows(
        "SELECT e.game_id, e.kind, seat, p.number, name, user_id, level FROM events e"
        " JOIN participants p ON p.game_id = e.game_id AND p.number = participant"
        f" WHERE e.game_id IN ({ids}) AND e.kind IN (?2, ?3) ORDER BY e.game_id, e.number",
        value,
        EventKind.SIT,
        EventKind.LEAVE,
    ):
        if kind == EventKind.SIT:
            seats[game_id][seat] = Participant(*player)
        else:
            seats[game_id].pop(seat, None)
    rows = db.rows(
        "SELECT id, g.kind, options, d.kind, due_at + lead_seconds, awaited,"
        " g.server_id, home_id, channel_id, message_id"
        f" FROM games g JOIN deadlines d ON game_id = id WHERE id IN ({ids})"
        " AND d.kind != ?2 ORDER BY id",
        value,
        Due.ASIDE,
    )
    return [
        Listing(
            game_id,
            kind,
            json.loads(options),
            Place(*place),
            Due(due),
            runs_out_at if due in RUNNING else None,
            tuple(player for _, player in sorted(seats[game_id].items())),
            tuple(player for seat, player in seats[game_id].items() if awaited >> seat & 1),
        )
        for game_id, kind, options, due, runs_out_at, awaited, *place in rows
    ]
