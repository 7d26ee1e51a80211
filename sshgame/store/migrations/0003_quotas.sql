-- A number that tells the seekers' addresses apart, for their shares.
ALTER TABLE seeks ADD COLUMN origin INTEGER;

-- These two start empty, so that nothing from before the upgrade is ever removed by them.
CREATE TABLE unplayed_matches (
    match_id TEXT PRIMARY KEY,
    expires_at DOUBLE PRECISION NOT NULL
);

CREATE TABLE unused_accounts (
    player_id BIGINT PRIMARY KEY,
    made_at DOUBLE PRECISION NOT NULL
);
