package store

// The rows of the table totals.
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

// lockTotal reads a total, and keeps others from changing it until the
// transaction ends.
func (q session) lockTotal(name string) (int64, error) {
	return q.number(`UPDATE totals SET amount = amount WHERE name = $1 RETURNING amount`, name)
}

func (q session) addToTotal(name string, amount int64) error {
	if amount == 0 {
		return nil
	}
	_, err := q.exec(`UPDATE totals SET amount = amount + $2 WHERE name = $1`, name, amount)
	return err
}
