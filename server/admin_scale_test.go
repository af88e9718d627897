package server_test

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server"
	"snake.example/snake/server/internal/room"
)

var storedGames = flag.Int("games", 0, "measure forgetting someone who has a hundredth of this many games")

// fillGames gives her every hundredth game, each with a copy of a replay that she shares.
func fillGames(s *site, her, replay string) {
	for _, statement := range []string{
		fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO games (round, seat, player, number, name, mode, speed, score, won, ranked, replay, at, tallied, beaten)
		SELECT 'r' || i, 0, CASE i %% 100 WHEN 0 THEN '%s' ELSE printf('%%064d', i %% 10000) END, i + 1, CASE i %% 100 WHEN 0 THEN 'Zelda' ELSE 'other' END,
			'classic', 'normal', i %% 997, FALSE, TRUE, 'r' || i, i, 1, 2 FROM n`, *storedGames, her),
		`UPDATE games SET beaten = 0 WHERE id IN (SELECT id FROM (SELECT id, max(score) FROM games WHERE ranked GROUP BY player))`,
		`INSERT OR REPLACE INTO leaders SELECT player, '', '', 0, count(*), 0, 0, 0, 0 FROM games GROUP BY player`,
		`INSERT INTO replays SELECT round, r.mode, private, games.at, ticks, names, data, r.owner FROM games, replays r WHERE name = 'Zelda' AND ranked AND r.id = '` + replay + `'`,
		`INSERT INTO replay_seats SELECT id, seat, player, name FROM replays, replay_seats WHERE replay = '` + replay + `' AND id <> replay`,
	} {
		_, err := s.sql().ExecContext(s.t.Context(), statement)
		expectText(s.t, "<nil>", err)
	}
}

// timeEach describes how long step takes, over and over until ctx ends.
func timeEach(ctx context.Context, rest time.Duration, step func()) string {
	var times []time.Duration
	for len(times) == 0 || ctx.Err() == nil {
		start := time.Now()
		step()
		times = append(times, time.Since(start).Round(100*time.Microsecond))
		time.Sleep(rest)
	}
	slices.Sort(times)
	return fmt.Sprintf("median %v, 99%% %v, worst %v, of %d", times[len(times)/2], times[len(times)*99/100], times[len(times)-1], len(times))
}

func TestForgettingAmongManyGames(t *testing.T) {
	if *storedGames == 0 {
		t.Skip("give -games 1000000")
	}
	s := openSite(t, server.Config{DataDir: t.TempDir()})
	her := s.near.device("her")
	fillGames(s, room.Hash(her.Token), s.playRound(s.near.join("den", quickSeries("lin")), her.join("den", protocol.Join{Name: "Zelda"})))
	zelda := s.player(her, "", *storedGames/100+1)
	arena := s.near.join("arena", protocol.Join{Name: "lin", Mode: "arena", Options: protocol.Options{TickMS: new(50), Countdown: new(0)}})
	measure := func(what string, work func()) {
		ctx, done := context.WithCancel(t.Context())
		var ticks, writes string
		var probes sync.WaitGroup
		last, _ := await(t, arena, func(f *protocol.Frame) bool { return f.Tick > 0 })
		tick := last.Tick
		probes.Go(func() {
			ticks = timeEach(ctx, 0, func() {
				last, _ = await(t, arena, func(f *protocol.Frame) bool { return f.Tick > tick })
				tick = last.Tick
			})
		})
		probes.Go(func() {
			writes = timeEach(ctx, 100*time.Millisecond, func() {
				if _, err := s.near.LinkCode(t.Context(), "lin"); err != nil {
					t.Error(err)
				}
			})
		})
		start := time.Now()
		work()
		done()
		probes.Wait()
		t.Logf("%s, for %v\nbetween ticks of 50 ms: %s\na write of the server's: %s", what, time.Since(start).Round(time.Second), ticks, writes)
	}
	measure("at rest", func() { time.Sleep(10 * time.Second) })
	measure("forgetting", func() {
		if _, err := s.Forget(t.Context(), zelda); err != nil {
			t.Error(err)
		}
	})
	expectText(t, "[]", s.search("Zelda", room.Hash(her.Token)))
}
