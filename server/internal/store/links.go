package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// These refuse a link, as ErrNotFound does for a code that is unknown.
var (
	ErrCodeUsed      = errors.New("the code has been used")
	ErrCodeExpired   = errors.New("the code has expired")
	ErrUnlisted      = errors.New("one of the two is banned from this server")
	ErrSamePerson    = errors.New("the code is the person's own")
	ErrTooManyTokens = fmt.Errorf("a person may link %d devices", MaxTokens)
)

// codeMemory is how long a code is remembered after it has expired.
const codeMemory = time.Hour

// A LinkCode lets whoever knows it become its player.
type LinkCode struct {
	// Hash is that of the code, and Name the one that the new device is to take.
	Hash, Player, Name string
	Life               time.Duration
}

// PutLinkCode stores a code, and ends its person's earlier ones.
func (s *Store) PutLinkCode(ctx context.Context, c LinkCode) error {
	now := s.now()
	return s.transact(ctx, logged, func(q session) error {
		if err := q.resolve(&c.Player); err != nil {
			return err
		}
		if _, err := q.exec(`DELETE FROM link_codes WHERE expires < $1`, now.Add(-codeMemory)); err != nil {
			return err
		}
		// A whole life early, so that it has ended by every node's clock.
		if _, err := q.exec(`UPDATE link_codes SET expires = $2 WHERE player = $1 AND expires > $2`, c.Player, now.Add(-c.Life)); err != nil {
			return err
		}
		_, err := q.exec(`INSERT INTO link_codes (hash, player, name, expires, used) VALUES ($1, $2, $3, $4, FALSE)`,
			c.Hash, c.Player, c.Name, now.Add(c.Life))
		return err
	})
}

// A Link is the person whom a code has made of two.
type Link struct {
	Name  string
	Games int
}

// Link uses up a code, and makes its person and the player's one. A refusal
// changes nothing.
func (s *Store) Link(ctx context.Context, codeHash, player string) (l Link, err error) {
	// Wrong guesses must not hold up the writers.
	if _, _, err := s.read(ctx).checkLink(codeHash, player); err != nil {
		return l, err
	}
	err = s.transact(ctx, synced, func(q session) error {
		if err := q.lockPeople(); err != nil {
			return err
		}
		code, from, err := q.checkLink(codeHash, player)
		if err != nil {
			return err
		}
		if _, err := q.exec(`UPDATE link_codes SET used = TRUE WHERE hash = $1`, codeHash); err != nil {
			return err
		}
		if err := q.merge(from, code.Player); err != nil {
			return err
		}
		l.Name = code.Name
		return q.row(`SELECT coalesce(max(number), 0) FROM games WHERE player = $1 AND player <> ''`, code.Player).Scan(&l.Games)
	})
	return l, err
}

// checkLink returns a code that may be used, and the player who would become its alias.
func (q session) checkLink(codeHash, player string) (c LinkCode, from string, err error) {
	var expires time.Time
	var used bool
	var playedAs string
	err = q.row(`SELECT player, name, expires, used, `+latestName(`link_codes.player`)+` FROM link_codes WHERE hash = $1`, codeHash).
		Scan(&c.Player, &c.Name, millis{&expires}, &used, &playedAs)
	switch c.Name = cmp.Or(c.Name, playedAs); {
	case err != nil:
		return c, "", err
	case used:
		return c, "", ErrCodeUsed
	case !q.store.now().Before(expires):
		return c, "", ErrCodeExpired
	}
	joining, err := q.person(player)
	if err != nil {
		return c, "", err
	}
	var theirs, all, unlisted int
	err = q.row(`SELECT (SELECT count(*) FROM aliases WHERE player = $1), (SELECT count(*) FROM aliases),
		(SELECT count(*) FROM unlisted WHERE person IN ($1, $2))`, c.Player, joining.Player).Scan(&theirs, &all, &unlisted)
	switch {
	case err != nil:
	case unlisted > 0:
		err = ErrUnlisted
	case joining.Player == c.Player:
		err = ErrSamePerson
	case 1+theirs+1+len(joining.Aliases) > MaxTokens:
		err = ErrTooManyTokens
	case all >= MaxAliases:
		err = ErrFull
	}
	return c, joining.Player, err
}
