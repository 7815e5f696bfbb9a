"""Handing over and erasing a person's data, and erasing a server's.

Tables are found by their columns, so that one added later cannot be overlooked: a table with a
`user_id` column is about people, and one with a `server_id` column belongs to servers.
"""

from storage.games import DIRECT_MESSAGES
from storage.store import Db

FORGOTTEN = "A former player"

_GAMES_AT_A_TIME = 200


def _tables_with(db: Db, column: str) -> list[str]:
    rows = db.execute(
        "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.name = ?",
        (column,),
    )
    return [name for (name,) in rows]


def _rows(db: Db, query: str, user_id: int) -> list[dict[str, object]]:
    cursor = db.execute(query, (user_id,))
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def export_person(db: Db, user_id: int) -> dict[str, list[dict[str, object]]]:
    """Every row about one person, and their own moves, but nothing about anyone else."""
    data = {
        table: _rows(db, f"SELECT * FROM {table} WHERE user_id = ?", user_id)
        for table in _tables_with(db, "user_id")
    }
    data["games"] = _rows(
        db,
        "SELECT id, kind, options, server_id, channel_id, opened_at, ended_at,"
        " (SELECT group_concat(detail, ', ') FROM events e WHERE e.game_id = id"
        "  AND participant = p.number AND e.kind = 'move') AS your_moves"
        " FROM participants p JOIN games ON id = p.game_id WHERE user_id = ?",
        user_id,
    )
    return data


def forget_person(db: Db, user_id: int) -> None:
    """Remove a person's id and name, leaving the logs and their opponents' records whole."""
    # The id of a direct-message channel identifies the person too, and nobody else played there.
    db.execute(
        "DELETE FROM games WHERE +server_id = ?"
        " AND id IN (SELECT game_id FROM participants WHERE user_id = ?)",
        (DIRECT_MESSAGES, user_id),
    )
    db.execute(
        "UPDATE participants SET user_id = NULL, name = ? WHERE user_id = ?", (FORGOTTEN, user_id)
    )
    for table in _tables_with(db, "user_id"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


def flush_log(db: Db) -> None:
    """Empty the write-ahead log, which still holds old copies of erased rows."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def erase_some_of_server(db: Db, server_id: int) -> bool:
    """Erase a part small enough not to hold up play. True once nothing is left."""
    erased = db.execute(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE server_id = ? LIMIT ?)",
        (server_id, _GAMES_AT_A_TIME),
    ).rowcount
    if erased == _GAMES_AT_A_TIME:
        return False
    # Results went with their games, and searching all of them again would be slow.
    for table in set(_tables_with(db, "server_id")) - {"results"}:
        db.execute(f"DELETE FROM {table} WHERE server_id = ?", (server_id,))
    return True
