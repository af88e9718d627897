-- Both databases run this text; for SQLite, BIGSERIAL is read as INTEGER.
-- Times are Unix milliseconds. A player is the hex SHA-256 of a token, and ''
-- is a guest.

CREATE TABLE games (
    id     BIGSERIAL PRIMARY KEY,
    round  TEXT    NOT NULL,
    seat   BIGINT  NOT NULL,
    player TEXT    NOT NULL,
    number BIGINT  NOT NULL, -- counts the player's games from 1; 0 for a guest
    name   TEXT    NOT NULL,
    mode   TEXT    NOT NULL,
    speed  TEXT    NOT NULL,
    score  BIGINT  NOT NULL,
    won    BOOLEAN NOT NULL,
    ranked BOOLEAN NOT NULL,
    replay TEXT    NOT NULL,
    at     BIGINT  NOT NULL
);
CREATE UNIQUE INDEX games_by_round ON games (round, seat);
CREATE UNIQUE INDEX games_by_player ON games (player, number) WHERE player <> '';
CREATE INDEX games_by_mode ON games (mode, score DESC, id) WHERE ranked;
CREATE INDEX games_by_speed ON games (mode, speed, score DESC, id) WHERE ranked;

-- A player's best scores outlast the games in which they were made.
CREATE TABLE bests (
    player TEXT   NOT NULL,
    mode   TEXT   NOT NULL,
    speed  TEXT   NOT NULL,
    score  BIGINT NOT NULL,
    PRIMARY KEY (player, mode, speed)
);

CREATE TABLE saves (
    player TEXT   NOT NULL,
    id     TEXT   NOT NULL,
    mode   TEXT   NOT NULL,
    speed  TEXT   NOT NULL,
    score  BIGINT NOT NULL,
    length BIGINT NOT NULL,
    at     BIGINT NOT NULL,
    data   BYTEA  NOT NULL,
    PRIMARY KEY (player, id)
);

CREATE TABLE replays (
    id      TEXT PRIMARY KEY,
    mode    TEXT    NOT NULL,
    private BOOLEAN NOT NULL,
    at      BIGINT  NOT NULL,
    ticks   BIGINT  NOT NULL,
    names   TEXT    NOT NULL, -- a JSON list
    data    BYTEA   NOT NULL
);
CREATE INDEX replays_by_age ON replays (at, id);
CREATE INDEX replays_public ON replays (at, id) WHERE NOT private;

-- Who may find a private replay in their list.
CREATE TABLE replay_players (
    replay TEXT   NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
    player TEXT   NOT NULL,
    at     BIGINT NOT NULL,
    PRIMARY KEY (replay, player)
);
CREATE INDEX replay_players_by_player ON replay_players (player, at, replay);

-- Running sums, so that checking a limit reads one row.
CREATE TABLE totals (
    name   TEXT PRIMARY KEY,
    amount BIGINT NOT NULL
);
INSERT INTO totals VALUES ('games', 0), ('replay_bytes', 0), ('save_bytes', 0);

-- A cluster's leases. A node's id is new each time its process starts.
CREATE TABLE nodes (
    id      TEXT PRIMARY KEY,
    address TEXT   NOT NULL,
    expires BIGINT NOT NULL -- by the database's clock
);

-- Live rooms. In a cluster, one without a node is there to be adopted.
CREATE TABLE rooms (
    name        TEXT PRIMARY KEY,
    node        TEXT REFERENCES nodes (id) ON DELETE SET NULL,
    epoch       BIGINT  NOT NULL DEFAULT 0,
    mode        TEXT    NOT NULL DEFAULT '',
    speed       TEXT    NOT NULL DEFAULT '',
    phase       TEXT    NOT NULL DEFAULT '',
    players     BIGINT  NOT NULL DEFAULT 0,
    max_players BIGINT  NOT NULL DEFAULT 0,
    private     BOOLEAN NOT NULL DEFAULT TRUE,
    open        BOOLEAN NOT NULL DEFAULT FALSE,
    checkpoint  BYTEA
);
CREATE INDEX rooms_by_node ON rooms (node);
CREATE INDEX rooms_open ON rooms (mode, speed) WHERE open;

CREATE TABLE set_aside (
    id         BIGSERIAL PRIMARY KEY,
    room       TEXT   NOT NULL,
    reason     TEXT   NOT NULL,
    at         BIGINT NOT NULL,
    checkpoint BYTEA  NOT NULL
);
