-- Converts what releases 1.0.0 and 1.1.0 stored in other forms, so that the code reads one format.

-- In 1.0.0, Hint and Undo asked nothing and made a game unrated. Such a game becomes a casual one.
-- Later releases log 'help' before an 'undo', unless the player had no rating at stake: the game
-- was casual, or the engine had failed, or the player sat down after the start.
CREATE TABLE unrated AS
SELECT game_id FROM events WHERE kind = 'hint'
UNION
SELECT game_id FROM events undone WHERE kind = 'undo' AND NOT EXISTS (
    SELECT 1 FROM events e WHERE e.game_id = undone.game_id AND e.number < undone.number
        AND (e.kind = 'fault' OR e.kind = 'help' AND e.participant = undone.participant)
) AND 'sit' = (
    SELECT e.kind FROM events e
    WHERE e.game_id = undone.game_id AND e.participant = undone.participant
        AND e.kind IN ('sit', 'leave')
        AND e.number < (SELECT number FROM events WHERE game_id = undone.game_id AND kind = 'start')
    ORDER BY e.number DESC LIMIT 1
);
-- Options are a JSON object that is never empty. 1.0.0's have no "rated".
UPDATE games SET options = '{"rated": false, ' || substr(options, 2)
    WHERE id IN (SELECT game_id FROM unrated) AND options NOT LIKE '%"rated":%';
UPDATE events SET detail = '{"rated": false, ' || substr(detail, 2)
    WHERE game_id IN (SELECT game_id FROM unrated) AND kind = 'options'
        AND detail NOT LIKE '%"rated":%';
DELETE FROM events WHERE game_id IN (SELECT game_id FROM unrated) AND kind = 'hint';
UPDATE unshown SET event = 0 WHERE game_id IN (SELECT game_id FROM unrated);
DROP TABLE unrated;

-- Leaving during play now records the time. These seats were left too long ago to be kept.
UPDATE events SET detail = '0' WHERE kind = 'leave' AND detail IS NULL
    AND number > (SELECT number FROM events e WHERE e.game_id = events.game_id AND e.kind = 'start');

-- 1.0.0 stored a learner's remark as an English sentence, after the speaker's name.
UPDATE games SET remark = '{"kind": "verbatim", "values": {"text": "' || replace(replace(replace(
    replace(replace(remark, '\', '\\'), '"', '\"'), 'The Learner: “', ''), 'The Rookie: “', ''
), '”', '') || '"}}' WHERE remark NOT LIKE '{%';

-- 1.0.0 did not record whose turn it is, which only lists of games read. The next move corrects it.
UPDATE deadlines SET awaited = 0 WHERE awaited = -1 AND kind IN ('lobby', 'computer', 'aside');
-- Two people at noughts and crosses take turns.
UPDATE deadlines SET awaited = coalesce((
    SELECT 2 - seat FROM events e WHERE e.game_id = deadlines.game_id AND e.kind = 'move'
    ORDER BY number DESC LIMIT 1
), 1) WHERE awaited = -1
    AND game_id IN (SELECT id FROM games WHERE ended_at IS NULL AND kind = 'noughts')
    AND NOT EXISTS (
        SELECT 1 FROM participants p WHERE p.game_id = deadlines.game_id AND level IS NOT NULL
    );
-- Any other game waits for whoever is present. That is exact for one person against bots. With
-- several people only a replay could tell, and it is safer to name too many than too few.
UPDATE deadlines SET awaited = (
    SELECT coalesce(sum(1 << CAST(seat AS int)), 0)
    FROM events e JOIN participants p ON p.game_id = e.game_id AND p.number = e.participant
    WHERE e.game_id = deadlines.game_id AND e.kind IN ('sit', 'back') AND level IS NULL
        AND NOT EXISTS (
            SELECT 1 FROM events later WHERE later.game_id = e.game_id AND later.seat = e.seat
                AND later.number > e.number AND later.kind IN ('leave', 'away')
        )
) WHERE awaited = -1;

-- 1.0.0 did not record which interaction stored a table, so any message may refer to it.
UPDATE group_tables SET interaction_id = 0 WHERE interaction_id IS NULL;
