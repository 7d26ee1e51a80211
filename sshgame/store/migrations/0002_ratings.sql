-- Whether the seeker wants the match rated. Until now, only quick matches were.
ALTER TABLE seeks ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
UPDATE seeks SET rated = 1 WHERE kind = 'quick';

-- Why a match that was meant to be rated is not.
ALTER TABLE matches ADD COLUMN unrated_reason TEXT;

-- Programs and computers held both seats. Such matches have their own list.
ALTER TABLE matches ADD COLUMN bots_only INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET bots_only = 1 WHERE NOT EXISTS
    (SELECT 1 FROM seats WHERE match_id = matches.id AND bot = 0 AND computer IS NULL);
CREATE INDEX matches_recent ON matches (bots_only, ended_at) WHERE code IS NULL;

-- Ratings had no bounds, and two players who resigned in turn could drive them anywhere.
UPDATE ratings SET volatility = 0.1 WHERE volatility > 0.1;
UPDATE ratings SET rating = 400 WHERE rating < 400;
UPDATE ratings SET rating = 4000 WHERE rating > 4000;
UPDATE rating_history SET rating = 400 WHERE rating < 400;
UPDATE rating_history SET rating = 4000 WHERE rating > 4000;
UPDATE seats SET rating = 400, rating_change = 0 * rating_change WHERE rating < 400;
UPDATE seats SET rating = 4000, rating_change = 0 * rating_change WHERE rating > 4000;
UPDATE seats SET rating_change = 400 - rating WHERE rating + rating_change < 400;
UPDATE seats SET rating_change = 4000 - rating WHERE rating + rating_change > 4000;
UPDATE seeks SET rating = 400 WHERE rating < 400;
UPDATE seeks SET rating = 4000 WHERE rating > 4000;

-- When the rating last changed. Its deviation grows from then on.
ALTER TABLE ratings ADD COLUMN rated_at DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE ratings SET rated_at = COALESCE(
    (SELECT MAX(s.ended_at) FROM seats s JOIN matches m ON m.id = s.match_id
     WHERE s.player_id = ratings.player_id AND m.game = ratings.game AND m.rated = 1),
    (SELECT seen_at FROM players WHERE id = ratings.player_id),
    0
);

-- Whether it is on the bots' leaderboard, and the number of the last match that a program played.
ALTER TABLE ratings ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN last_bot_match INTEGER;
UPDATE ratings SET bot = 1, last_bot_match = matches WHERE 1 IN
    (SELECT s.bot FROM seats s JOIN matches m ON m.id = s.match_id
     WHERE s.player_id = ratings.player_id AND m.game = ratings.game AND m.rated = 1
     AND s.ended_at IS NOT NULL ORDER BY s.ended_at DESC LIMIT 20);
DROP INDEX ratings_settled;
CREATE INDEX ratings_settled ON ratings (game, bot, rating) WHERE deviation < 110;
CREATE INDEX ratings_in_order ON ratings (game, bot, rating);

CREATE TABLE level_records (
    player_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    level TEXT NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, level)
) /* clustered */;

-- Personal bests. Only the quickest win depends on the game's options, which are empty for the rest.
CREATE TABLE bests (
    player_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    options TEXT NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, kind, options)
) /* clustered */;

-- Both are filled from the matches that are still kept.
CREATE TEMPORARY TABLE results AS
SELECT own.player_id, own.match_id, own.seat, m.game, m.options, m.reason, m.rated, m.ended_at,
    other.computer, other.rating AS other_rating, other.deviation AS other_deviation,
    CASE WHEN m.winner = own.seat THEN 1 ELSE 0 END AS won,
    CASE WHEN m.winner IS NULL THEN 1 ELSE 0 END AS drew
FROM matches m JOIN seats own ON own.match_id = m.id
JOIN seats other ON other.match_id = m.id AND other.seat = 1 - own.seat
WHERE own.player_id IS NOT NULL AND (m.winner IS NOT NULL OR m.reason NOT IN ('aborted', 'abandoned'));

INSERT INTO level_records
SELECT player_id, game, computer, SUM(won), SUM(drew), SUM(1 - won - drew)
FROM results WHERE computer IS NOT NULL GROUP BY player_id, game, computer;

INSERT INTO bests
SELECT player_id, game, 'highest_rating', '', ROUND(MAX(rating)) FROM (
    SELECT player_id, game, rating FROM ratings WHERE deviation < 110
    UNION ALL
    SELECT s.player_id, m.game, s.rating FROM seats s JOIN matches m ON m.id = s.match_id
    WHERE s.player_id IS NOT NULL AND s.deviation < 110
) settled GROUP BY player_id, game;

INSERT INTO bests
SELECT player_id, game, 'best_win', '', ROUND(MAX(other_rating)) FROM results
WHERE won = 1 AND rated = 1 AND other_deviation < 110 GROUP BY player_id, game;

INSERT INTO bests
SELECT player_id, game, 'quickest_win', options, MIN(
    (SELECT COUNT(*) FROM actions a WHERE a.match_id = results.match_id AND a.seat = results.seat
     AND a.text NOT LIKE 'place %' AND a.text NOT IN ('offer', 'decline'))
) FROM results WHERE won = 1 AND reason NOT IN ('resigned', 'time', 'abandoned')
GROUP BY player_id, game, options;

-- A run is the wins that follow the same number of matches not won.
CREATE TEMPORARY TABLE runs AS
SELECT player_id, game, not_won, SUM(won) AS wins,
    MAX(not_won) OVER (PARTITION BY player_id, game) AS latest
FROM (
    SELECT player_id, game, won,
        SUM(1 - won) OVER (PARTITION BY player_id, game ORDER BY ended_at, match_id) AS not_won
    FROM results WHERE computer IS NULL
) counted GROUP BY player_id, game, not_won;

INSERT INTO bests
SELECT player_id, game, 'longest_run', '', MAX(wins) FROM runs WHERE wins > 0
GROUP BY player_id, game;
INSERT INTO bests
SELECT player_id, game, 'current_run', '', wins FROM runs WHERE wins > 0 AND not_won = latest;
DROP TABLE runs;
DROP TABLE results;

-- How a player's latest matches ended, and the wait that they have earned by it.
CREATE TABLE conduct (
    player_id BIGINT PRIMARY KEY,
    latest TEXT NOT NULL,
    waits INTEGER NOT NULL,
    wait_end_time DOUBLE PRECISION NOT NULL
);
