-- A player's named set-ups, in the notation, as seat 0 would place them.
CREATE TABLE setups (
    player_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    setup TEXT NOT NULL,
    PRIMARY KEY (player_id, game, name_key)
) /* clustered */;
