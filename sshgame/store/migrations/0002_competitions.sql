-- Arenas and leagues.
CREATE TABLE competitions (
    code TEXT PRIMARY KEY,
    format TEXT NOT NULL,
    name TEXT NOT NULL,
    organiser_id BIGINT,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    clock TEXT NOT NULL,
    rated INTEGER NOT NULL,
    bots INTEGER NOT NULL,
    public INTEGER NOT NULL,
    minutes DOUBLE PRECISION,
    created_at DOUBLE PRECISION NOT NULL,
    starts_at DOUBLE PRECISION,
    occurrence TEXT UNIQUE,
    state TEXT NOT NULL,
    reminded INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    end_time DOUBLE PRECISION,
    ended_at DOUBLE PRECISION,
    cancelled INTEGER NOT NULL
);
CREATE INDEX competitions_by_ending ON competitions (ended_at);
CREATE INDEX competitions_by_organiser ON competitions (organiser_id);

-- An erased player's row stays with no player_id, since others' points rest on it.
CREATE TABLE entrants (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    player_id BIGINT,
    bot INTEGER NOT NULL,
    status TEXT NOT NULL,
    session_id BIGINT,
    entered_at DOUBLE PRECISION NOT NULL,
    free_time DOUBLE PRECISION NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    recent TEXT NOT NULL,
    performance_sum DOUBLE PRECISION NOT NULL,
    first_moves INTEGER NOT NULL,
    last_opponent INTEGER,
    PRIMARY KEY (code, number)
) /* clustered */;
CREATE UNIQUE INDEX entrants_by_player ON entrants (player_id, code);

-- A league has all its rows from its start. One with a result and no match was forfeited.
CREATE TABLE pairings (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    first_entrant INTEGER NOT NULL,
    second_entrant INTEGER NOT NULL,
    match_id TEXT UNIQUE,
    result TEXT,
    PRIMARY KEY (code, number)
) /* clustered */;
CREATE INDEX pairings_undecided ON pairings (code, number) WHERE result IS NULL;

-- It copies what a profile shows, so that it outlasts its competition's rows.
CREATE TABLE trophies (
    player_id BIGINT NOT NULL,
    code TEXT NOT NULL,
    organiser_id BIGINT,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    game TEXT NOT NULL,
    place INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    won_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, code)
) /* clustered */;
CREATE INDEX trophies_by_organiser ON trophies (organiser_id);
