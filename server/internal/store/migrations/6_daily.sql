-- No row is rewritten, and every new column has a default, so that a node of the
-- release before can go on writing until it is replaced.

-- A ranked run of a daily course is on its day's table, and on none of the lists
-- that the column beaten serves. Days count from 1 January 1970.
ALTER TABLE games ADD COLUMN day      BIGINT  NOT NULL DEFAULT 0;     -- of the course; 0 for any other game
ALTER TABLE games ADD COLUMN ticks    BIGINT  NOT NULL DEFAULT 0;     -- to a ranked finish, or 0
ALTER TABLE games ADD COLUMN path     BYTEA;                          -- the way to that finish
ALTER TABLE games ADD COLUMN day_best BOOLEAN NOT NULL DEFAULT FALSE; -- it is its person's row in the table
CREATE INDEX games_of_day ON games (day, ticks, id) WHERE day_best;
CREATE INDEX games_by_runner ON games ((CASE player WHEN '' THEN ' ' || name ELSE player END), day, ticks, id) WHERE ranked AND day <> 0;

-- How many rows of a day's table have each time, so that finding a place counts no people.
CREATE TABLE day_times (
    day    BIGINT NOT NULL,
    ticks  BIGINT NOT NULL,
    people BIGINT NOT NULL,
    PRIMARY KEY (day, ticks)
);

-- The days on which a player has finished the course: from first_day on, 1 for
-- each that they did and 0 for each that they did not. A row lasts as long as its
-- player has a game.
CREATE TABLE streaks (
    player    TEXT PRIMARY KEY,
    first_day BIGINT NOT NULL,
    days      TEXT   NOT NULL
);
