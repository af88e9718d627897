package store

import (
	"context"
	"errors"
	"slices"
)

// Past these a link is refused.
const (
	MaxTokens  = 1000      // of one person
	MaxAliases = 1_000_000 // of all people together
)

// A Person is one or more tokens that have been linked.
type Person struct {
	// Player is the token's hash under which all of the person's data is stored.
	Player string
	// Aliases are the hashes of the other tokens.
	Aliases []string
}

// Person returns the person whom a token's hash belongs to. Whatever reads a
// player's data takes their Player. Whatever a room writes may name an alias.
func (s *Store) Person(ctx context.Context, hash string) (Person, error) {
	return s.read(ctx).person(hash)
}

func (q session) person(hash string) (Person, error) {
	p := Person{Player: hash}
	aliases, err := list(q, func(alias *string) []any { return []any{alias, &p.Player} },
		`SELECT alias, player FROM aliases WHERE player = coalesce((SELECT player FROM aliases WHERE alias = $1), $1)`, hash)
	p.Aliases = aliases
	return p, err
}

// resolve replaces each alias by its player, and keeps other nodes from linking
// anyone until the transaction ends.
func (q session) resolve(players ...*string) error {
	if len(players) > 0 {
		if err := q.sharePeople(); err != nil {
			return err
		}
	}
	for _, player := range players {
		if *player == "" {
			continue
		}
		if err := q.row(`SELECT player FROM aliases WHERE alias = $1`, *player).Scan(player); err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return nil
}

// sharePeople keeps lockPeople waiting until the transaction ends.
func (q session) sharePeople() (err error) {
	if q.store.postgres {
		_, err = q.exec(`SELECT pg_advisory_xact_lock_shared(hashtext('snake people'), 0)`)
	}
	return err
}

// lockPeople waits for all that is being stored about anyone, and keeps more from
// being stored until the transaction ends.
func (q session) lockPeople() error {
	if q.store.postgres {
		if _, err := q.exec(`SELECT pg_advisory_xact_lock(hashtext('snake people'), 0)`); err != nil {
			return err
		}
	}
	if _, err := q.lockTotal(totalSaveBytes); err != nil {
		return err
	}
	_, err := q.lockTotal(totalGames)
	return err
}

// withoutAliases returns a copy of updates in which each alias is its player. A
// room knows people as they were when they joined.
func (q session) withoutAliases(updates []Update) ([]Update, error) {
	updates = slices.Clone(updates)
	var players []*string
	for i := range updates {
		switch u := &updates[i]; {
		case u.Result != nil:
			u.Result = new(*u.Result)
			u.Result.Entries = slices.Clone(u.Result.Entries)
			for e := range u.Result.Entries {
				players = append(players, &u.Result.Entries[e].Player)
			}
		case u.Replay != nil:
			u.Replay = new(*u.Replay)
			u.Replay.Players, u.Replay.Seats = slices.Clone(u.Replay.Players), slices.Clone(u.Replay.Seats)
			for s := range u.Replay.Seats {
				players = append(players, &u.Replay.Seats[s].Player)
			}
			if !u.Replay.Private {
				continue
			}
			for p := range u.Replay.Players {
				players = append(players, &u.Replay.Players[p])
			}
		case u.Rescue != nil:
			u.Rescue = new(*u.Rescue)
			players = append(players, &u.Rescue.Player)
		}
	}
	return updates, q.resolve(players...)
}
