-- Notices and news hold facts, as JSON, in place of sentences. An earlier sentence becomes one fact.
ALTER TABLE player_notices RENAME COLUMN text TO facts;
UPDATE player_notices
SET facts = '{"type":"sentence","text":"' || replace(replace(facts, '\', '\\'), '"', '\"') || '"}';

ALTER TABLE talk RENAME COLUMN ending TO facts;
UPDATE talk SET
    facts = '{"type":"'
        || CASE kind WHEN 'competition' THEN 'sentence with title' ELSE 'sentence' END
        || '","text":"' || replace(replace(text, '\', '\\'), '"', '\"')
        || '","ending":"' || replace(replace(facts, '\', '\\'), '"', '\"') || '"}',
    text = ''
WHERE kind <> 'chat';

-- These quote a competition's name, so they must say whose words it is.
UPDATE player_notices SET
    other_id = (SELECT organiser_id FROM competitions WHERE code = subject),
    facts = '{"type":"sentence with title"' || substr(facts, length('{"type":"sentence"') + 1)
WHERE kind = 'competition';
UPDATE talk SET other_id = (SELECT organiser_id FROM competitions WHERE 'competition:' || code = subject)
WHERE kind = 'competition';
