package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/client/console"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// A ranked run takes a minute, so these tests play most of it on fake time, before the
// real server starts on the same data.

// A nearFinish is today's course after bob has finished it slowly and with a crash, and a quicker
// player has saved it with one move to go.
type nearFinish struct {
	day      string
	lastMove protocol.Dir
	// time is what the quicker player will have taken.
	time string
}

func nearlyFinishCourse(t *testing.T, data, name, token string) (run nearFinish) {
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < 2*patience {
		time.Sleep(left)
	}
	today := time.Now().Truncate(day)
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(today))
		world := &simWorld{t: t, config: server.Config{DataDir: data}}
		world.start()
		defer time.Sleep(time.Minute) // for what is still on its way
		defer world.stop()
		runCourse(world, "bob", "the token of bob's own", 3, false)
		f, move := runCourse(world, name, token, -1, true)
		run = nearFinish{f.Day, move, fmt.Sprintf("%.1f s", float64((f.Tick+1)*f.TickMS)/1000)}
	})
	return run
}

// runCourse plays until it finishes, or has saved just before that. With crashAt foods
// it goes straight on until it has crashed. One that saves gives up a run with a crash.
func runCourse(world *simWorld, name, token string, crashAt int, save bool) (*protocol.Frame, protocol.Dir) {
	t, route, random := world.t, world.route(0, 0), rand.New(rand.NewPCG(1, 2))
	route.Token = token
	session := route.join("", protocol.Join{Name: name, Mode: "daily"})
	defer session.Close()
	for {
		f, err := session.Next(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		switch own := f.Snakes[0]; {
		case len(f.Winners) > 0:
			return f, ""
		case f.Phase == protocol.PhaseLobby || f.Phase == protocol.PhaseOver:
			session.Send(&protocol.Ready{})
		case !own.Alive && save:
			<-session.Request(&protocol.End{})
		case !own.Alive:
			crashAt = -1
		case crashAt < 0 || own.Score < crashAt:
			goal := protocol.Cell{X: f.Food[0].X, Y: f.Food[0].Y}
			move := moveTowards(f, goal, random)
			if save && own.Score == f.Target-1 && f.Neighbor(own.Body[0], move) == goal {
				if answer := <-session.Request(&protocol.Save{}); answer.Err != nil {
					t.Fatal(answer.Err)
				}
				return f, move
			}
			session.Send(&protocol.Turn{Dir: move, Tick: f.Tick + 1})
		}
	}
}

// moveTowards takes one of the shortest ways, or any free cell if it finds none.
func moveTowards(f *protocol.Frame, goal protocol.Cell, random *rand.Rand) protocol.Dir {
	own, dirs := f.Snakes[0], []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}
	random.Shuffle(len(dirs), func(i, j int) { dirs[i], dirs[j] = dirs[j], dirs[i] })
	firstMove := map[protocol.Cell]protocol.Dir{}
	for _, c := range slices.Concat(f.Walls, own.Body) {
		firstMove[c] = ""
	}
	free := own.Dir
	for queue := own.Body[:1:1]; len(queue) > 0; queue = queue[1:] {
		for _, dir := range dirs {
			next := f.Neighbor(queue[0], dir)
			if _, taken := firstMove[next]; taken || !f.Contains(next) {
				continue
			}
			if free = firstMove[queue[0]]; free == "" {
				free = dir
			}
			if firstMove[next], queue = free, append(queue, next); next == goal {
				return free
			}
		}
	}
	return free
}

func (run nearFinish) result() string {
	return fmt.Sprintf("Snake daily %s: %s, #1 of 2, 1-day streak. https://example.org/#today", run.day, run.time)
}

func arrowKey(dir protocol.Dir) string { return strings.ToUpper(string(dir[:1])) + string(dir[1:]) }

func TestATerminalFinishesTheDailyCourseAheadOfAGhostAndSharesIt(t *testing.T) {
	t.Parallel()
	s, data := newServer(t, "--public-url", "https://example.org"), t.TempDir()
	token, err := console.Token(data, strings.Replace(s.URL, "127.0.0.1", "localhost", 1))
	if err != nil {
		t.Fatal(err)
	}
	run := nearlyFinishCourse(t, s.Data, "ada", token)
	s.Start()
	c := startTerminal(t, 100, 24, clientEnv(t), binary(t, "snake-client"), s.Address, "--data", data, "--name", "ada")
	c.Answer("Press any key")
	c.Choose("Continue")
	c.Answer("19 foods")
	c.AwaitText("19/20", "░░ bob")
	c.Press(arrowKey(run.lastMove))
	mustMatch(t, c.AwaitText("Finished in "+run.time, "New best!", "Place 1 of 2 · 1-day streak", "Next course in"), `1 +ada +\S+ s +you.*\n.*2 +bob`)
	c.Press("Enter")
	c.AwaitText(" 0/20", "░░ Your best", run.time)
	c.Press("q")
	c.AwaitText("Daily course · 1 day ✓")
	c.Press("9")
	if c.Wait(); !strings.Contains(c.Screen(), run.result()) {
		t.Errorf("the client ended with:\n%s", c.Screen())
	}
}

