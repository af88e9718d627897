-- No row is rewritten, and every new column has a default, so that a node of
-- the release before can go on writing until it is replaced.
--
-- An owner is an opaque key for an address. '' is the server's own process, and
-- all that was stored before this version.

ALTER TABLE games ADD COLUMN attempt  TEXT   NOT NULL DEFAULT ''; -- '' is the game as first played
ALTER TABLE games ADD COLUMN place    BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN merit    BIGINT;                     -- NULL stands for the score
ALTER TABLE games ADD COLUMN unit     TEXT   NOT NULL DEFAULT ''; -- of the merit; '' is points
ALTER TABLE games ADD COLUMN unranked TEXT   NOT NULL DEFAULT ''; -- the reason
ALTER TABLE games ADD COLUMN owner    TEXT   NOT NULL DEFAULT '';
DROP INDEX games_by_round;
DROP INDEX games_by_mode;
DROP INDEX games_by_speed;
CREATE UNIQUE INDEX games_by_round ON games (round, attempt, seat);
CREATE INDEX games_by_mode ON games (mode, unit, (coalesce(merit, score)) DESC, id) WHERE ranked;
CREATE INDEX games_by_speed ON games (mode, speed, unit, (coalesce(merit, score)) DESC, id) WHERE ranked;
CREATE INDEX games_by_owner ON games (owner, id);

ALTER TABLE bests ADD COLUMN unit TEXT NOT NULL DEFAULT '';

ALTER TABLE saves ADD COLUMN round     TEXT    NOT NULL DEFAULT '';
ALTER TABLE saves ADD COLUMN tick      BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE saves ADD COLUMN played_at BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE saves ADD COLUMN rescued   BOOLEAN NOT NULL DEFAULT FALSE; -- nobody ever asked for it
ALTER TABLE saves ADD COLUMN owner     TEXT    NOT NULL DEFAULT '';

ALTER TABLE replays ADD COLUMN owner TEXT NOT NULL DEFAULT '';
CREATE INDEX replays_by_owner ON replays (owner, at, id);

ALTER TABLE rooms ADD COLUMN locked  BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN variant TEXT    NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN pending BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN owner   TEXT    NOT NULL DEFAULT '';

-- Each owner's part of each of the totals.
CREATE TABLE holdings (
    name   TEXT   NOT NULL,
    owner  TEXT   NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (name, owner)
);
CREATE INDEX holdings_by_amount ON holdings (name, amount);
INSERT INTO holdings SELECT name, '', amount FROM totals WHERE amount > 0;
