-- What ratings and medals now go by, and indexes that spare leaderboards and histories a sort.

-- A copy of the game's, so that an index can give a person's games in the order that they ended.
ALTER TABLE results ADD COLUMN ended_at REAL NOT NULL DEFAULT 0;
-- Whether the rating was still provisional after this game.
ALTER TABLE results ADD COLUMN provisional INTEGER NOT NULL DEFAULT 0;
DROP INDEX results_by_player;
UPDATE results SET ended_at = coalesce((SELECT ended_at FROM games WHERE id = game_id), 0);
CREATE INDEX results_by_player ON results (user_id, server_id, ended_at, game_id);
CREATE INDEX rated_results ON results (user_id, server_id, kind, ended_at, game_id)
    WHERE rating IS NOT NULL;

UPDATE results SET provisional = 1 WHERE (game_id, participant) IN (
    SELECT game_id, participant FROM (
        SELECT game_id, participant, row_number() OVER (
            PARTITION BY user_id, server_id, kind ORDER BY ended_at, game_id
        ) AS rated_games
        FROM results WHERE rating IS NOT NULL
    ) counted WHERE rated_games < 10
);

-- Whether a game was paused because nobody moved, and not because its board could not be shown.
ALTER TABLE deadlines ADD COLUMN idle INTEGER NOT NULL DEFAULT 0;

-- How many different people they have met in the month's rated games. Counting stops once a medal
-- needs no more.
ALTER TABLE standings ADD COLUMN rivals INTEGER NOT NULL DEFAULT 0;

-- The two databases share no date function, so the month's first second is worked out by hand:
-- years run from March, which puts the leap day last, and 1970 began on day 719468.
CREATE TABLE month_starts AS
SELECT month, 86400 * (365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 - 719468) AS began
FROM (
    SELECT DISTINCT month, (month - 3) / 100 AS y, (month - month / 100 * 100 + 9) % 12 AS m
    FROM standings WHERE month > 0
) months;
UPDATE standings SET rivals = (
    SELECT count(DISTINCT b.user_id) FROM results a JOIN results b ON b.game_id = a.game_id
    WHERE a.user_id = standings.user_id AND a.server_id = standings.server_id
        AND a.kind = standings.kind AND a.rating IS NOT NULL
        AND a.ended_at >= (SELECT began FROM month_starts s WHERE s.month = standings.month)
        AND b.participant <> a.participant AND b.rating IS NOT NULL
) WHERE month > 0;
DROP TABLE month_starts;

DROP INDEX standings_by_month;
CREATE INDEX standings_by_skill
    ON standings (month, server_id, kind, people_only, skill DESC, user_id, rated_games, rivals);
