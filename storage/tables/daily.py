"""Each day's puzzles, who has played them where, and streaks."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from storage.db import Db
from storage.tables import daily_posts, people, puzzles
from storage.tables.puzzles import ATTEMPT_COLUMNS, Attempt, NewPuzzle, PuzzleSource, StoredPuzzle


@dataclass(frozen=True, slots=True)
class Streak:
    last_day: int = 0
    days: int = 0
    best: int = 0
    solved: int = 0
    kept_until: float = 0
    """When it lapses in the zone of the last solve. Moving east cannot end it any sooner."""

    def on(self, day: int, now: float) -> int:
        """The streak's length on `day`, which is 0 once a whole day has been missed."""
        return self.days if day <= self.last_day + 1 or now < self.kept_until else 0

    def after_solving(self, day: int, now: float, kept_until: float) -> "Streak":
        days = self.on(day, now) + (day > self.last_day)
        last_day, kept_until = max(day, self.last_day), max(kept_until, self.kept_until)
        return Streak(last_day, days, max(days, self.best), self.solved + 1, kept_until)


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    server_id: int
    name: str


def days_stocked(db: Db) -> list[int]:
    return db.column("SELECT DISTINCT day FROM puzzles WHERE day > 0")


def stock(db: Db, day: int, made: Mapping[str, NewPuzzle]) -> None:
    """Store a day's puzzles. Any that are already stored are kept."""
    for kind, new in made.items():
        puzzles.add_once(db, PuzzleSource.DAILY, kind, str(day), new, day=day)


def puzzles_of(db: Db, day: int) -> dict[str, StoredPuzzle]:
    return {one.kind: one for one in puzzles.where(db, "day = ?", day)}


def erase_old(db: Db, today: int) -> None:
    for table in ("puzzles", "daily_players"):
        db.run(f"DELETE FROM {table} WHERE day < ?", today - puzzles.KEPT_DAYS)


def attempts_of(db: Db, user_id: int, day: int) -> dict[str, Attempt]:
    rows = db.rows(
        f"SELECT kind, {ATTEMPT_COLUMNS} FROM puzzles JOIN puzzle_attempts a ON puzzle_id = id"
        " WHERE a.user_id = ? AND day = ?",
        user_id,
        day,
    )
    return {kind: puzzles.read_attempt(*rest) for kind, *rest in rows}


def count_solve(db: Db, player: Player, day: int, now: float) -> None:
    ends = datetime.combine(date.fromordinal(day + 2), time(), ZoneInfo(zone_of(db, player)))
    streak = streak_of(db, player.user_id).after_solving(day, now, ends.timestamp())
    db.upsert("daily_streaks", {"user_id": player.user_id}, **asdict(streak))


def zone_of(db: Db, player: Player) -> str:
    """Whose midnight a person's days follow: their own, or else their server's."""
    return people.settings_of(db, player.user_id).zone or daily_posts.zone_of(db, player.server_id)


def show_in_server(db: Db, player: Player, day: int) -> None:
    """Allow this server's daily post to name the player, and mark posts that name them as stale."""
    db.run(
        "INSERT INTO daily_players (user_id, server_id, name, day) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        *astuple(player),
        day,
    )
    db.run(
        "UPDATE daily_posts SET is_behind = 1 WHERE day = ?1 AND server_id IN"
        " (SELECT server_id FROM daily_players WHERE day = ?1 AND user_id = ?2)",
        day,
        player.user_id,
    )


def streak_of(db: Db, user_id: int) -> Streak:
    return db.find(Streak, "FROM daily_streaks WHERE user_id = ?", user_id) or Streak()


def solvers(db: Db, server_id: int, day: int) -> list[tuple[str, dict[str, Attempt]]]:
    """The name and attempts of each person who solved a puzzle, with the most solved first."""
    found: dict[tuple[str, int], dict[str, Attempt]] = {}
    for name, user_id, kind, *attempt in db.rows(
        f"SELECT d.name, d.user_id, kind, {ATTEMPT_COLUMNS} FROM daily_players d"
        " JOIN puzzles USING (day) JOIN puzzle_attempts a ON a.user_id = d.user_id"
        " AND puzzle_id = id WHERE d.server_id = ? AND day = ?",
        server_id,
        day,
    ):
        found.setdefault((name, user_id), {})[kind] = puzzles.read_attempt(*attempt)
    ranked = []
    for (name, user_id), attempts in found.items():
        if misses := [len(one.misses) for one in attempts.values() if one.counts]:
            ranked.append((-len(misses), sum(misses), name, user_id))
    return [(name, found[name, user_id]) for *_, name, user_id in sorted(ranked)]
