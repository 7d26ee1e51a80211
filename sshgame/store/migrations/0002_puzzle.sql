-- A day is a date in UTC, written 2027-01-15. `content` is JSON, and holds the answer.
CREATE TABLE puzzles (
    day TEXT PRIMARY KEY,
    content TEXT NOT NULL
);

-- `hints` lists the numbers of those given. `seconds` is NULL until it is solved.
CREATE TABLE puzzle_attempts (
    player_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    opened_time DOUBLE PRECISION NOT NULL,
    wrong_answers INTEGER NOT NULL,
    hints TEXT NOT NULL,
    draft TEXT NOT NULL,
    pencil TEXT NOT NULL,
    bot INTEGER NOT NULL,
    seconds DOUBLE PRECISION,
    on_its_day INTEGER NOT NULL,
    PRIMARY KEY (player_id, day)
) /* clustered */;
CREATE INDEX puzzle_attempts_by_day ON puzzle_attempts (day, on_its_day, bot, seconds);

-- The latest run of days, which outlasts the attempts that made it.
CREATE TABLE puzzle_streaks (
    player_id BIGINT PRIMARY KEY,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    longest INTEGER NOT NULL
);
