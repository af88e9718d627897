package settings

import (
	"encoding/json"

	"snake.example/snake/protocol"
)

// Solo is how a player last set up a game of a mode. What is zero is the mode's own.
type Solo struct {
	// Snakes is the number that bots fill the room to.
	Snakes *int           `json:"snakes,omitempty"`
	Level  string         `json:"level,omitempty"`
	Speed  protocol.Speed `json:"speed,omitempty"`
	Map    string         `json:"map,omitempty"`
}

// LoadSolo returns the choices in the file at path, by mode. One that is missing
// or damaged has none: they are made again with a few keys.
func LoadSolo(path string) map[string]Solo {
	var chosen map[string]Solo
	if file, err := read(path); err != nil || json.Unmarshal(file, &chosen) != nil || chosen == nil {
		return map[string]Solo{}
	}
	return chosen
}

// StoreSolo notes one mode's choice, beside those that another client has made meanwhile.
func StoreSolo(path, mode string, solo Solo) error {
	chosen := LoadSolo(path)
	if chosen[mode] = solo; solo == (Solo{}) {
		delete(chosen, mode)
	}
	file, _ := json.MarshalIndent(chosen, "", "  ") // numbers and strings always marshal
	return replace(path, append(file, '\n'))
}
