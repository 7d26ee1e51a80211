-- A rematch's score before it began, by its own seats. Other matches have no row.
CREATE TABLE series (
    match_id TEXT PRIMARY KEY,
    wins_0 INTEGER NOT NULL,
    wins_1 INTEGER NOT NULL,
    draws INTEGER NOT NULL
);
