-- What a player is to be told. The table `notices` holds the operator's announcements.
CREATE TABLE player_notices (
    id BIGINT PRIMARY KEY,
    player_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    other_id BIGINT,
    text TEXT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    due_time DOUBLE PRECISION,
    delivered INTEGER NOT NULL,
    logged INTEGER NOT NULL,
    UNIQUE (player_id, kind, subject)
);
CREATE INDEX player_notices_by_subject ON player_notices (subject);
CREATE INDEX player_notices_by_other ON player_notices (other_id);
CREATE INDEX player_notices_due ON player_notices (due_time) WHERE due_time IS NOT NULL;
CREATE INDEX player_notices_unlogged ON player_notices (id) WHERE logged = 0 AND due_time IS NULL;

-- The finished slow game of which this challenge is the rematch.
ALTER TABLE seeks ADD COLUMN rematch_of TEXT;

-- A slow game that is under way falls due, and the server that looks at it gives its notices.
UPDATE matches SET due_time = -1 WHERE ended_at IS NULL AND clock LIKE '%d';
