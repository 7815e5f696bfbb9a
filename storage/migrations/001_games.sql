-- Games, their logs and results, and what each server has chosen.
-- Times are seconds since 1970. A server_id of 0 stands for direct messages.

CREATE TABLE games (
    -- Never reused, so that an old button cannot reach a new game.
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    kind          TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    options       TEXT NOT NULL,
    server_id     INTEGER NOT NULL,
    -- The channel whose limits it counts against, and the one (perhaps its thread) with the board.
    home_id       INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    message_id    INTEGER,
    opened_at     REAL NOT NULL,
    ended_at      REAL,
    -- Something said at the end, such as the learner's lesson.
    remark        TEXT
);
CREATE INDEX games_by_server ON games (server_id);
CREATE INDEX live_games_by_home ON games (home_id) WHERE ended_at IS NULL;
CREATE INDEX live_games_by_channel ON games (channel_id) WHERE ended_at IS NULL;

-- A person has a user_id and a computer has a level. Someone who was forgotten has neither.
CREATE TABLE participants (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    name    TEXT NOT NULL,
    user_id INTEGER,
    level   TEXT,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE INDEX participants_by_user ON participants (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE events (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    seat        INTEGER,
    participant INTEGER,
    detail      TEXT,
    PRIMARY KEY (game_id, number),
    FOREIGN KEY (game_id, participant) REFERENCES participants
) WITHOUT ROWID;

-- Who is in a live game. The key allows a person one game of each kind in a channel.
CREATE TABLE seated (
    user_id INTEGER NOT NULL,
    home_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (user_id, home_id, kind)
) WITHOUT ROWID;
CREATE INDEX seated_by_game ON seated (game_id);

-- Every live game has exactly one.
CREATE TABLE deadlines (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    kind    TEXT NOT NULL,
    due_at  REAL NOT NULL
);
CREATE INDEX deadlines_by_time ON deadlines (due_at);

-- The last moment at which people could play, from which downtime is measured.
CREATE TABLE heartbeat (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    at REAL NOT NULL
);

-- Games whose board may be behind their log, to be redrawn after a restart.
CREATE TABLE unshown (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    event   INTEGER NOT NULL
);

CREATE TABLE results (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    participant INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    user_id     INTEGER,
    kind        TEXT NOT NULL,
    verdict     TEXT NOT NULL CHECK (verdict IN ('won', 'drew', 'lost')),
    -- Both are NULL when the game was unrated for this person.
    rating      INTEGER,
    change      INTEGER,
    PRIMARY KEY (game_id, participant),
    FOREIGN KEY (game_id, participant) REFERENCES participants
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (user_id, server_id, game_id);
CREATE INDEX results_by_kind ON results (user_id, server_id, kind, game_id);

-- Running totals, so that no command has to read a person's whole past.
CREATE TABLE records (
    user_id     INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    skill       REAL NOT NULL,
    doubt       REAL NOT NULL,
    rated_games INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    drew        INTEGER NOT NULL,
    lost        INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    best_level  TEXT,
    feats       TEXT NOT NULL,
    PRIMARY KEY (user_id, server_id, kind)
) WITHOUT ROWID;
CREATE INDEX records_by_skill ON records (server_id, kind, skill DESC, user_id, rated_games)
    WHERE rated_games > 0;

CREATE TABLE servers (
    server_id  INTEGER PRIMARY KEY,
    settings   TEXT NOT NULL DEFAULT '{}',
    -- When the bot was removed from it.
    removed_at REAL
);
