package store

import (
	"errors"
	"maps"
	"slices"
)

// The rows of the table totals. The table holdings has each owner's part of them.
const (
	totalGames       = "games"
	totalReplayBytes = "replay_bytes"
	totalSaveBytes   = "save_bytes"
)

// rowBytes is counted for each save and replay on top of its data, for its
// other columns and index entries. It also bounds the number of tiny ones.
const rowBytes = 256

func (q session) total(name string) (int64, error) {
	return q.number(`SELECT amount FROM totals WHERE name = $1`, name)
}

// lockTotal reads a total, and keeps others from changing it or its holdings
// until the transaction ends.
func (q session) lockTotal(name string) (int64, error) {
	return q.number(`UPDATE totals SET amount = amount WHERE name = $1 RETURNING amount`, name)
}

func (q session) holding(name, owner string) (int64, error) {
	return q.number(`SELECT amount FROM holdings WHERE name = $1 AND owner = $2`, name, owner)
}

// largestHolding leaves out the owner "". It gives 0 if there is no other.
func (q session) largestHolding(name string) (owner string, amount int64, err error) {
	err = q.row(`SELECT owner, amount FROM holdings WHERE name = $1 AND owner <> '' ORDER BY amount DESC LIMIT 1`, name).
		Scan(&owner, &amount)
	if errors.Is(err, ErrNotFound) {
		return "", 0, nil
	}
	return owner, amount, err
}

// charges are what each owner has added to a total, or freed if negative.
type charges map[string]int64

func (c charges) sum() (sum int64) {
	for _, amount := range c {
		sum += amount
	}
	return sum
}

// charge adds to a total and its holdings. An owner who holds nothing is forgotten.
func (q session) charge(name string, c charges) error {
	maps.DeleteFunc(c, func(_ string, amount int64) bool { return amount == 0 })
	if len(c) == 0 {
		return nil
	}
	if _, err := q.exec(`UPDATE totals SET amount = amount + $2 WHERE name = $1`, name, c.sum()); err != nil {
		return err
	}
	for _, owner := range slices.Sorted(maps.Keys(c)) {
		held, err := q.number(`
			INSERT INTO holdings (name, owner, amount) VALUES ($1, $2, $3)
			ON CONFLICT (name, owner) DO UPDATE SET amount = holdings.amount + excluded.amount RETURNING amount`, name, owner, c[owner])
		if err == nil && held <= 0 {
			_, err = q.exec(`DELETE FROM holdings WHERE name = $1 AND owner = $2`, name, owner)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
