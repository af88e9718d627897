package settings

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"

	"snake.example/snake/protocol"
)

// Bests are a player's records in games that no server ranks, by a name for the game.
type Bests map[string]protocol.Best

// Beats reports whether a result is better than a record: higher, or as high and quicker.
func Beats(result, record protocol.Best) bool {
	return result.Score > record.Score || result.Score == record.Score && result.Millis > 0 && result.Millis < record.Millis
}

// Load adds the records in the file at path, which need not exist.
func (b Bests) Load(path string) error {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var stored Bests
	if err == nil {
		err = json.Unmarshal(file, &stored)
	}
	maps.DeleteFunc(stored, func(game string, best protocol.Best) bool { return !Beats(best, b[game]) })
	maps.Copy(b, stored)
	return err
}

// Store writes the records, with those that another client has set meanwhile.
// A file that can't be read is left alone.
func (b Bests) Store(path string) error {
	if err := b.Load(path); err != nil {
		return err
	}
	file, err := json.MarshalIndent(b, "", "  ")
	if err != nil {
		return err
	}
	return replace(path, append(file, '\n'))
}
