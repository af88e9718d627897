package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"snake.example/snake/protocol"
)

// clientEnv keeps snake-client from looking for a server or hosting beyond loopback.
func clientEnv(t testing.TB, extra ...string) []string {
	return scratchEnv(t, append([]string{"SNAKE_LOCAL_PORT=0", "SNAKE_HOST_ON=127.0.0.1"}, extra...)...)
}

func startClient(t testing.TB, env []string, args ...string) *terminal {
	t.Helper()
	return startTerminal(t, 80, 24, env, binary(t, "snake-client"), args...)
}

func TestThreeBareClientsRaceAfterThreeKeysEach(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	_, port, _ := net.SplitHostPort(s.Address)
	account := clientEnv(t, "SNAKE_LOCAL_PORT="+port)
	clients := []*terminal{startClient(t, account), startClient(t, account), startClient(t, account)}
	for _, c := range clients {
		c.AwaitText("Press any key")
		c.Press("Space")
		c.AwaitText("Quick race", "localhost:"+port)
		c.Press("Enter")
		c.AwaitText("Invite friends")
	}
	var list protocol.RoomList
	if s.GetJSON("/api/v1/rooms", &list); len(list.Rooms) != 1 || list.Rooms[0].Players != 3 {
		t.Fatalf("the rooms are %+v", list.Rooms)
	}
	watcher := s.Join(list.Rooms[0].Name, `"name":"eve","watch":true`)
	for _, c := range clients {
		c.Press("Enter")
	}
	for _, snake := range watcher.AwaitPhase(protocol.PhasePlaying).Snakes {
		if !snake.Alive {
			t.Errorf("%s has no part in the race", snake.Name)
		}
	}
	// Nobody steers, and a newcomer's rival would take all three minutes.
	startProcess(t, clientEnv(t), binary(t, "snake-client"), "bot", s.Address, "--room", list.Rooms[0].Name, "--name", "pacer", "--rounds", "1",
		"--", need(t, "python3"), pythonExample)
	for watcher.Frame.Phase != protocol.PhaseOver {
		watcher.Await("frame")
	}
	winner := watcher.Frame.Snake(watcher.Frame.Winners[0])
	for _, c := range clients {
		mustContain(t, c.AwaitText("Enter for a rematch"), winner.Name, "win", "tester 2", "tester 3")
	}
	for _, c := range clients {
		c.Press("Enter")
	}
	watcher.AwaitFrame("the rematch", func(f *protocol.Frame) bool { return f.Round == 2 })
}

// modes is all that a full-screen program changes in its terminal.
func (term *terminal) modes() string {
	term.t.Helper()
	stty := exec.Command("stty", "-g")
	tty, err := os.OpenFile(strings.TrimSpace(term.Tmux("display", "-p", "#{pane_tty}")), os.O_RDONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		term.t.Fatal(err)
	}
	defer tty.Close()
	stty.Stdin = tty
	settings, err := stty.Output()
	if err != nil {
		term.t.Fatal(err)
	}
	return string(settings) + term.Tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{keypad_cursor_flag} #{keypad_flag} #{mouse_any_flag} #{wrap_flag}")
}

