-- The conditions that someone added to a group table from menus, in place of a line of text.
ALTER TABLE group_tables ADD COLUMN picks TEXT NOT NULL DEFAULT '';

-- The solvers of /group puzzle keep their counts, under puzzles that can no longer be opened.
INSERT INTO puzzles (source, kind, name, theme, server_id)
SELECT DISTINCT 'posted', 'group', '', CAST(puzzle_id AS TEXT), server_id
FROM group_solvers WHERE solved_at IS NOT NULL;
INSERT INTO puzzle_attempts (user_id, puzzle_id, status, solver, solved_at)
SELECT s.user_id, p.id, 'solved', s.name, solved_at FROM group_solvers s JOIN puzzles p
ON source = 'posted' AND content IS NULL AND theme = CAST(s.puzzle_id AS TEXT)
    AND p.server_id = s.server_id
WHERE solved_at IS NOT NULL;
UPDATE puzzles SET theme = '' WHERE source = 'posted' AND content IS NULL;
DROP TABLE group_solvers;

-- The last week's puzzles become ordinary tables, so their Hint and Solution buttons still work.
DROP INDEX group_puzzles_by_server;
UPDATE group_tables SET kind = 'table' WHERE kind = 'puzzle';
UPDATE group_tables SET kind = 'draft' WHERE kind = 'attempt';
ALTER TABLE group_tables DROP COLUMN puzzle_id;
