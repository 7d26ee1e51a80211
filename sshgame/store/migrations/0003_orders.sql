-- The squares that a seat has queued in Battleship, first to last: "B7 C8".
ALTER TABLE seats ADD COLUMN orders TEXT NOT NULL DEFAULT '';
