"""Handing over and erasing a person's data, and erasing a server's.

Tables are found by their columns, so that one added later cannot be overlooked: a table with a
`user_id` column is about people, and one with a `server_id` column belongs to servers.

SQLite runs one piece of work at a time, so every move waits while one of these functions runs.
They therefore take a long history a few games at a time.
"""

from collections import defaultdict
from typing import Any, TypeAlias

from storage.db import Db
from storage.store import Store
from storage.tables.games import DIRECT_MESSAGES, EventKind

FORGOTTEN = "A former player"

Export: TypeAlias = dict[str, list[dict[str, Any]]]
"""Rows by the name of their table."""

_GAMES_AT_A_TIME = 25
_ROW_FOR_EACH_GAME = ("participants", "results")
_ABOUT_A_GAME = [
    *("id", "kind", "options", "server_id", "channel_id", "message_id"),
    *("clock_seconds", "clock_is_total", "opened_at", "ended_at"),
]
_ABOUT_A_PUZZLE = ["id", "source", "kind", "day", "theme"]


def _tables_with(db: Db, column: str) -> dict[str, list[str]]:
    return {table: columns for table, columns in db.tables().items() if column in columns}


async def export_person(store: Store, user_id: int) -> Export:
    """Every row about one person, and their own moves, but nothing about anyone else."""
    tables = await store.read(_tables_with, "user_id")
    data: Export = {table: [] for table in [*tables, "games"]}
    for table in tables.keys() - _ROW_FOR_EACH_GAME:
        data[table] = await store.read(_rows, tables[table], table, "user_id = ?", user_id)
    tried = "id IN (SELECT puzzle_id FROM puzzle_attempts WHERE user_id = ?)"
    data["puzzles_tried"] = await store.read(_rows, _ABOUT_A_PUZZLE, "puzzles", tried, user_id)
    game_ids = await store.read(games_of, user_id)
    for start in range(0, len(game_ids), _GAMES_AT_A_TIME):
        some = game_ids[start : start + _GAMES_AT_A_TIME]
        for table, rows in (await store.read(_export_games, tables, user_id, some)).items():
            data[table] += rows
    return data


def games_of(db: Db, user_id: int) -> list[int]:
    query = "SELECT DISTINCT game_id FROM participants WHERE user_id = ? ORDER BY game_id"
    return db.column(query, user_id)


def _export_games(
    db: Db, tables: dict[str, list[str]], user_id: int, game_ids: list[int]
) -> Export:
    def theirs(columns: list[str], source: str) -> list[dict[str, Any]]:
        return _rows(db, columns, source, _in_games(game_ids), user_id, *game_ids)

    data = {table: theirs(tables[table], table) for table in _ROW_FOR_EACH_GAME}
    moves, others = defaultdict(list), defaultdict(list)
    for game_id, kind, detail in db.rows(
        "SELECT game_id, kind, detail FROM participants p JOIN events e USING (game_id)"
        f" WHERE {_in_games(game_ids)} AND participant = p.number ORDER BY game_id, e.number",
        user_id,
        *game_ids,
    ):
        if kind == EventKind.MOVE:
            moves[str(game_id)].append(detail)
        else:
            others[str(game_id)].append(f"{kind} {detail}" if detail else kind)
    data["games"] = [
        game
        | {"your_moves": ", ".join(moves[game["id"]]) or None}
        | {"your_other_events": ", ".join(others[game["id"]]) or None}
        for game in theirs(_ABOUT_A_GAME, "participants JOIN games ON id = game_id")
    ]
    return data


def _in_games(game_ids: list[int]) -> str:
    """SQL for a person's rows in these games. It takes their id, and then the games' ids."""
    # The + stops SQLite using the index by person, which would scan all their games.
    return f"+user_id = ? AND game_id IN ({', '.join('?' * len(game_ids))})"


def _rows(
    db: Db, columns: list[str], source: str, condition: str, *values: int
) -> list[dict[str, Any]]:
    query = f"SELECT {', '.join(columns)} FROM {source} WHERE {condition} ORDER BY 1"
    return [
        {column: _exported(column, value) for column, value in zip(columns, row, strict=True)}
        for row in db.rows(query, *values)
    ]


def _exported(column: str, value: object) -> object:
    """An id is text, as in Discord's own JSON, because JavaScript rounds a number past 2**53."""
    is_id = column == "id" or column.endswith("_id")
    return str(value) if is_id and value is not None else value


def holds_anything_on(db: Db, user_id: int) -> bool:
    for table in _tables_with(db, "user_id"):
        if db.row(f"SELECT 1 FROM {table} WHERE user_id = ? LIMIT 1", user_id):
            return True
    return False


def last_name_of(db: Db, user_id: int) -> str | None:
    """The name under which a person joined their latest game."""
    query = "SELECT name FROM participants WHERE user_id = ? ORDER BY game_id DESC LIMIT 1"
    name: str | None = db.value(query, user_id)
    return name


def begin_erasure(db: Db, user_id: int) -> None:
    """Record that an erasure has begun. `forget_person` deletes this row when it finishes."""
    db.run("INSERT INTO erasures VALUES (?) ON CONFLICT DO NOTHING", user_id)


def unfinished_erasures(db: Db) -> list[int]:
    return db.column("SELECT user_id FROM erasures ORDER BY user_id")


def erase_some_of_person(db: Db, user_id: int) -> bool:
    """Erase a person from a few of their ended games. True once only live games are left."""
    ended = db.column(
        "SELECT game_id FROM participants p WHERE user_id = ?"
        " AND NOT EXISTS (SELECT 1 FROM deadlines WHERE game_id = p.game_id) LIMIT ?",
        user_id,
        _GAMES_AT_A_TIME,
    )
    if ended:
        _erase_from_games(db, _in_games(ended), user_id, *ended)
    return len(ended) < _GAMES_AT_A_TIME


def forget_person(db: Db, user_id: int) -> None:
    """Remove a person's id and name, leaving the logs and their opponents' records whole."""
    _erase_from_games(db, "user_id = ?", user_id)
    for table in _tables_with(db, "user_id"):
        db.run(f"DELETE FROM {table} WHERE user_id = ?", user_id)


def _erase_from_games(db: Db, condition: str, *values: int) -> None:
    # The id of a direct-message channel identifies the person too, and nobody else played there.
    db.run(
        "DELETE FROM games WHERE +server_id = ?"
        f" AND id IN (SELECT game_id FROM participants WHERE {condition})",
        DIRECT_MESSAGES,
        *values,
    )
    db.run(f"DELETE FROM results WHERE {condition}", *values)
    anonymise = f"UPDATE participants SET user_id = NULL, name = ? WHERE {condition}"
    db.run(anonymise, FORGOTTEN, *values)


def erase_some_of_server(db: Db, server_id: int) -> bool:
    """Erase a small batch of a server's rows, so that play goes on. True once none are left."""
    erased = db.run(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE server_id = ? LIMIT ?)",
        server_id,
        _GAMES_AT_A_TIME,
    )
    if erased == _GAMES_AT_A_TIME:
        return False
    # Results went with their games, and searching all of them again would be slow.
    for table in _tables_with(db, "server_id").keys() - {"results"}:
        db.run(f"DELETE FROM {table} WHERE server_id = ?", server_id)
    return True
