-- The lobby's chat and news. A line holds no name, so renaming or erasing a player reaches it.
-- Two servers may give out one number, which only sets the order.
CREATE TABLE talk (
    id BIGINT PRIMARY KEY,
    number BIGINT NOT NULL,
    kind TEXT NOT NULL,
    player_id BIGINT,
    bot INTEGER NOT NULL,
    text TEXT NOT NULL,
    other_id BIGINT,
    ending TEXT NOT NULL,
    subject TEXT,
    said_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX talk_in_order ON talk (number);
CREATE INDEX talk_by_player ON talk (player_id);
CREATE INDEX talk_by_other ON talk (other_id) WHERE other_id IS NOT NULL;
CREATE INDEX talk_by_subject ON talk (subject) WHERE subject IS NOT NULL;
