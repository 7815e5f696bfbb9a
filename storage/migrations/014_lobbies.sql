-- Each server's lobby, who wants to hear of requests, and which servers have been welcomed.

CREATE TABLE lobbies (
    server_id  INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    message_id INTEGER,
    -- A checksum of what the message shows, so that a restart edits only those that are behind.
    checksum   INTEGER,
    -- When a post began, until its id is stored.
    posting_at REAL
);

CREATE TABLE request_alerts (
    server_id  INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    user_id    INTEGER NOT NULL,
    -- Where they asked, which is a channel that they can see.
    channel_id INTEGER NOT NULL,
    pinged_at  REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, kind, user_id)
) WITHOUT ROWID;
CREATE INDEX request_alerts_by_person ON request_alerts (user_id);

-- A server that the bot joined before this moment is never welcomed.
ALTER TABLE application ADD COLUMN welcomes_since REAL;
-- The time at which the bot joined, once its welcome has been claimed.
ALTER TABLE servers ADD COLUMN welcomed_for REAL;
