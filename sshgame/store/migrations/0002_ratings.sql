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
