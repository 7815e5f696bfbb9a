-- What the noughts-and-crosses learners remember.

CREATE TABLE noughts_learners (
    -- A rookie that is reset gets a new id, so a lesson meant for the old one cannot reach it.
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    -- NULL for the shared learner.
    server_id      INTEGER UNIQUE,
    rule           TEXT NOT NULL,
    games          INTEGER NOT NULL DEFAULT 0,
    lost           INTEGER NOT NULL DEFAULT 0,
    training_games INTEGER NOT NULL DEFAULT 0
);
INSERT INTO noughts_learners (rule) VALUES ('quick');

-- Amounts are only ever added to, so two memories merge by addition.
CREATE TABLE noughts_memory (
    learner_id INTEGER NOT NULL REFERENCES noughts_learners ON DELETE CASCADE,
    position   TEXT NOT NULL,
    cell       INTEGER NOT NULL,
    amount     INTEGER NOT NULL,
    PRIMARY KEY (learner_id, position, cell)
) WITHOUT ROWID;

CREATE TABLE noughts_curve (
    learner_id INTEGER NOT NULL REFERENCES noughts_learners ON DELETE CASCADE,
    games      INTEGER NOT NULL,
    lost       INTEGER NOT NULL,
    positions  INTEGER NOT NULL,
    PRIMARY KEY (learner_id, games)
) WITHOUT ROWID;

-- Who in each server last beat each learner.
CREATE TABLE noughts_victors (
    learner_id INTEGER NOT NULL REFERENCES noughts_learners ON DELETE CASCADE,
    server_id  INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    PRIMARY KEY (learner_id, server_id)
) WITHOUT ROWID;
