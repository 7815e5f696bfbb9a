"""Changing an attempt at a puzzle, with all that follows from it, in one transaction."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from storage.db import Db
from storage.tables import daily, learning, people, puzzles, servers
from storage.tables.daily import Player
from storage.tables.games import is_visit
from storage.tables.puzzles import MOST_MISSES, Attempt, PuzzleSource, Status, StoredPuzzle

AttemptChange: TypeAlias = Callable[[Attempt], Attempt]


def change_attempt(
    db: Db, player: Player, puzzle: StoredPuzzle, change: AttemptChange, now: float
) -> Attempt:
    """Apply a pure function to an attempt, unless the attempt has ended or its puzzle has gone."""
    user_id = player.user_id
    people.lock(db, user_id)
    old = puzzles.attempt_of(db, user_id, puzzle.id)
    if old.status is not Status.OPEN or (new := change(old)) == old:
        return old
    if not db.row("SELECT 1 FROM puzzles WHERE id = ? FOR UPDATE", puzzle.id):
        return old
    if puzzle.source.limits_tries and len(new.misses) >= MOST_MISSES:
        new = replace(new, status=Status.FAILED)
    puzzles.save_attempt(db, user_id, puzzle.id, new)
    result = new.first_result if old.first_result is None else None
    match puzzle.source:
        case PuzzleSource.DAILY if puzzle.day and new.status is not Status.OPEN:
            if new.counts:
                daily.count_solve(db, player, puzzle.day, now)
            daily.show_in_server(db, player, puzzle.day)
        case PuzzleSource.STOCK if result is not None:
            learning.rate(db, user_id, puzzle, solved=result)
        case PuzzleSource.MISTAKE if result is not None:
            learning.put_off(db, user_id, puzzle.id, now, solved=result)
        case PuzzleSource.LESSON if new.status is Status.SOLVED:
            puzzles.note(db, user_id, puzzle.id, solves=1)
        case PuzzleSource.POSTED if new.counts:
            puzzles.note(db, user_id, puzzle.id, solver=player.name, solved_at=now)
            if is_visit(player.server_id):  # This lets the data expire, even if no game is played.
                servers.visited(db, player.server_id, now)
    return new
