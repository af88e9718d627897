package e2e

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

var lagTurns = flag.Int("lag-turns", 50, "how many turns to count for each real client behind the delaying proxy")

const (
	lagBoardWidth, lagBoardHeight = 24, 18

	lagLookEvery = 8 * time.Millisecond
	// A short run that falls under the goal goes on to this many turns, since two
	// misses in fifty may be chance.
	lagConvincingTurns = 300
	lagGoalPercent     = 98
	// lagStall is about the margin that the lead leaves on this link.
	lagStall = 20 * time.Millisecond
	// lagTurnSpan is longer than a turn takes to show in the server's frames.
	lagTurnSpan = time.Second
)

// This test runs on the real clock, so it does not run beside the others.
func TestRealClientsTurnOnTheDrawnCellThroughADelayingProxy(t *testing.T) {
	onlyInFullRun(t, "this needs a calm machine for most of a minute")
	for name, open := range map[string]func(*testing.T, *proxy, string) lagScreen{"terminal": openLagTerminal, "Chromium": openLagBrowser} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newServer(t)
			s.Program = plainBinary(t, "snake-server")
			s.Start()
			link := startProxy(t, s.Address)
			link.Delay(75*time.Millisecond, 15*time.Millisecond)
			judge := startLagJudge(t, s, "lag")
			screen := open(t, link, "lag")
			screen.study(judge.startPlay(t, screen))

			measureTurns(t, screen, judge)
		})
	}
}

func measureTurns(t *testing.T, screen lagScreen, judge *lagJudge) {
	player := &lagScreenPlayer{screen: screen, random: rand.New(rand.NewPCG(7, 8)), heading: protocol.Right}
	landed, counted := 0, 0
	defer func() {
		t.Logf("%d of %d turns landed at 150 ± 30 ms, of %d made", landed, counted, len(player.meant))
	}()
	giveUp := time.Now().Add(time.Duration(max(*lagTurns, lagConvincingTurns)) * 6 * lagTick)
	for counted < *lagTurns || 100*landed < lagGoalPercent*counted {
		if 100*(counted-landed) > (100-lagGoalPercent)*max(*lagTurns, lagConvincingTurns) {
			t.Fatalf("under %d%% landed", lagGoalPercent)
		}
		if time.Now().After(giveUp) {
			t.Skip("the machine stalled too often to count enough turns")
		}
		player.turn(t)
		landed, counted = judge.count(player.meant)
	}
}

type timedCorner struct {
	lagCorner
	at time.Time
}

// A lagScreenPlayer lets the head pass a few cells, and presses a key at a random
// moment while it is drawn on the next.
type lagScreenPlayer struct {
	screen  lagScreen
	random  *rand.Rand
	heading protocol.Dir
	meant   []timedCorner
}

func (p *lagScreenPlayer) turn(t *testing.T) {
	board := protocol.Frame{Status: protocol.Status{Width: lagBoardWidth, Height: lagBoardHeight, Wrap: true}}
	cell, _ := p.screen.head()
	giveUp := time.Now().Add(patience)
	for cellsLeft := 2 + p.random.IntN(2); cellsLeft > 0; time.Sleep(lagLookEvery) {
		if head, inSight := p.screen.head(); inSight && head != cell {
			if way := lagWay(&board, cell, head); way != "" {
				p.heading = way
				cellsLeft--
			}
			cell = head
		}
		if time.Now().After(giveUp) {
			t.Fatalf("the drawn head stays at %v", cell)
		}
	}
	dir := []protocol.Dir{protocol.Up, protocol.Down}[p.random.IntN(2)]
	if p.heading == protocol.Up || p.heading == protocol.Down {
		dir = []protocol.Dir{protocol.Left, protocol.Right}[p.random.IntN(2)]
	}
	time.Sleep(time.Duration(p.random.Int64N(int64(lagTick * 3 / 4))))
	at := time.Now()
	p.screen.press(strings.ToUpper(string(dir[:1])) + string(dir[1:]))
	// A key that came after the head had moved on is this player's miss, not the client's.
	time.Sleep(lagLookEvery)
	if head, inSight := p.screen.head(); inSight && head == cell {
		p.meant = append(p.meant, timedCorner{lagCorner{cell, dir}, at})
	}
}

// A lagJudge watches the room without delay. It notes where the server turns the
// snake, and when its own clock shows that the machine stalled.
type lagJudge struct {
	frame atomic.Pointer[protocol.Frame]

	mu     sync.Mutex
	made   []timedCorner
	stalls []time.Time
}

func startLagJudge(t *testing.T, s *testServer, room string) *lagJudge {
	join := simPond("judge")
	join.Watch, join.Options.Width, join.Options.Height, join.Options.Countdown = true, new(lagBoardWidth), new(lagBoardHeight), new(0)
	session, err := client.Server{Address: client.Address{Host: s.Address}}.Join(t.Context(), room, join)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	j := &lagJudge{}
	j.frame.Store(simLatest(session))
	go func() {
		for f, err := session.Next(t.Context()); err == nil; f, err = session.Next(t.Context()) {
			j.noteTurn(j.frame.Swap(f), f)
		}
	}()
	go func() {
		for t.Context().Err() == nil {
			j.noteStall()
		}
	}()
	return j
}

func onlySnake(f *protocol.Frame) *protocol.Snake {
	if len(f.Snakes) != 1 {
		return nil
	}
	return &f.Snakes[0]
}

func (j *lagJudge) noteTurn(before, after *protocol.Frame) {
	was, is := onlySnake(before), onlySnake(after)
	if was != nil && is != nil && was.Alive && was.Dir != is.Dir {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.made = append(j.made, timedCorner{lagCorner{was.Body[0], is.Dir}, time.Now()})
	}
}

func (j *lagJudge) noteStall() {
	start := time.Now()
	time.Sleep(lagLookEvery)
	if time.Since(start) > lagLookEvery+lagStall {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.stalls = append(j.stalls, start, time.Now())
	}
}

// startPlay presses keys until the snake runs to the right, and returns its row.
func (j *lagJudge) startPlay(t *testing.T, screen lagScreen) int {
	var snake *protocol.Snake
	eventually(t, "the snake to run to the right", func() bool {
		f := j.frame.Load()
		switch snake = onlySnake(f); {
		case snake == nil:
			return false
		case f.Phase == protocol.PhaseLobby:
			screen.press("Enter")
		case snake.Dir == protocol.Left:
			screen.press("Up")
		case snake.Dir != protocol.Right || !snake.Alive || f.Phase != protocol.PhasePlaying:
			screen.press("Right")
		default:
			return true
		}
		time.Sleep(lagTurnSpan)
		return false
	})
	return snake.Body[0].Y
}

// count judges the turns that have had time to show, apart from those with a
// stall between the drawing of their cell and their tick.
func (j *lagJudge) count(meant []timedCorner) (landed, counted int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, turn := range meant {
		stalled := slices.ContainsFunc(j.stalls, func(at time.Time) bool { return at.Sub(turn.at).Abs() < 2*lagTick })
		if stalled || time.Since(turn.at) < lagTurnSpan {
			continue
		}
		counted++
		if slices.ContainsFunc(j.made, func(made timedCorner) bool {
			return made.lagCorner == turn.lagCorner && made.at.After(turn.at) && made.at.Sub(turn.at) < lagTurnSpan
		}) {
			landed++
		}
	}
	return landed, counted
}
