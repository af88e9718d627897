package rival_test

import (
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/server/internal/rival"
)

// A player steers one snake.
type player func(g *engine.Game, id int) engine.Dir

func ofLevel(level int, seed uint64) player {
	r, scratch := rival.New(level, seed), new(rival.Scratch)
	return func(g *engine.Game, id int) engine.Dir { return r.Move(g, id, scratch) }
}

func ofBot(level bot.Level) player { return bot.New(level).Move }

func rulesOf(t testing.TB, mode string) engine.Settings {
	t.Helper()
	m, ok := engine.ModeNamed(mode)
	if !ok {
		t.Fatalf("no mode %q", mode)
	}
	return m.Settings
}

// A round gives player i the snake with id i+1.
type round struct {
	*engine.Game
	players []player
	moves   []engine.Dir
	lasted  []int // the last tick on which each snake moved
}

func newRound(t testing.TB, rules engine.Settings, seed uint64, players ...player) *round {
	t.Helper()
	ids := make([]int, len(players))
	for i := range ids {
		ids[i] = i + 1
	}
	g, err := engine.New(rules, seed, ids)
	if err != nil {
		t.Fatal(err)
	}
	return &round{g, players, make([]engine.Dir, len(ids)), make([]int, len(ids))}
}

func (r *round) step() {
	for i, move := range r.players {
		if r.Snake(i + 1).Alive() {
			r.moves[i], r.lasted[i] = move(r.Game, i+1), r.Tick()
		}
	}
	for i, d := range r.moves {
		r.Steer(i+1, d)
	}
	r.Step()
}

// playUntil plays to that tick, or to the end if that comes first.
func (r *round) playUntil(tick int) *round {
	for !r.Over() && r.Tick() < tick {
		r.step()
	}
	return r
}

func (r *round) finish() *round { return r.playUntil(5000) }

// merit is higher for the player who did better.
func (r *round) merit(i int) int {
	s := r.Snake(i + 1)
	switch {
	case !r.Settings().LastAlive:
		return s.Score()
	case s.Alive():
		return r.Tick()
	}
	return r.lasted[i]
}
