-- What the host has done, which is both the log and what the nodes obey. A person is
-- a player, or a space and a guest's name. The subject holds digests of the person's
-- identities or of the room's name, for as long as the order applies.
CREATE TABLE orders (
    number  BIGINT PRIMARY KEY,
    at      BIGINT NOT NULL,
    action  TEXT   NOT NULL,
    person  TEXT   NOT NULL,
    detail  TEXT   NOT NULL,
    subject TEXT   NOT NULL
);

-- People who are on no public list, because they are banned or being forgotten.
CREATE TABLE unlisted (
    person TEXT PRIMARY KEY
);

-- Whose snakes a replay names. One that was stored before this version has no rows.
CREATE TABLE replay_seats (
    replay TEXT   NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
    seat   BIGINT NOT NULL,
    player TEXT   NOT NULL,
    name   TEXT   NOT NULL,
    PRIMARY KEY (replay, seat)
);
CREATE INDEX replay_seats_by_player ON replay_seats (player, name);

CREATE INDEX games_by_guest ON games (name, at) WHERE player = '';
CREATE INDEX games_by_age ON games (at);
CREATE INDEX saves_by_age ON saves (at);
