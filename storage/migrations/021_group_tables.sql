-- The conditions that someone added to a group table from menus, in place of a line of text.
ALTER TABLE group_tables ADD COLUMN picks TEXT NOT NULL DEFAULT '';

-- The rest moves /group puzzle into `puzzles`. Its tables were text with one letter to a cell:
--   * | e a b
--   --+------
--   e | e a b
--   a | a ? ?
-- `width` is the length of a line with its line break.
CREATE TABLE old_puzzles AS
SELECT *, replace(substr(text, 5, width - 5), ' ', '') AS letters,
    '["' || replace(substr(text, 5, width - 5), ' ', '", "') || '"]' AS label_list
FROM (
    SELECT id, server_id, user_id, private, submitted_at, text, instr(text, '--+-') - 1 AS width
    FROM group_tables WHERE kind = 'puzzle' AND text LIKE '* | _ _ _%--+-%'
) measured
WHERE length(text) = width * width / 2 - 1 AND (
    instr('* | e a b c d f g h j k m n p q r s', substr(text, 1, width - 1)) = 1
    OR instr('* | a b c d f g h j k m n p q r s t', substr(text, 1, width - 1)) = 1
);

-- Each person's latest answer to a puzzle, and their latest that could be read.
CREATE TABLE old_answers AS
SELECT puzzle_id, user_id, max(id) AS latest_id,
    max(CASE WHEN kind = 'attempt' THEN id END) AS read_id
FROM group_tables WHERE puzzle_id IN (SELECT id FROM old_puzzles) GROUP BY puzzle_id, user_id;

-- The cells as numbers, with -1 for a blank, of each puzzle and each answer that kept its layout.
-- Any other answer is kept as text, for the form.
CREATE TABLE old_grids AS
WITH RECURSIVE scan (id, text, letters, width, place, cells) AS (
    SELECT t.id, t.text, letters, width, 0, CAST('' AS TEXT)
    FROM group_tables t JOIN old_puzzles p ON p.id = coalesce(t.puzzle_id, t.id)
    WHERE (t.id = p.id OR t.id IN (SELECT read_id FROM old_answers))
        AND t.text LIKE replace(p.text, '?', '_')
    UNION ALL
    SELECT id, text, letters, width, place + 1, cells
        || CASE WHEN place = 0 THEN '' WHEN place % length(letters) = 0 THEN '], [' ELSE ', ' END
        || CAST(instr(letters, substr(
            text, (place / length(letters) + 2) * width + place % length(letters) * 2 + 5, 1
        )) - 1 AS TEXT)
    FROM scan WHERE place < length(letters) * length(letters)
)
SELECT id, cells FROM scan WHERE place = length(letters) * length(letters);

-- `theme` holds the old id until the attempts have been joined to it.
INSERT INTO puzzles (source, kind, name, theme, server_id, user_id, used_at, content)
SELECT 'posted', 'group', text, CAST(id AS TEXT), server_id,
    CASE WHEN private = 1 OR server_id = 0 THEN user_id END, submitted_at,
    '{"labels": ' || label_list || ', "given": [[' || cells || ']]}'
FROM old_puzzles JOIN old_grids USING (id) ORDER BY id;
-- The solvers of a puzzle that has expired keep their counts, under one that cannot be opened.
INSERT INTO puzzles (source, kind, name, theme, server_id)
SELECT DISTINCT 'posted', 'group', '', CAST(puzzle_id AS TEXT), server_id FROM group_solvers s
WHERE solved_at IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM old_puzzles WHERE id = s.puzzle_id AND server_id = s.server_id);

-- A solver with no time had opened the solution first.
INSERT INTO puzzle_attempts (user_id, puzzle_id, status, helped, solver, solved_at)
SELECT s.user_id, p.id, CASE WHEN solved_at IS NULL THEN 'open' ELSE 'solved' END,
    CASE WHEN solved_at IS NULL THEN 1 ELSE 0 END,
    CASE WHEN solved_at IS NOT NULL THEN s.name END, solved_at
FROM group_solvers s JOIN puzzles p
ON source = 'posted' AND theme = CAST(s.puzzle_id AS TEXT) AND p.server_id = s.server_id
WHERE solved_at IS NOT NULL OR content IS NOT NULL;

INSERT INTO puzzle_attempts (user_id, puzzle_id, moves, draft)
SELECT a.user_id, p.id, coalesce(replace(replace(cells, '], [', ' '), ',', ''), ''), t.text
FROM old_answers a JOIN group_tables t ON t.id = latest_id
JOIN puzzles p ON source = 'posted' AND theme = CAST(a.puzzle_id AS TEXT)
LEFT JOIN old_grids g ON g.id = read_id
WHERE content IS NOT NULL
ON CONFLICT (user_id, puzzle_id) DO UPDATE SET moves = excluded.moves, draft = excluded.draft;
UPDATE puzzles SET theme = '' WHERE source = 'posted';

-- Each puzzle also stays as a table, because the buttons on its message carry that id. A public one
-- has no owner, so that it outlives its setter.
UPDATE group_tables SET user_id = NULL
WHERE id IN (SELECT id FROM old_puzzles WHERE private = 0 AND server_id <> 0);
UPDATE group_tables SET kind = 'table' WHERE kind = 'puzzle';
UPDATE group_tables SET kind = 'draft' WHERE kind = 'attempt';
ALTER TABLE group_tables DROP COLUMN puzzle_id;
DROP TABLE old_grids;
DROP TABLE old_answers;
DROP TABLE old_puzzles;
DROP TABLE group_solvers;
