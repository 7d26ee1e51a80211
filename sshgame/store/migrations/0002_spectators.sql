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
