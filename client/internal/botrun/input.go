package botrun

import (
	"cmp"
	"fmt"
	"slices"

	"snake.example/snake/protocol"
)

// InputLine is a frame as the program of that snake reads it.
func InputLine(frame *protocol.Frame, you int) []byte {
	shown := *frame
	shown.TickMS, shown.MoveMS = cmp.Or(frame.MoveMS, frame.TickMS), 0
	// Programs are written to expect "bot" only on the server's own snakes. They
	// know each other by "program".
	shown.Snakes = slices.Clone(frame.Snakes)
	for i := range shown.Snakes {
		seat := &shown.Snakes[i].Seat
		seat.Bot = seat.Bot && !seat.Program
	}
	text := protocol.Encode(&shown)
	return fmt.Appendf(text[:len(text)-len("}")], `,"you":%d}`+"\n", you)
}

// AwaitsMove reports whether that snake's bot is asked about a frame, if it is the
// first of its tick.
func AwaitsMove(frame *protocol.Frame, you int) bool {
	me := frame.Snake(you)
	return me != nil && me.Alive && (frame.Phase == protocol.PhasePlaying || frame.Phase == protocol.PhaseWaiting)
}
