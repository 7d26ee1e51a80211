CREATE TABLE follows (
    player_id BIGINT NOT NULL,
    followed_id BIGINT NOT NULL,
    PRIMARY KEY (player_id, followed_id)
) /* clustered */;
CREATE INDEX follows_by_followed ON follows (followed_id);

-- Each player's score against each other, over all games. A pair has a row each way.
CREATE TABLE opponents (
    player_id BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    played_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, opponent_id)
) /* clustered */;
CREATE INDEX opponents_latest ON opponents (player_id, played_at);
CREATE INDEX opponents_by_opponent ON opponents (opponent_id);

INSERT INTO opponents
SELECT
    own.player_id,
    other.player_id,
    SUM(CASE WHEN m.winner = own.seat THEN 1 ELSE 0 END),
    SUM(CASE WHEN m.winner IS NULL THEN 1 ELSE 0 END),
    SUM(CASE WHEN m.winner = other.seat THEN 1 ELSE 0 END),
    MAX(m.ended_at)
FROM matches m
JOIN seats own ON own.match_id = m.id
JOIN seats other ON other.match_id = m.id AND other.player_id <> own.player_id
WHERE m.ended_at IS NOT NULL
    AND (m.winner IS NOT NULL OR m.reason NOT IN ('aborted', 'abandoned'))
GROUP BY own.player_id, other.player_id;
