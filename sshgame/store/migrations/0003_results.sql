-- How a pairing's result came about. Older matches are taken as played.
ALTER TABLE pairings ADD COLUMN ending TEXT;
UPDATE pairings SET ending = CASE WHEN match_id IS NULL THEN 'forfeited' ELSE 'played' END
    WHERE result IS NOT NULL;

ALTER TABLE competitions ADD COLUMN origin INTEGER;
ALTER TABLE competitions ADD COLUMN organiser_removed INTEGER NOT NULL DEFAULT 0;

-- A rematch begins with the last lines of the match before it, and numbers its own on from them.
ALTER TABLE series ADD COLUMN rematch_of TEXT;
ALTER TABLE series ADD COLUMN first_line INTEGER NOT NULL DEFAULT 0;

ALTER TABLE trophies ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
UPDATE trophies SET private = 1 WHERE code IN (SELECT code FROM competitions WHERE public = 0);
