-- How many connections on each server are watching a match. There is no row for none, and a server
-- that has the database to itself keeps its counts in memory.
CREATE TABLE spectators (
    match_id TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    connections INTEGER NOT NULL,
    PRIMARY KEY (match_id, server_id)
) /* clustered */;

-- When a seat's clock stood still, because the server that its player was on had stopped.
CREATE TABLE clock_pauses (
    match_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    began_time DOUBLE PRECISION NOT NULL,
    ended_time DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (match_id, seat, began_time)
) /* clustered */;

-- A report names its match and copies none of it, so erasing a player's chat erases it here too.
CREATE TABLE reports (
    number INTEGER PRIMARY KEY,
    reporter_id BIGINT,
    reported_id BIGINT NOT NULL,
    match_id TEXT,
    reason TEXT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION
);
CREATE INDEX reports_by_reporter ON reports (reporter_id);
CREATE INDEX reports_by_reported ON reports (reported_id);
CREATE INDEX reports_by_match ON reports (match_id);
CREATE INDEX reports_by_closing ON reports (closed_at);

-- The last number given out, so that none is used again when its row has gone.
CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value INTEGER NOT NULL
);

CREATE TABLE recovery_codes (
    player_id BIGINT PRIMARY KEY,
    code_hash TEXT NOT NULL UNIQUE,
    expires_at DOUBLE PRECISION NOT NULL
);

CREATE INDEX players_silenced ON players (name) WHERE silenced = 1;

-- A ban used to leave the account's seeks standing.
DELETE FROM seeks WHERE CAST(player_id AS TEXT) IN (SELECT subject FROM bans WHERE kind = 'account');

-- The mover's measured lag, which their clock is not charged for. Earlier moves had none.
ALTER TABLE actions ADD COLUMN lag_seconds DOUBLE PRECISION NOT NULL DEFAULT 0;
