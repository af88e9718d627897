package settings

import "encoding/json"

// Rivals are the bots that a player last chose for a mode. What is zero is the mode's own.
type Rivals struct {
	// Snakes is the number that bots fill the room to.
	Snakes *int   `json:"snakes,omitempty"`
	Level  string `json:"level,omitempty"`
}

// LoadRivals returns the choices in the file at path, by mode. One that is missing
// or damaged has none: they are made again with a few keys.
func LoadRivals(path string) map[string]Rivals {
	var chosen map[string]Rivals
	if file, err := read(path); err != nil || json.Unmarshal(file, &chosen) != nil || chosen == nil {
		return map[string]Rivals{}
	}
	return chosen
}

// StoreRivals notes one mode's choice, beside those that another client has made meanwhile.
func StoreRivals(path, mode string, rivals Rivals) error {
	chosen := LoadRivals(path)
	if chosen[mode] = rivals; rivals == (Rivals{}) {
		delete(chosen, mode)
	}
	file, _ := json.MarshalIndent(chosen, "", "  ") // numbers and strings always marshal
	return replace(path, append(file, '\n'))
}
