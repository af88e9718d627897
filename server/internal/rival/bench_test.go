package rival_test

import (
	"fmt"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/server/internal/rival"
)

// BenchmarkMoveBesideNormal times a rival and the normal bot on the same
// positions, which come from rounds among rivals of that level.
func BenchmarkMoveBesideNormal(b *testing.B) {
	for _, name := range []string{"race", "survival", "tron", "arena"} {
		mode, _ := engine.ModeNamed(name)
		for _, level := range []int{1, 6, rival.Levels} {
			b.Run(fmt.Sprintf("%s/level=%d", name, level), func(b *testing.B) {
				compareWithNormal(b, recordMoves(b, mode, level))
			})
		}
	}
}

// A moment is a rival about to move snake 1.
type moment struct {
	game  *engine.Game
	rival rival.Rival
}

func recordMoves(b *testing.B, mode engine.Mode, level int) []moment {
	var moments []moment
	for seed := uint64(0); len(moments) < 1000; seed++ {
		r, scratch := rival.New(level, seed), new(rival.Scratch)
		players := []player{func(g *engine.Game, id int) engine.Dir {
			moments = append(moments, moment{g.Clone(), r})
			return r.Move(g, id, scratch)
		}}
		for i := 1; i < mode.Bots; i++ {
			players = append(players, ofLevel(level, 100*seed+uint64(i)))
		}
		newRound(b, mode.Settings, seed, players...).playUntil(600)
	}
	return moments
}

func compareWithNormal(b *testing.B, moments []moment) {
	normal, scratch := bot.New(bot.Normal), new(rival.Scratch)
	// The quickest pass is the one that the machine's other work disturbed least.
	rivalTime, normalTime := time.Hour, time.Hour
	for b.Loop() {
		start := time.Now()
		for _, m := range moments {
			m.rival.Move(m.game, 1, scratch)
		}
		between := time.Now()
		for _, m := range moments {
			normal.Move(m.game, 1)
		}
		rivalTime, normalTime = min(rivalTime, between.Sub(start)), min(normalTime, time.Since(between))
	}
	b.ReportMetric(float64(rivalTime.Nanoseconds())/float64(len(moments)), "ns/move")
	b.ReportMetric(float64(rivalTime)/float64(normalTime), "rival/normal")
}

// BenchmarkArenaTick times a tick of an arena that is full of middling rivals.
func BenchmarkArenaTick(b *testing.B) {
	arena, _ := engine.ModeNamed("arena")
	scratch, players := new(rival.Scratch), make([]player, arena.Bots)
	for i := range players {
		r := rival.New(4+i%6, uint64(i))
		players[i] = func(g *engine.Game, id int) engine.Dir { return r.Move(g, id, scratch) }
	}
	r := newRound(b, arena.Settings, 1, players...).playUntil(1000) // until the snakes have their usual lengths
	for b.Loop() {
		r.step()
	}
}
