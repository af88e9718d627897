package replay

import (
	"iter"
	"slices"

	"snake.example/snake/protocol"
)

// keyInterval is how often a decoded frame is kept, and so the most steps that
// a seek applies.
const keyInterval = 256

// A Replay is a recording that has been read. Its frames are numbered by
// position, from 0; a position is not a tick, since ticks can repeat. It is
// safe for concurrent use.
type Replay struct {
	contents
	offsets []int32           // of each position's record
	keys    []*protocol.Frame // at every keyInterval-th position
	crashes []Crash
}

// A Crash is the death of a snake.
type Crash struct {
	// Position is the first frame that shows the snake dead, with the cause.
	Position int
	// Snake is its id.
	Snake int
}

// Len returns the number of frames, which is at least 1.
func (r *Replay) Len() int { return len(r.offsets) }

// CutOff reports whether the file ended early or was damaged. The replay then
// holds the frames up to that point.
func (r *Replay) CutOff() bool { return r.cutOff }

// Crashes returns every crash, in order.
func (r *Replay) Crashes() []Crash { return slices.Clone(r.crashes) }

// Frame returns the frame at a position, or the nearest one if it is out of
// range. The frame is the caller's to keep.
func (r *Replay) Frame(position int) *protocol.Frame {
	position = min(max(position, 0), r.Len()-1)
	start := position
	for start%keyInterval != 0 && !r.record(start).whole {
		start--
	}
	var frame *protocol.Frame
	if start%keyInterval == 0 {
		frame = r.keys[start/keyInterval].Clone()
		start++
	}
	for ; start <= position; start++ {
		frame = r.advance(frame, start)
	}
	return frame
}

// All yields each position and its frame, in order. A frame is valid only until
// the next is yielded, and must not be changed; clone it to keep it.
func (r *Replay) All() iter.Seq2[int, *protocol.Frame] {
	return func(yield func(int, *protocol.Frame) bool) {
		var frame *protocol.Frame
		for position := range r.Len() {
			if frame = r.advance(frame, position); !yield(position, frame) {
				return
			}
		}
	}
}

// Read has played every record once, so neither record nor advance can fail.
func (r *Replay) record(position int) record {
	rec, _ := recordAt(r.records, int(r.offsets[position]))
	return rec
}

func (r *Replay) advance(before *protocol.Frame, position int) *protocol.Frame {
	frame, _ := r.record(position).play(before, r.extensions[position])
	return frame
}
