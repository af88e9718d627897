package match

import "snake.example/snake/protocol"

// A Feed is a run of frames, and holds the latest in each form that its readers
// take. Steps are derived by comparing frames, so the two can't disagree. The
// zero Feed has shown nothing yet.
type Feed struct {
	frames [2]protocol.Frame // the latest, and the memory for the next
	shown  int               // counts frames, and so picks the latest

	step  []byte // with its extension
	plain int    // how much of step is the plain one
	text  []byte // made on first use
}

// Frame returns the latest frame, to be read only, and until the next Show.
func (f *Feed) Frame() *protocol.Frame { return &f.frames[f.shown%2] }

// Draft returns the memory to draw the next frame in.
func (f *Feed) Draft() *protocol.Frame { return &f.frames[(f.shown+1)%2] }

// Show makes the draft the latest frame, and reports false if it is no different.
func (f *Feed) Show() bool {
	before, after := f.Frame(), f.Draft()
	if after.Equal(before) {
		return false
	}
	var fits bool
	f.step, fits = protocol.AppendStep(f.step[:0], before, after)
	if f.plain = len(f.step); fits {
		f.step = protocol.AppendExtension(f.step, before, after)
	}
	f.shown, f.text = f.shown+1, nil
	return true
}

// Text returns the latest frame as JSON.
func (f *Feed) Text() []byte {
	if f.text == nil {
		f.text = protocol.Encode(f.Frame())
	}
	return f.text
}

// Step returns what leads to the latest frame from the one before, or nothing if
// no step can.
func (f *Feed) Step(extended bool) []byte {
	if extended {
		return f.step
	}
	return f.step[:f.plain]
}
