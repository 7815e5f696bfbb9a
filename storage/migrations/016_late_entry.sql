-- Late entry to tournaments, and keeping the results of those that have ended.

-- A JSON list of the ids of the entrants who joined after the start.
ALTER TABLE tournaments ADD COLUMN latecomers TEXT NOT NULL DEFAULT '[]';

-- Release 1.1.0 ranked whoever withdrew last, and let no-shows score. Its results stand.
ALTER TABLE tournaments ADD COLUMN old_scoring INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET old_scoring = 1 WHERE stage = 'finished';
