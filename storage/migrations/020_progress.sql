-- What a review in idle time found in a person's play, and their run of like results.

-- How much they gave away. NULL if the game could not be judged.
ALTER TABLE results ADD COLUMN loss REAL;
-- The theme of each mistake, with spaces between. NULL until the game has been reviewed.
ALTER TABLE results ADD COLUMN themes TEXT;
CREATE INDEX unreviewed_results ON results (kind, ended_at) WHERE themes IS NULL;

-- How many games of this kind in a row, up to this one, have had this verdict.
ALTER TABLE results ADD COLUMN run INTEGER NOT NULL DEFAULT 1;
