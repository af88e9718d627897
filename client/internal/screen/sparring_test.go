package screen

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/client/bots"
	"snake.example/snake/client/internal/sparring"
	"snake.example/snake/protocol"
)

type posedBout struct {
	*seat
	moves []sparring.Move
}

func (b posedBout) Moves() []sparring.Move { return b.moves }
func (posedBout) Moved() <-chan struct{}   { return nil }

// inGym poses tick 2 against a bot that has written the notes on each tick.
func inGym(phase protocol.Phase, notes string) step {
	return func(d *desk) {
		var b posedBout
		var f *protocol.Frame
		for tick := range 3 {
			f = game("race", 30, 20, "ada", "first")
			f.Tick, f.Snakes[1].Bot, f.Snakes[1].Program = tick, true, true
			b.moves = append(b.moves, sparring.Move{Frame: f, Move: bots.Move{Tick: tick, Answer: protocol.Left, Notes: fmt.Sprintf("%d: %s", tick, notes)}})
		}
		f = inPhase(f.Clone(), phase)
		d.seat = &seat{view: client.View{Frame: f}, recent: []*protocol.Frame{f}}
		b.seat = d.seat
		g := &gym{app: d.App, begin: func(context.Context) (bout, error) { return b, nil }}
		d.open(g)
		g.nextRound()
		d.look()
	}
}

func gymUses() []use {
	playing, paused := inGym(protocol.PhasePlaying, "hm"), inGym(protocol.PhasePaused, "hm")
	wordy := inGym(protocol.PhasePaused, strings.Repeat("line\n", 25)+"the last")
	return []use{
		{"gym/pause", playing, "space", "Space pause", sends(&protocol.Pause{})},
		{"gym/step", paused, ".", keysOnly, sends(&protocol.Step{})},
		{"gym/step", playing, ",", keysOnly, sends(&protocol.Pause{Paused: new(true)}).and(shows("What the bot saw")).and(hides("2: hm"))},
		{"gym/step", paused.and(", , ."), ".", keysOnly, hides("What the bot saw").and(shows("2: hm"))},
		{"gym/steer", playing, "up", keysOnly, steers(protocol.Up)},
		{"gym/steer", paused, "a", keysOnly, sends(&protocol.Step{Dir: protocol.Left})},
		{"gym/scroll", wordy, "pgdn", keysOnly, shows("the last")},
		{"gym/again", playing, "enter", "Enter restart", func(d *desk) bool { return d.seat.closed.Load() }},
		{"gym/leave", playing, "esc", "Esc leave", hides("Against your bot")},
	}
}

func TestABotsMovesAreInViewAtEverySizeAndInEveryLanguage(t *testing.T) {
	for language, heading := range map[string]string{"en": "Tick 2  left", "zh": "第 2 步  left"} {
		for _, size := range [][2]int{{50, 15}, {80, 24}, {200, 60}} {
			atDesk(t, size[0], size[1], language, rich, func(d *desk) {
				inGym(protocol.PhasePaused, "\t想 <b>\n"+strings.Repeat("x", 8000))(d)
				d.sees(heading, "2:     想 <b>")
			})
		}
	}
}
