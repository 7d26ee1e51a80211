-- How many connections on each server are watching a match. There is no row for none, and a server
-- that has the database to itself keeps its counts in memory.
CREATE TABLE spectators (
    match_id TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    connections INTEGER NOT NULL,
    PRIMARY KEY (match_id, server_id)
) /* clustered */;
