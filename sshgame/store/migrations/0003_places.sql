-- Where a line was said: '' is the lobby, and the rest are 'competition_CODE' or 'match_ID'.
ALTER TABLE talk ADD COLUMN place TEXT NOT NULL DEFAULT '';
CREATE INDEX talk_by_place ON talk (place, number);
