-- A sanction has a row for the account, by its id, and one for each key or login, by its fingerprint.
-- The rows of keys outlast the account. players.silenced is 1 while the account has a row here.
CREATE TABLE mutes (
    subject TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    expires_at DOUBLE PRECISION
);
INSERT INTO mutes (subject, label) SELECT CAST(id AS TEXT), '' FROM players WHERE silenced = 1;
INSERT INTO mutes (subject, label)
SELECT fingerprint, CASE WHEN substr(algorithm, 1, 6) = 'login:' THEN algorithm ELSE fingerprint END
FROM player_keys JOIN players ON id = player_id WHERE silenced = 1;

-- The names that the operator gave, and that their players may not change.
CREATE TABLE given_names (
    subject TEXT PRIMARY KEY,
    name TEXT NOT NULL
);

-- For a banned login, how it is written.
ALTER TABLE bans ADD COLUMN login TEXT;
UPDATE bans SET login =
    (SELECT algorithm FROM player_keys WHERE fingerprint = subject AND substr(algorithm, 1, 6) = 'login:');

-- `evidence` is JSON, and is set if the player deletes their account while the report is open.
ALTER TABLE reports ADD COLUMN name_then TEXT NOT NULL DEFAULT '';
ALTER TABLE reports ADD COLUMN origin INTEGER;
ALTER TABLE reports ADD COLUMN evidence TEXT;
UPDATE reports SET name_then = COALESCE((SELECT name FROM players WHERE id = reported_id), '');
