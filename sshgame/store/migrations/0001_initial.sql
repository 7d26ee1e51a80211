-- One schema serves SQLite and PostgreSQL. Columns named *_at hold Unix time. Columns named *_time
-- hold play time, which stands still while the service is down.

CREATE TABLE service (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    play_time DOUBLE PRECISION NOT NULL,
    beat_at DOUBLE PRECISION NOT NULL,
    next_beat_at DOUBLE PRECISION NOT NULL,
    host_key TEXT
);
INSERT INTO service VALUES (1, 0, 0, 0, NULL);

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    expiry_time DOUBLE PRECISION NOT NULL,
    site TEXT NOT NULL,
    draining INTEGER NOT NULL
);

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT UNIQUE,
    guest INTEGER NOT NULL,
    preferences TEXT NOT NULL,
    silenced INTEGER NOT NULL,
    code_hash TEXT UNIQUE,
    code_expires_at DOUBLE PRECISION,
    created_at DOUBLE PRECISION NOT NULL,
    seen_at DOUBLE PRECISION NOT NULL,
    address TEXT
);
CREATE INDEX players_with_address ON players (seen_at) WHERE address IS NOT NULL;

CREATE TABLE player_keys (
    fingerprint TEXT PRIMARY KEY,
    player_id BIGINT NOT NULL,
    algorithm TEXT NOT NULL,
    added_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX keys_by_player ON player_keys (player_id);

CREATE TABLE sessions (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    front TEXT NOT NULL,
    address TEXT NOT NULL,
    fingerprint TEXT,
    began_at DOUBLE PRECISION NOT NULL,
    farewell TEXT
);
CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE INDEX sessions_by_server ON sessions (server_id);

CREATE TABLE seeks (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    session_id BIGINT,
    lasting INTEGER NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    clock TEXT NOT NULL,
    code TEXT UNIQUE,
    target_id BIGINT,
    bot INTEGER NOT NULL,
    allow_bots INTEGER NOT NULL,
    rating DOUBLE PRECISION,
    deviation DOUBLE PRECISION,
    began_time DOUBLE PRECISION NOT NULL
);
CREATE INDEX seeks_by_terms ON seeks (kind, game, options, clock);
CREATE INDEX seeks_by_player ON seeks (player_id);
CREATE INDEX seeks_by_session ON seeks (session_id);
CREATE INDEX seeks_by_target ON seeks (target_id);

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    clock TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    origin TEXT NOT NULL,
    code TEXT,
    rated INTEGER NOT NULL,
    began_at DOUBLE PRECISION NOT NULL,
    began_time DOUBLE PRECISION NOT NULL,
    version INTEGER NOT NULL,
    to_move INTEGER NOT NULL,
    due_time DOUBLE PRECISION,
    ended_at DOUBLE PRECISION,
    winner INTEGER,
    reason TEXT,
    rematch_id TEXT
);
CREATE INDEX matches_due ON matches (due_time) WHERE due_time IS NOT NULL;
CREATE INDEX matches_unfinished ON matches (began_at) WHERE ended_at IS NULL;
CREATE INDEX matches_finished ON matches (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX matches_by_code ON matches (code) WHERE code IS NOT NULL;

CREATE TABLE seats (
    match_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    player_id BIGINT,
    computer TEXT,
    bot INTEGER NOT NULL,
    rating DOUBLE PRECISION,
    deviation DOUBLE PRECISION,
    rating_change DOUBLE PRECISION,
    session_id BIGINT,
    left_time DOUBLE PRECISION,
    muted INTEGER NOT NULL,
    wants_rematch INTEGER NOT NULL,
    notes TEXT NOT NULL,
    ended_at DOUBLE PRECISION,
    PRIMARY KEY (match_id, seat)
) /* clustered */;
CREATE INDEX seats_by_player ON seats (player_id, ended_at);
CREATE INDEX seats_by_session ON seats (session_id) WHERE session_id IS NOT NULL;

CREATE TABLE actions (
    match_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    seat INTEGER,
    text TEXT NOT NULL,
    play_time DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (match_id, seq)
) /* clustered */;

CREATE TABLE chat (
    match_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) /* clustered */;

CREATE TABLE ratings (
    player_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (player_id, game)
);
CREATE INDEX ratings_settled ON ratings (game, rating) WHERE deviation < 110;

CREATE TABLE rating_history (
    player_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, game, number)
) /* clustered */;

CREATE TABLE records (
    player_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    against_computer INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, against_computer)
) /* clustered */;

CREATE TABLE blocks (
    player_id BIGINT NOT NULL,
    blocked_id BIGINT NOT NULL,
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);

CREATE TABLE bans (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    expires_at DOUBLE PRECISION,
    PRIMARY KEY (kind, subject)
);

CREATE TABLE notices (
    number INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