// writtenOnBoards collects the words that canvases write.
const writtenOnBoards = `{
	const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
	window.written = new Set();
	prototype.fillText = function (text, ...rest) { written.add(text); fillText.call(this, text, ...rest) };
}`

func tourCourse(t *testing.T, s *testServer, p tourist) {
	s.Stop()
	run := nearlyFinishCourse(t, s.Data, "web", webToken)
	s.Args = []string{"--public-url", "https://example.org"}
	s.Start()
	p.Remember("name", "web")
	p.Eval(writtenOnBoards)
	p.Use("Continue", "19 foods")
	p.Use("Back", mainMenu)
	p.Use("Daily course", "Yesterday")
	p.Use("Continue your run · 19 foods", "19/20", "bob")
	p.Await(`written.has("bob")`)
	expectTheSameGhost(t, s, p)
	seen := run.lastMove
	if !p.keyboard { // an upright phone turns the board
		seen = map[protocol.Dir]protocol.Dir{protocol.Up: protocol.Right, protocol.Right: protocol.Down, protocol.Down: protocol.Left, protocol.Left: protocol.Up}[seen]
	}
	p.Keys("Arrow" + arrowKey(seen))
	p.AwaitText("Finished in "+run.time, "New best!", "1 of 2", "bob", "Next course in")
	p.Inspect("course-result")
	p.Use("Copy result", "Copied")
	p.Await(`copied === %q`, run.result())
	p.Use("The whole table", "Yesterday", "1 of 2")
	p.Inspect("course")
	p.Use("Yesterday", "Nobody finished")
	p.Use("Today", "bob")
	p.Use("Copy result", "Copied")
	p.Use("Back", "1-day streak ✓", "Today is done")
	p.Use("Daily course", "Yesterday")
	p.Fill("Your name", "web")
	p.Use("Play", "0/20", "Your best", run.time)
	p.Inspect("course-start")

	p.Type("q")
	p.AwaitText(mainMenu)
	p.Eval(`fetch = (real => (url, how) => /daily/.test(url) ? Promise.reject() : real(url, how))(fetch)`)
	p.Use("Daily course", "can't be fetched")
	p.Use("Play", "0/20")
	p.Keys("ArrowUp")
	p.AwaitText("You hit", "go on from the start")
	p.Use("Restart", "0.0 s")
	p.Keys("ArrowUp")
	p.AwaitText("You hit")
	p.Use("Menu", "End game")
	p.Use("End game", "no time and no place")
	p.Use("End game", "You ended the game")
	mustMatch(t, p.AwaitText("can't be fetched", "Play again"), `\d crash`)
	p.ExpectNoComplaints()
	p.ExpectNoComplaints()
}

// expectTheSameGhost holds the page's reading of a path to package protocol's, at every tick.
func expectTheSameGhost(t *testing.T, s *testServer, p tourist) {
	var today protocol.Daily
	s.GetJSON("/api/v1/daily", &today)
	ghost := today.Ghosts[0]
	var bodies [][]protocol.Cell
	for tick := range ghost.Ticks + 2 {
		bodies = append(bodies, append([]protocol.Cell{}, ghost.Body(tick)...))
	}
	if !strings.ContainsRune(ghost.Moves, protocol.MoveBack) {
		t.Errorf("the ghost has no crash: %+v", ghost)
	}
	path, _ := json.Marshal(ghost)
	want, _ := json.Marshal(bodies)
	if got := p.Eval(fmt.Sprintf(`import(new URL("course/ghosts.js", document.querySelector("script").src)).then(({bodyAt}) =>
		JSON.stringify(Array.from({length: %d}, (_, tick) => bodyAt(%s, tick))))`, len(bodies), path)); got != string(want) {
		t.Errorf("the page has the ghost at %.300s, want %.300s", got, want)
	}
}
