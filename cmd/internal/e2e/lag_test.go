package e2e

import (
	"fmt"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

const lagTick = 120 * time.Millisecond

// A lagTrial is a link whose round trip is rtt ± jitter, and a way to play on it.
type lagTrial struct {
	rtt, jitter, screenLag time.Duration
	plain                  bool
}

func (trial lagTrial) run(t *testing.T, turns int) (landed float64, p *lagPlayer) {
	synctest.Test(t, func(t *testing.T) {
		route := newSimWorld(t, server.Config{Ephemeral: true}).route(trial.rtt/2, trial.jitter/2)
		route.ScreenLag = func() time.Duration { return trial.screenLag }
		session := route.join("lag", simPond("ada"))
		simStart(t, session)
		p = newLagPlayer(session)
		p.plain, p.screenLag = trial.plain, trial.screenLag
		landed = p.play(turns)
	})
	return landed, p
}

func TestTurnsLandOnTheDrawnCellUnderLag(t *testing.T) {
	t.Parallel()
	landed, p := lagTrial{rtt: 150 * time.Millisecond, jitter: 30 * time.Millisecond}.run(t, 10_000)
	if landed < 0.98 || p.steady(lagTick) < 0.99 {
		t.Errorf("%.2f%% of turns landed, and %.2f%% of cells were drawn at a steady pace", 100*landed, 100*p.steady(lagTick))
	}
}

func TestTurnsMissTheDrawnCellWithoutTheLead(t *testing.T) {
	t.Parallel()
	if landed, p := (lagTrial{rtt: 150 * time.Millisecond, jitter: 30 * time.Millisecond, plain: true}).run(t, 100); landed > 0.05 || len(p.made) != 100 {
		t.Errorf("%.0f%% of %d turns landed", 100*landed, len(p.made))
	}
}

func TestTurnsLandOnTheDrawnCellOfADistantScreen(t *testing.T) {
	t.Parallel()
	if landed, _ := (lagTrial{screenLag: 150 * time.Millisecond}).run(t, 300); landed < 0.98 {
		t.Errorf("%.0f%% of turns landed", 100*landed)
	}
}

func TestTheLeadFollowsALinkThatGetsSlower(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		route := newSimWorld(t, server.Config{Ephemeral: true}).route(10*time.Millisecond, 2*time.Millisecond)
		session := route.join("lag", simPond("ada"))
		simStart(t, session)
		time.Sleep(20 * time.Second)
		route.delay(100 * time.Millisecond)
		newLagPlayer(session).play(30)
		if landed := newLagPlayer(session).play(200); landed < 0.98 {
			t.Errorf("%.0f%% of turns landed", 100*landed)
		}
		if rtt := session.View(time.Now()).RTT; (rtt - 200*time.Millisecond).Abs() > 10*time.Millisecond {
			t.Errorf("the round trip is shown as %v", rtt)
		}
	})
}

func TestTurnsLandWhileThePaceRises(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		join := simPond("ada")
		join.Speed, join.Options.TickMS, join.Options.Width, join.Options.Height = protocol.Rising, new(200), new(8), new(8)
		session := newSimWorld(t, server.Config{Ephemeral: true}).route(75*time.Millisecond, 15*time.Millisecond).join("lag", join)
		simStart(t, session)
		p := newLagPlayer(session)
		landed := p.play(700)
		if f := simLatest(session); landed < 0.98 || p.jumps > 0 || f.TickMS > 130 {
			t.Errorf("%.1f%% of turns landed, with %d jumps, as a tick went from 200 to %d ms", 100*landed, p.jumps, f.TickMS)
		}
	})
}

func TestLagTable(t *testing.T) {
	if os.Getenv("SNAKE_LAG_TABLE") == "" {
		t.Skip("SNAKE_LAG_TABLE=1 prints the table of docs/lag.md")
	}
	const ms = time.Millisecond
	for _, trial := range []lagTrial{{}, {rtt: 50 * ms, jitter: 30 * ms}, {rtt: 150 * ms, jitter: 30 * ms}, {rtt: 150 * ms, jitter: 60 * ms}, {rtt: 300 * ms, jitter: 30 * ms}} {
		row := fmt.Sprintf("%v ± %v", trial.rtt, trial.jitter)
		for _, trial.plain = range []bool{false, true} {
			landed, p := trial.run(t, 10_000)
			row += fmt.Sprintf(" | plain %v: landed %.2f%%, steady %.2f%%, jumps %d", trial.plain, 100*landed, 100*p.steady(lagTick), p.jumps)
			if !trial.plain && landed < 0.98 {
				t.Errorf("under 98%%: %s", row)
			}
		}
		t.Log(row)
	}
}
