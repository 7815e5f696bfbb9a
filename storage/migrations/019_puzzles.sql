-- One table of puzzles and one of attempts, whatever a puzzle is for.

CREATE TABLE puzzles (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    -- 'daily', 'stock', 'lesson', 'mistake' or 'posted'.
    source    TEXT NOT NULL,
    kind      TEXT NOT NULL,
    -- What tells it from the others of its source and kind. Two people may post the same puzzle.
    name      TEXT NOT NULL,
    theme     TEXT NOT NULL DEFAULT '',
    grade     REAL NOT NULL DEFAULT 0,
    -- How many people's first results have moved the grade.
    results   INTEGER NOT NULL DEFAULT 0,
    day       INTEGER,
    -- Set if only this person may open it.
    user_id   INTEGER,
    -- Set if it can be opened only in this server.
    server_id INTEGER,
    -- When it was made, or last handed out from the stock.
    used_at   REAL NOT NULL DEFAULT 0,
    -- JSON that the game reads. It is NULL once a posted puzzle is kept only to count its solvers.
    content   TEXT
);
CREATE INDEX puzzles_by_name ON puzzles (source, kind, name);
CREATE INDEX puzzles_by_grade ON puzzles (source, kind, grade);
CREATE INDEX puzzles_by_day ON puzzles (day);
CREATE INDEX puzzles_by_person ON puzzles (user_id);
CREATE INDEX puzzles_by_server ON puzzles (server_id);

CREATE TABLE puzzle_attempts (
    user_id   INTEGER NOT NULL,
    puzzle_id INTEGER NOT NULL REFERENCES puzzles (id) ON DELETE CASCADE,
    status    TEXT NOT NULL DEFAULT 'open',
    moves     TEXT NOT NULL DEFAULT '',
    misses    TEXT NOT NULL DEFAULT '',
    draft     TEXT NOT NULL DEFAULT '',
    helped    INTEGER NOT NULL DEFAULT 0,
    -- For a stock puzzle, what it did to the person's rating.
    gain      REAL,
    -- For a lesson, 1 once it has been solved. For a mistake, how often in a row it was put right.
    solves    INTEGER NOT NULL DEFAULT 0,
    -- For a mistake, when it comes back.
    due_at    REAL,
    -- For a posted puzzle that was solved without help, who solved it and when.
    solver    TEXT,
    solved_at REAL,
    PRIMARY KEY (user_id, puzzle_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_attempts_by_puzzle ON puzzle_attempts (puzzle_id);

CREATE TABLE puzzle_ratings (
    user_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    rating  REAL NOT NULL,
    results INTEGER NOT NULL,
    solved  INTEGER NOT NULL,
    -- How many more puzzles may be made in idle time, so that this person's next ones are ready.
    wanted  INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind)
) WITHOUT ROWID;
CREATE INDEX puzzle_ratings_wanting ON puzzle_ratings (wanted);

-- Release 1.1.0 kept a day's puzzles as {"othello": {...}, "group": {...}, "hearts": {...}}.
CREATE TABLE daily_parts AS
SELECT day, puzzles, instr(puzzles, ', "group": ') AS group_at,
    instr(puzzles, ', "hearts": ') AS hearts_at, length(puzzles) AS end_at
FROM daily_puzzles;
INSERT INTO puzzles (source, kind, name, day, content)
SELECT 'daily', 'othello', CAST(day AS TEXT), day, substr(puzzles, 13, group_at - 13)
FROM daily_parts
UNION ALL
SELECT 'daily', 'group', CAST(day AS TEXT), day,
    substr(puzzles, group_at + 11, hearts_at - group_at - 11)
FROM daily_parts
UNION ALL
SELECT 'daily', 'hearts', CAST(day AS TEXT), day,
    substr(puzzles, hearts_at + 12, end_at - hearts_at - 12)
FROM daily_parts;
DROP TABLE daily_parts;

INSERT INTO puzzle_attempts (user_id, puzzle_id, status, moves, misses, draft)
SELECT a.user_id, p.id, status, moves, misses, draft
FROM daily_attempts a JOIN puzzles p ON p.day = a.day AND p.kind = a.kind;
DROP TABLE daily_attempts;
DROP TABLE daily_puzzles;

-- When the day after the last solve ends, in the zone of that solve. 1 January 1970 is day 719163.
ALTER TABLE daily_streaks ADD COLUMN kept_until REAL NOT NULL DEFAULT 0;
UPDATE daily_streaks SET kept_until = (last_day + 2 - 719163) * 86400;
