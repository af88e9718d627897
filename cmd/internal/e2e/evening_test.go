//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// An evening is a series of five rounds for 24 people in three teams. The room is on
// home, and half of them come in through door, which may be another node.
type evening struct {
	t          *testing.T
	home       sshServer
	door       *testServer
	guests     []*client.Session // the host first
	names      []string
	tv, phone  *browser
	local, ssh *terminal
	sshKey     string
}

func TestAnEveningForTwentyFour(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		home := startSSHServer(t)
		(&evening{t: t, home: home, door: home.testServer}).play(old.binary(t, "snake-client"))
	})
}

func TestAnEveningForTwentyFourOnTwoNodes(t *testing.T) {
	onlyInFullRun(t, "this repeats the whole evening")
	t.Parallel()
	nodes, address := startClusterNodes(t, startPostgres(t), 2), freeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	nodes[0].Args = append(nodes[0].Args, "--ssh", address)
	nodes[0].Restart()
	home := sshServer{nodes[0], port, filepath.Join(t.TempDir(), "known_hosts")}
	(&evening{t: t, home: home, door: nodes[1]}).play(binary(t, "snake-client"))
}

func (e *evening) play(oneClient string) {
	other := e.gather(oneClient)
	e.request(0, &protocol.Start{})
	e.await("the first round", func(f *protocol.Frame) bool { return f.Phase == protocol.PhasePlaying })
	late := e.join(e.door, "late", protocol.Join{})
	if f := simLatest(late); f.Round == 1 && !f.Snake(late.Joined().You).Benched {
		e.t.Error("a late-comer is in the running round")
	}

	// Only this round is left to come by itself: the others are started, to save time.
	second := e.awaitResults(2)
	if snakeNamed(second, "late").Points == 0 {
		e.t.Error("the late-comer has no points after the next round")
	}
	e.request(0, &protocol.Kick{ID: e.guests[5].Joined().You})
	e.guests[0].Close()
	e.guests = slices.Delete(e.guests, 5, 6)[1:]
	e.await("a new host", func(f *protocol.Frame) bool { return f.Host == e.guests[0].Joined().You })

	e.startRound(3)
	e.awaitResults(3)
	e.startRound(4)
	e.await("the fourth round", func(f *protocol.Frame) bool { return f.Round == 4 && f.Tick > 2 })
	e.home.Kill()
	e.home.Start()
	e.ssh = e.home.Visit(e.sshKey, "-t", "sam@127.0.0.1", "friday")
	e.await("everyone to be back", func(f *protocol.Frame) bool {
		return simConnected(e.guests[0].View(time.Now())) && !slices.ContainsFunc(f.Snakes, func(s protocol.Snake) bool { return s.Away })
	})
	e.awaitResults(4)
	e.startRound(5)

	end := e.awaitResults(5)
	e.expectOneChampion(end)
	other.AwaitText("old")
	e.expectLeaders(end)
}

// gather opens the big screen first, and returns the terminal that runs program.
func (e *evening) gather(program string) *terminal {
	t := e.t
	e.tv = startBrowser(t)
	e.tv.Open(e.door.URL+"/tv/friday", "friday")
	options := protocol.Options{Fit: true, Rounds: new(5), Teams: new(3), Mix: true, Bots: new(0), Target: new(6), TickMS: new(50), Countdown: new(1)}
	e.join(e.home.testServer, "host", protocol.Join{Options: options})
	for i := range 19 {
		e.join([]*testServer{e.home.testServer, e.door}[i%2], fmt.Sprint("guest", i+1), protocol.Join{})
	}
	e.sshKey, e.phone = newSSHKey(t), startBrowser(t)
	e.local = startClient(t, clientEnv(t), e.door.Address, "--room", "friday", "--name", "tess")
	e.ssh = e.home.Visit(e.sshKey, "-t", "sam@127.0.0.1", "friday")
	other := startTerminal(t, 80, 24, clientEnv(t), program, e.door.Address, "--room", "friday", "--name", "old")
	e.phone.Enter(e.door.URL+"/r/friday", "wendy")
	e.names = append(e.names, "tess", "sam", "old", "wendy")

	lobby := e.await("24 people", func(f *protocol.Frame) bool { return len(f.Snakes) == 24 })
	sizes := map[int]int{}
	for _, s := range lobby.Snakes {
		sizes[s.Team]++
	}
	if sizes[1] != 8 || sizes[2] != 8 || sizes[3] != 8 {
		t.Fatalf("the teams have %v", sizes)
	}
	e.tv.AwaitText(e.names...)
	return other
}

