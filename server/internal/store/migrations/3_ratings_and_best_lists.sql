-- Every new column has a default, so that a node of the release before can go on
-- writing until it is replaced.

-- A row lasts as long as its player has a game.
CREATE TABLE ratings (
    player TEXT PRIMARY KEY,
    mu     DOUBLE PRECISION NOT NULL,
    sigma  DOUBLE PRECISION NOT NULL,
    rounds BIGINT           NOT NULL
);

ALTER TABLE games ADD COLUMN millis        BIGINT NOT NULL DEFAULT 0; -- to a win by points, or 0
ALTER TABLE games ADD COLUMN rating        BIGINT NOT NULL DEFAULT 0; -- as shown after the game
ALTER TABLE games ADD COLUMN rating_change BIGINT NOT NULL DEFAULT 0;
ALTER TABLE bests ADD COLUMN millis        BIGINT NOT NULL DEFAULT 0;

-- A ranked game is its person's best in the mode (0), their best only at its
-- speed (1), or neither (2). A person is a player, or a guest's name.
ALTER TABLE games ADD COLUMN beaten BIGINT NOT NULL DEFAULT 0;
DROP INDEX games_by_mode;
DROP INDEX games_by_speed;
UPDATE games SET beaten = judged.beaten FROM (
    SELECT id, CASE
        WHEN row_number() OVER (PARTITION BY person, mode ORDER BY unit DESC, worth DESC, id) = 1 THEN 0
        WHEN row_number() OVER (PARTITION BY person, mode, speed ORDER BY unit DESC, worth DESC, id) = 1 THEN 1
        ELSE 2 END AS beaten
    FROM (SELECT id, mode, speed, unit, coalesce(merit, score) AS worth, CASE player WHEN '' THEN ' ' || name ELSE player END AS person
          FROM games WHERE ranked) AS listed
) AS judged WHERE games.id = judged.id AND judged.beaten > 0;

-- The long expression is the merit and then the quicker time, as one number.
CREATE INDEX games_by_mode ON games (mode, unit,
    (coalesce(merit, score) * 4294967296 - coalesce(nullif(millis, 0), 4294967295)) DESC, id) WHERE ranked AND beaten = 0;
CREATE INDEX games_by_speed ON games (mode, speed, unit,
    (coalesce(merit, score) * 4294967296 - coalesce(nullif(millis, 0), 4294967295)) DESC, id) WHERE ranked AND beaten < 2;
CREATE INDEX games_by_person ON games ((CASE player WHEN '' THEN ' ' || name ELSE player END), mode, beaten, speed, unit DESC,
    (coalesce(merit, score) * 4294967296 - coalesce(nullif(millis, 0), 4294967295)) DESC, id) WHERE ranked;

ALTER TABLE rooms ADD COLUMN level BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN idle  BOOLEAN NOT NULL DEFAULT FALSE;

-- Random keys that every node shares.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
