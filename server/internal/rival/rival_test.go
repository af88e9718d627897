package rival_test

import (
	"bytes"
	"encoding/json"
	"math"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/server/internal/rival"
)

func TestAStoredRivalGoesOnExactly(t *testing.T) {
	for _, mode := range engine.Modes() {
		for level := 1; level <= rival.Levels; level += 3 {
			stored := rival.New(level, 7)
			throughJSON := func(g *engine.Game, id int) engine.Dir {
				data, err := json.Marshal(stored)
				stored = rival.Rival{}
				if err != nil || json.Unmarshal(data, &stored) != nil {
					t.Fatalf("%s does not come back: %v", data, err)
				}
				return stored.Move(g, id, new(rival.Scratch))
			}
			kept := newRound(t, mode.Settings, 1, ofLevel(level, 7), ofLevel(9, 8)).playUntil(200)
			restored := newRound(t, mode.Settings, 1, throughJSON, ofLevel(9, 8)).playUntil(200)
			if !bytes.Equal(kept.Snapshot(), restored.Snapshot()) {
				t.Errorf("level %d plays %s differently once it is stored", level, mode.Name)
			}
		}
	}
}

func TestADamagedRivalStillSteers(t *testing.T) {
	far := engine.Point{X: math.MaxInt, Y: -9}
	for _, mode := range []string{"race", "arena"} {
		for _, r := range []rival.Rival{
			{},
			{Level: 99, Chasing: true, Target: far, Aim: far},
			{Level: 3, Chasing: true, Target: far, Stale: math.MinInt},
			{Level: -1, Key: 200, KeyDelay: 1, Thinking: -5, Distracted: -5},
		} {
			var scratch rival.Scratch
			newRound(t, rulesOf(t, mode), 1, func(g *engine.Game, id int) engine.Dir {
				d := r.Move(g, id, &scratch)
				if d > engine.Left {
					t.Fatalf("%+v heads %d", r, d)
				}
				return d
			}).playUntil(50)
		}
	}
}

func TestRivalsFindFoodInEveryModeAndOnEveryMap(t *testing.T) {
	boards := map[string]engine.Settings{}
	for _, mode := range engine.Modes() {
		if !mode.Settings.AlwaysGrow {
			boards[mode.Name] = mode.Settings
		}
	}
	for _, m := range engine.Maps() {
		boards["race on "+m.Name] = rulesOf(t, "race").WithMap(m)
	}
	for name, rules := range boards {
		for level, least := range map[int]int{1: 1, 6: 20, rival.Levels: 60} {
			meals := 0
			for seed := range uint64(10) {
				r := newRound(t, rules, seed, ofLevel(level, seed))
				for !r.Over() && r.Tick() < 300 {
					before := r.Snake(1).Score()
					if r.step(); r.Snake(1).Score() > before {
						meals++
					}
				}
			}
			if meals < least {
				t.Errorf("in %s, level %d eats %d times in ten games, not %d", name, level, meals, least)
			}
		}
	}
}

// row returns a snake that lies along y and heads right.
func row(id, headX, y, length int) engine.Placed {
	snake := engine.Placed{ID: id, Heading: engine.Right}
	for i := range length {
		snake.Body = append(snake.Body, engine.Point{X: headX - i, Y: y})
	}
	return snake
}

func TestOnlyAnExpertSeesASuddenCutAcross(t *testing.T) {
	// The other snake ran alongside, three rows up, and has just turned down.
	other := row(2, 11, 7, 5)
	other.Heading = engine.Down
	other.Body = append([]engine.Point{{X: 11, Y: 10}, {X: 11, Y: 9}, {X: 11, Y: 8}}, other.Body...)
	g, err := engine.Arrange(rulesOf(t, "race"), 1, engine.Position{Snakes: []engine.Placed{row(1, 10, 10, 3), other}})
	if err != nil {
		t.Fatal(err)
	}
	for level, want := range map[int]int{4: 100, rival.Levels: 0} {
		crashes := 0
		for seed := range uint64(100) {
			if ofLevel(level, seed)(g, 1) == engine.Right {
				crashes++
			}
		}
		if crashes != want {
			t.Errorf("level %d runs into it %d times in 100, not %d", level, crashes, want)
		}
	}
}

func TestARivalPlaysTheSameWhoeverLeads(t *testing.T) {
	play := func(mine, theirs int) (path [60]engine.Point) {
		me, other := row(1, 5, 5, 3), row(2, 5, 15, 3)
		me.Score, other.Score = mine, theirs
		r := newRound(t, rulesOf(t, "race"), 1, ofLevel(9, 1), ofLevel(9, 2))
		var err error
		if r.Game, err = engine.Arrange(r.Settings(), 1, engine.Position{Snakes: []engine.Placed{me, other}}); err != nil {
			t.Fatal(err)
		}
		for i := range path {
			if r.step(); r.Snake(1).Alive() {
				path[i] = r.Snake(1).At(0)
			}
		}
		return path
	}
	if ahead, behind := play(12, 0), play(0, 12); ahead != behind {
		t.Errorf("ahead it goes %v, and behind %v", ahead, behind)
	}
}

func TestAMoveAllocatesNothing(t *testing.T) {
	for _, mode := range []string{"race", "survival", "tron", "party", "arena"} {
		var scratch rival.Scratch
		g := newRound(t, rulesOf(t, mode), 1, ofLevel(12, 1), ofLevel(12, 2), ofLevel(12, 3)).playUntil(40).Game
		if !g.Snake(1).Alive() {
			t.Fatalf("in %s the snake is gone too soon to tell", mode)
		}
		allocations := testing.AllocsPerRun(1, func() {
			for level := 1; level <= rival.Levels; level++ {
				r := rival.New(level, 1)
				r.Move(g, 1, &scratch)
			}
		})
		if allocations > 0 {
			t.Errorf("in %s a move of each level allocates %v times", mode, allocations)
		}
	}
}
