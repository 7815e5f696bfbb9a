-- Whether one of the bot's own tools helped with a daily puzzle.
ALTER TABLE daily_attempts ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;

-- The fair-play check looks through the open puzzles, which are few among the tables.
CREATE INDEX group_puzzles_by_server ON group_tables (server_id, id) WHERE kind = 'puzzle';
