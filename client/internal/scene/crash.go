package scene

import (
	"slices"

	"snake.example/snake/protocol"
)

const (
	// A crash stays marked and announced this long, in the game's own time.
	crashShownMS = 2000
	// MaxCrashes is how many of the latest crashes a scene can show.
	MaxCrashes = 16
)

// A Crash is a snake's death, in the first frame that was seen to show it.
type Crash struct {
	Frame *protocol.Frame
	Snake *protocol.Snake
}

// CrashesBetween lists the snakes that are dead in after and were not in before.
func CrashesBetween(before, after *protocol.Frame) []Crash {
	var crashes []Crash
	for i := range after.Snakes {
		s := &after.Snakes[i]
		if was := before.Snake(s.ID); s.Death.Cause != "" && was != nil && was.Death != s.Death {
			crashes = append(crashes, Crash{after, s})
		}
	}
	return crashes
}

func (crash Crash) freshIn(f *protocol.Frame) bool {
	return (f.Tick-crash.Frame.Tick)*f.TickMS < crashShownMS
}

// WithWrecks returns after with the snakes that have just died lying where they
// were in before, since a frame holds no dead bodies.
func WithWrecks(before, after *protocol.Frame) *protocol.Frame {
	wrecked := *after
	wrecked.Snakes = slices.Clone(after.Snakes)
	for i := range wrecked.Snakes {
		s := &wrecked.Snakes[i]
		if was := before.Snake(s.ID); !s.Alive && was != nil && was.Alive {
			s.Alive, s.Body, s.Entry = true, was.Body, nil
		}
	}
	return &wrecked
}
