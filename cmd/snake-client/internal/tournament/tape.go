package tournament

import (
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

const replayExtension = ".replay"

// A tape records a game at its mode's own pace. The server's recording won't
// do: it has the room's slow tick and pauses, and a long game comes in pieces.
type tape struct {
	replay.Recorder
	tickMS int
	last   *protocol.Frame
}

func (t *tape) add(frame *protocol.Frame) {
	if t.Len() > replay.MaxBytes/2 {
		return // the rest would make the file too big to open
	}
	shown := *frame
	shown.TickMS, shown.Replay = t.tickMS, ""
	var step []byte
	fits := false
	if t.last != nil {
		step, fits = protocol.AppendStep(nil, t.last, &shown)
	}
	if fits {
		t.Step(step)
	} else {
		t.Frame(protocol.Encode(&shown))
	}
	t.last = &shown
}
