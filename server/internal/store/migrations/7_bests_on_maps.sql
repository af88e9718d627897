-- The map of a game that was played on one. The layout is set if the game counts for
-- its player's best there, and tells apart the drawings that have had that name.
ALTER TABLE games ADD COLUMN map TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN layout TEXT NOT NULL DEFAULT '';

-- Like bests, these outlast the games in which they were made.
CREATE TABLE map_bests (
    player TEXT   NOT NULL,
    mode   TEXT   NOT NULL,
    speed  TEXT   NOT NULL,
    unit   TEXT   NOT NULL,
    map    TEXT   NOT NULL,
    layout TEXT   NOT NULL,
    score  BIGINT NOT NULL,
    millis BIGINT NOT NULL,
    at     BIGINT NOT NULL,
    PRIMARY KEY (player, mode, speed, unit, map, layout)
);

-- A replay's highest score and its length in time. Those stored earlier have neither.
ALTER TABLE replays ADD COLUMN score BIGINT NOT NULL DEFAULT 0;
ALTER TABLE replays ADD COLUMN millis BIGINT NOT NULL DEFAULT 0;
