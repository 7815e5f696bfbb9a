-- The Hearts learner's memory, which names nobody, and what it knows of each person.

CREATE TABLE hearts_memory (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    -- Goes up with each write, so that a process can tell that its copy is stale.
    revision INTEGER NOT NULL,
    memory   BLOB NOT NULL
);

CREATE TABLE hearts_habits (
    user_id INTEGER PRIMARY KEY,
    habits  TEXT NOT NULL
);

-- Only Hearts uses it. Games that were stored earlier start as unlearned too.
ALTER TABLE games ADD COLUMN learned INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unlearned_hearts ON games (id)
    WHERE kind = 'hearts' AND ended_at IS NOT NULL AND learned = 0;
