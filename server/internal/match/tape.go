package match

import (
	"encoding/json"

	"snake.example/snake/protocol/replay"
)

// A Tape records the frames of a Feed. The zero Tape is empty, and a copy is not
// disturbed by what is added to the original.
type Tape struct {
	recorder                replay.Recorder
	firstTick, lastTick     int
	firstMillis, lastMillis int
	// follows is the number of the feed's frame that a step would lead on to.
	follows int
}

// Add records the feed's latest frame. Frames may be passed over, which costs a
// whole one in place of a step; it reports whether it did.
func (t *Tape) Add(feed *Feed) (whole bool) {
	if t.lastTick, t.lastMillis = feed.Frame().Tick, feed.Frame().Millis(); t.Len() == 0 {
		t.firstTick, t.firstMillis = t.lastTick, t.lastMillis
	}
	step := feed.Step(false)
	whole = t.follows != feed.shown || len(step) == 0 || !t.recorder.Extended(step, feed.Step(true)[len(step):])
	if whole {
		t.recorder.Frame(feed.Text())
	}
	t.follows = feed.shown + 1
	return whole
}

// Len returns the recording's size before compression.
func (t *Tape) Len() int { return t.recorder.Len() }

// Ticks returns how many ticks have been recorded.
func (t *Tape) Ticks() int { return t.lastTick - t.firstTick }

// Millis returns how long those ticks took, unless they were in lockstep.
func (t *Tape) Millis() int { return t.lastMillis - t.firstMillis }

// Recorder returns a copy of the recording, whose File is no work for a tick.
func (t *Tape) Recorder() *replay.Recorder { return new(t.recorder) }

type storedTape struct {
	FirstTick   int    `json:"first_tick"`
	LastTick    int    `json:"last_tick"`
	File        []byte `json:"file"`
	FirstMillis int    `json:"first_millis,omitempty"`
	LastMillis  int    `json:"last_millis,omitempty"`
}

// MarshalJSON compresses the recording.
func (t *Tape) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedTape{t.firstTick, t.lastTick, t.recorder.File(), t.firstMillis, t.lastMillis})
}

// UnmarshalJSON leaves the tape empty if the recording is damaged, since the
// game that it came with is worth more.
func (t *Tape) UnmarshalJSON(data []byte) error {
	var stored storedTape
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*t = Tape{}
	if recorder, err := replay.Resume(stored.File); err == nil {
		*t = Tape{recorder: *recorder, firstTick: stored.FirstTick, lastTick: stored.LastTick}
		t.firstMillis, t.lastMillis = stored.FirstMillis, stored.LastMillis
	}
	return nil
}
