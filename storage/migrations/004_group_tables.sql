-- Group tables as people submitted them, kept for a week so that their buttons outlive a restart.

CREATE TABLE group_tables (
    -- Never reused, or an old button could open someone else's table.
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id    INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    text         TEXT NOT NULL,
    labels       TEXT NOT NULL,
    hint         INTEGER NOT NULL,
    private      INTEGER NOT NULL,
    submitted_at REAL NOT NULL
);
CREATE INDEX group_tables_by_person ON group_tables (user_id);
CREATE INDEX group_tables_by_server ON group_tables (server_id);
CREATE INDEX group_tables_by_age ON group_tables (submitted_at);