// join seats someone who heads for food, and is never ready.
func (e *evening) join(node *testServer, name string, join protocol.Join) *client.Session {
	join.Name = name
	session, err := clusterClient(e.t, node.Address, name).Join(e.t.Context(), "friday", join)
	if err != nil {
		e.t.Fatalf("%s: %v", name, err)
	}
	e.t.Cleanup(session.Close)
	p := &clusterPlayer{Session: session, seat: session.Joined()}
	go func() {
		for {
			frame, err := p.Next(context.Background())
			if err != nil {
				return
			}
			if frame.Phase == protocol.PhasePlaying {
				p.react(frame)
			}
		}
	}()
	e.guests, e.names = append(e.guests, session), append(e.names, name)
	return session
}

func (e *evening) request(guest int, message protocol.Message) {
	e.t.Helper()
	if err := awaitAnswer(e.t, e.guests[guest].Request(message)).Err; err != nil {
		e.t.Fatalf("%T: %v", message, err)
	}
}

// startRound does not mind if the round has just come by itself.
func (e *evening) startRound(round int) {
	e.t.Helper()
	if simLatest(e.guests[0]).Round < round {
		e.guests[0].Send(&protocol.Start{})
	}
}

func (e *evening) await(what string, done func(*protocol.Frame) bool) (frame *protocol.Frame) {
	e.t.Helper()
	eventually(e.t, what, func() bool {
		frame = simLatest(e.guests[0])
		return done(frame)
	})
	return frame
}

func (e *evening) awaitResults(round int) *protocol.Frame {
	e.t.Helper()
	return e.await(fmt.Sprint("the end of round ", round), func(f *protocol.Frame) bool { return f.Series.Played >= round })
}

func (e *evening) expectOneChampion(end *protocol.Frame) {
	t, series := e.t, end.Series
	for _, guest := range e.guests {
		eventually(t, "the same champions", func() bool { return slices.Equal(simLatest(guest).Series.Champions, series.Champions) })
	}
	var champions []string
	for _, team := range series.Teams {
		if team.Place == 1 {
			champions = append(champions, []string{"Team Cyan", "Team Gold", "Team Pink"}[team.Team-1])
		}
	}
	acclaim := champions[0] + " is the champion!"
	if len(champions) > 1 {
		acclaim = "Joint champions"
	}
	for _, screen := range []func(...string) string{e.tv.AwaitText, e.phone.AwaitText, e.local.AwaitText, e.ssh.AwaitText} {
		screen(acclaim)
	}
	standing := func(name string) int {
		return slices.IndexFunc(series.Standings, func(s protocol.Standing) bool { return s.Name == name })
	}
	if host := standing("host"); len(series.Standings) != 24 || standing("guest5") >= 0 || host < 0 || series.Standings[host].Points == 0 {
		t.Errorf("the standings should have the host who left, and not whom he kicked: %+v", series.Standings)
	}
	if old := series.Standings[standing("old")]; old.Gained == 0 || old.Gone {
		t.Errorf("one terminal missed the last round: %+v", old)
	}
}

func (e *evening) expectLeaders(end *protocol.Frame) {
	var table protocol.LeaderList
	e.door.GetJSON("/api/v1/leaders?period=week&room=friday", &table)
	var names []string
	for _, leader := range table.Leaders {
		names = append(names, leader.Name)
		want := map[string]int{"host": 2, "guest5": 2, "late": 4}[leader.Name]
		if want == 0 {
			want = end.Series.Rounds
		}
		if leader.Games != want {
			e.t.Errorf("%s has %d games, not %d", leader.Name, leader.Games, want)
		}
	}
	if slices.Sort(names); !slices.Equal(names, slices.Sorted(slices.Values(e.names))) {
		e.t.Errorf("the week's table has %v, not %v", names, e.names)
	}
}