func TestTheTerminalIsRestoredHoweverTheClientEnds(t *testing.T) {
	t.Parallel()
	// Until its program runs, tmux may not have set the pane's modes.
	untouched := startTerminal(t, 80, 24, scratchEnv(t), need(t, "sh"), "-c", "echo running; exec cat")
	untouched.AwaitText("running")
	plain := untouched.modes()
	for way, end := range map[string]func(*terminal, *testServer){
		"Exit": func(c *terminal, _ *testServer) {
			c.Press("Escape")
			c.AwaitText("Quick race")
			c.Press("9")
		},
		"Ctrl-C":  func(c *terminal, _ *testServer) { c.Press("C-c") },
		"SIGTERM": func(c *terminal, _ *testServer) { c.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(c *terminal, _ *testServer) { c.Signal(syscall.SIGHUP) },
		"server lost": func(c *terminal, s *testServer) {
			s.Kill()
			c.AwaitText("Reconnecting")
			c.Press("C-c")
		},
	} {
		t.Run(way, func(t *testing.T) {
			s := startServer(t)
			c := startClient(t, clientEnv(t), s.Address, "--room", "otter")
			if c.AwaitText("Invite friends"); c.modes() == plain {
				t.Fatal("the game changed no mode, so this test sees nothing")
			}
			end(c, s)
			if code := c.Wait(); code != 0 {
				t.Errorf("the exit code is %d", code)
			}
			eventually(t, "the terminal's modes to be as before", func() bool { return c.modes() == plain })
			if strings.Contains(c.Screen(), "SNAKE") {
				t.Error("the game is still on the screen")
			}
		})
	}
}

func TestResizingRepaintsAndKeepsTheSeat(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := startClient(t, clientEnv(t), s.Address, "--mode", "classic")
	withoutRoundTrip := func(screen string) string { return regexp.MustCompile(` +\d+ ms`).ReplaceAllString(screen, "") }
	c.AwaitText("Press a direction", "Esc menu", " ms")
	before := withoutRoundTrip(c.Screen())
	c.Resize(50, 15)
	eventually(t, "the board in half blocks", func() bool { return strings.Contains(c.Screen(), "╭"+strings.Repeat("─", 30)+"╮") })
	c.Resize(1, 1)
	c.Resize(25, 8)
	c.AwaitText("30×12")
	c.Resize(80, 24)
	eventually(t, "the first picture again", func() bool { return withoutRoundTrip(c.Screen()) == before })
	c.Press("Up")
	c.AwaitText("Play again?")
}

func TestTheTerminalClientConnectsUnderAPathPrefix(t *testing.T) {
	t.Parallel()
	under := behindNginx(t, "/games/snake")
	watcher := under.Join("otter", `"name":"eve"`)
	startClient(t, clientEnv(t), under.URL+"/r/otter").AwaitText("eve", under.URL+"/r/otter")
	watcher.AwaitFrame("the terminal's player", func(f *protocol.Frame) bool { return snakeNamed(f, "tester") != nil })
}

// behindNginx starts a server that is reached under a path of another site.
func behindNginx(t testing.TB, prefix string) site {
	t.Helper()
	s, address := startServer(t, "--path-prefix", prefix, "--trusted-proxies", "127.0.0.1"), freeAddress(t)
	startNginx(t, address, fmt.Sprintf(`server { listen %s; location %s/ {
		proxy_pass http://%s; proxy_http_version 1.1; proxy_set_header Host $http_host;
		proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection; } }`, address, prefix, s.Address))
	return siteAt(t, "http://"+address+prefix)
}

func snakeNamed(f *protocol.Frame, name string) *protocol.Snake {
	for i := range f.Snakes {
		if f.Snakes[i].Name == name {
			return &f.Snakes[i]
		}
	}
	return nil
}

func TestASoloGameIsSavedHoweverItIsLeft(t *testing.T) {
	t.Parallel()
	for way, leave := range map[string]func(*terminal){
		"Q": func(c *terminal) {
			c.Press("q")
			c.AwaitText("Quick race")
			c.Press("9")
			c.Wait()
		},
		"Ctrl-C":  func(c *terminal) { c.Press("C-c"); c.Wait() },
		"SIGTERM": func(c *terminal) { c.Signal(syscall.SIGTERM); c.Wait() },
		"a closed window": func(c *terminal) {
			client := c.program()
			c.Close()
			eventually(c.t, "the client to end", func() bool { return gone(client.Pid) })
		},
	} {
		t.Run(way, func(t *testing.T) {
			env := clientEnv(t)
			first := startClient(t, env, "--mode", "pond")
			first.AwaitText("0:01")
			leave(first)
			second := startClient(t, env)
			second.AwaitText("Press any key")
			second.Press("Space")
			second.AwaitText("Continue")
			second.Press("4")
			second.AwaitText("Pond", "X delete")
			second.Press("Enter")
			second.AwaitText("Pond", "Game restored", "0:0")
		})
	}
}

// gone is also true of a process that has ended and awaits its parent.
func gone(pid int) bool {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", fmt.Sprint(pid)).Output() // ps fails when there is none
	return len(state) == 0 || strings.Contains(string(state), "Z")
}

func TestTheClientSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	nobody := freeAddress(t)
	for _, test := range []struct {
		args  []string
		code  int
		wants string
	}{
		{nil, 1, "needs a terminal"},
		{[]string{nobody}, 1, "Is snake-server running"},
		{[]string{"localhost:http:"}, 2, "localhost:http:"},
		{[]string{"--speed", "ludicrous"}, 2, "ludicrous"},
	} {
		got := runCommand(t, clientEnv(t), "snake-client", test.args...)
		if mustContain(t, got.Stderr, test.wants); got.Code != test.code {
			t.Errorf("%v exits with %d", test.args, got.Code)
		}
	}
	c := startClient(t, clientEnv(t), "--mode", "chess")
	if c.AwaitText("chess", "survival"); c.Wait() != 2 {
		t.Error("an unknown mode is not wrong usage")
	}
}

// BenchmarkTerminalOutput counts what the client writes in 100 ticks of a
// four-snake race.
func BenchmarkTerminalOutput(b *testing.B) {
	const ticks = 100
	s := startServer(b)
	watcher := s.Join("otter", `"name":"eve","watch":true,"options":{"target":10000}`)
	c := startClient(b, clientEnv(b), s.Address, "--room", "otter")
	c.AwaitText("Invite friends")
	c.Press("Enter")
	frame := watcher.AwaitPhase(protocol.PhasePlaying)
	output := filepath.Join(b.TempDir(), "output")
	c.Tmux("pipe-pane", "exec cat >"+output)
	for b.Loop() {
		until := watcher.Frame.Tick + ticks
		watcher.AwaitFrame("a later tick", func(f *protocol.Frame) bool { return f.Tick >= until })
	}
	written, err := os.Stat(output)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(written.Size())/float64(b.N*ticks*frame.TickMS)*1000, "B/s")
}
