package protocol

// A Rise is how a round at the speed Rising quickens. The cells that a snake covers
// in a second grow evenly with the best score so far.
type Rise struct {
	// StartMS is the tick at no points, and FloorMS the tick from Points on.
	StartMS int `json:"start_ms"`
	FloorMS int `json:"floor_ms"`
	Points  int `json:"points"`
}

// Millis returns for how long the round has been played, without its pauses.
func (f *Frame) Millis() int { return f.PaceMillis + (f.Tick-f.PaceTick)*f.TickMS }
