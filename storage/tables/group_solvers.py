"""Who has solved each `/group puzzle` without help."""

from storage.db import Db
from storage.tables import servers
from storage.tables.games import is_visit


def note(db: Db, user_id: int, puzzle_id: int, name: str, *, solved: bool, now: float) -> None:
    """Record that a person solved a puzzle, or had help with it. Only the first record is kept."""
    server_id = db.value("SELECT server_id FROM group_tables WHERE id = ?", puzzle_id)
    if server_id is None:
        return  # The puzzle has just expired.
    db.run(
        "INSERT INTO group_solvers VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        *(user_id, server_id, puzzle_id, name, now if solved else None),
    )
    if is_visit(server_id):  # This lets the data expire, even if no game is played there.
        servers.visited(db, server_id, now)


def names(db: Db, puzzle_id: int) -> list[str]:
    """The names of those who solved a puzzle, earliest first."""
    return db.column(
        "SELECT name FROM group_solvers WHERE puzzle_id = ? AND solved_at IS NOT NULL"
        " ORDER BY solved_at, user_id",
        puzzle_id,
    )


def count_solved(db: Db, user_id: int, server_id: int) -> int:
    query = "SELECT count(solved_at) FROM group_solvers WHERE user_id = ? AND server_id = ?"
    return int(db.value(query, user_id, server_id))
