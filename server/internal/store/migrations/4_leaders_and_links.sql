-- Every new column has a default, so that a node of the release before can go on
-- writing until it is replaced.

-- A private room is stored under the name that it shows. Its link is the hash of
-- its whole name, and its club is the link of the first room in its table.
ALTER TABLE games ADD COLUMN room TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN link TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN club TEXT NOT NULL DEFAULT '';
CREATE INDEX games_by_link ON games (link) WHERE link <> '';

-- The shortest period whose leaders count the game: all time (1), the week (2) or
-- the day (3). 0 is none, and 4 is a game that an older node has just stored.
ALTER TABLE games ADD COLUMN tallied BIGINT NOT NULL DEFAULT 4;
UPDATE games SET tallied = CASE
    WHEN unranked IN ('bot', 'practice', 'imported') THEN 0
    WHEN at > $NOW - 86400000 THEN 3
    WHEN at > $NOW - 604800000 THEN 2
    ELSE 1 END;
CREATE INDEX games_to_retally ON games (tallied, at) WHERE tallied > 1;

-- The sums of the tallied games. A person is a player, or a space and a guest's
-- name. The room '' is the whole server.
CREATE TABLE leaders (
    person     TEXT   NOT NULL,
    room       TEXT   NOT NULL,
    club       TEXT   NOT NULL,
    all_wins   BIGINT NOT NULL,
    all_games  BIGINT NOT NULL,
    week_wins  BIGINT NOT NULL,
    week_games BIGINT NOT NULL,
    day_wins   BIGINT NOT NULL,
    day_games  BIGINT NOT NULL,
    PRIMARY KEY (person, room, club)
);
INSERT INTO leaders SELECT CASE player WHEN '' THEN ' ' || name ELSE player END, '', '',
    count(*) FILTER (WHERE won), count(*),
    count(*) FILTER (WHERE won AND tallied >= 2), count(*) FILTER (WHERE tallied >= 2),
    count(*) FILTER (WHERE won AND tallied = 3), count(*) FILTER (WHERE tallied = 3)
FROM games WHERE tallied > 0 GROUP BY 1;
CREATE INDEX leaders_of_all ON leaders (room, club, all_wins DESC, all_games, person) WHERE all_games > 0;
CREATE INDEX leaders_of_week ON leaders (room, club, week_wins DESC, week_games, person) WHERE week_games > 0;
CREATE INDEX leaders_of_day ON leaders (room, club, day_wins DESC, day_games, person) WHERE day_games > 0;

-- The hash of a token that has been linked to another player, who is never an
-- alias too. Nothing else is stored under an alias.
CREATE TABLE aliases (
    alias  TEXT PRIMARY KEY,
    player TEXT NOT NULL
);
CREATE INDEX aliases_by_player ON aliases (player);

-- A row outlasts its code for a while, so that a refusal can say why.
CREATE TABLE link_codes (
    hash    TEXT PRIMARY KEY,
    player  TEXT    NOT NULL,
    name    TEXT    NOT NULL,
    expires BIGINT  NOT NULL,
    used    BOOLEAN NOT NULL
);
CREATE INDEX link_codes_by_player ON link_codes (player);
CREATE INDEX link_codes_by_age ON link_codes (expires);
