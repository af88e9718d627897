package protocol

// The kinds of Food that are bonuses. Later versions may add more.
const (
	FoodGolden = "golden" // worth several points
	FoodShield = "shield" // makes the next crash free
	FoodGhost  = "ghost"  // lets a snake through snakes for a moment
)

// Bonuses is what a round's bonuses are worth.
type Bonuses struct {
	GoldenPoints int `json:"golden_points"`
	GhostSeconds int `json:"ghost_seconds"`
}

// Held is what a snake has of the bonuses. Of steps, only extended ones carry it.
type Held struct {
	// Shield says that the next crash is free or, of a snake that is not alive,
	// that the last one was.
	Shield bool `json:"shield,omitempty"`
	// GhostUntil is 0 unless the snake is a ghost, and then the last tick that is sure
	// to take it through snakes. It moves on while the ghost is tangled up with one.
	GhostUntil int `json:"ghost_until,omitempty"`
}

// appendHeld lists the snakes whose bonuses have changed.
func appendHeld(dst []byte, before, after []Snake) []byte {
	for i := range min(len(before), len(after)) {
		if held := after[i].Held; held != before[i].Held {
			shields := 0
			if held.Shield {
				shields = 1
			}
			dst = appendInts(dst, i, shields, held.GhostUntil)
		}
	}
	return dst
}

func (r *stepReader) held() Held { return Held{Shield: r.int() != 0, GhostUntil: r.int()} }
