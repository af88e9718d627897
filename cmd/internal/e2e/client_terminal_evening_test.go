package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"snake.example/snake/protocol"
)

func TestOneCommandHostsASeriesWithItsBigScreen(t *testing.T) {
	t.Parallel()
	opened := filepath.Join(t.TempDir(), "opened")
	browser := scratchFile(t, "browser", "#!/bin/sh\necho \"$1\" >"+opened+"\n")
	if err := os.Chmod(browser, 0o700); err != nil {
		t.Fatal(err)
	}
	host := startClient(t, clientEnv(t, "BROWSER="+browser), "--room", "friday", "--rounds", "5", "--mode", "tron", "--speed", "hard", "--seats", "2", "--name", "ada")
	address := regexp.MustCompile(`http://(\S+)/tv/friday`).FindStringSubmatch(host.AwaitText("5 rounds", "/tv/friday"))
	host.Press("b")
	host.AwaitText("open in your browser")
	eventually(t, "the browser to be given the big screen", func() bool {
		link, _ := os.ReadFile(opened) // it may not be there yet
		return string(link) == address[0]+"\n" && siteAt(t, "http://"+address[1]).Get("/tv/friday").Status == http.StatusOK
	})

	wall := startTerminal(t, 200, 60, clientEnv(t), binary(t, "snake-client"), address[1], "--room", "friday", "--watch")
	mustLack(t, wall.AwaitText("Scan to join", address[1]+"/r/friday"), "Esc")
	bob := siteAt(t, "http://"+address[1]).Join("friday", bobJoins)
	eve := startClient(t, clientEnv(t), address[1], "--room", "friday", "--name", "eve", "--rounds", "3")
	eve.AwaitText("next in line", "has kept the game")
	wall.AwaitText("1 in line")

	host.Press("g")
	host.AwaitText("Round 1 of 5")
	host.AwaitText("After round 1 of 5", "Next: Tron in", "Space hold")
	host.Press("Space")
	host.AwaitText("holding the next round")
	host.Press("C-c")
	host.AwaitText("Quitting ends the series")
	host.Press("Escape")
	host.AwaitGone("Quitting ends the series")
	bob.Send(`{"type":"leave"}`)
	eve.AwaitText("eve you", "bob left")
	host.Press("m")
	host.Choose("End the series")
	host.Answer("Whoever leads")
	for _, screen := range []*terminal{host, eve, wall} {
		screen.AwaitText("Final standings", "champion", "points")
	}
}

func TestTheMenuHostsAGameNightAndTheHostIsToldWhatIsRefused(t *testing.T) {
	t.Parallel()
	c := startClient(t, clientEnv(t), "--name", "ada")
	c.openFromMenu("Rooms")
	c.Choose("Start a game night")
	c.Answer("This computer opens")
	c.AwaitText("5 rounds", "/tv/ada")
	c.Press("m")
	c.Choose("Mode")
	c.Press("Right", "Right", "Right")
	c.AwaitText("‹ Arena ›")
	c.Choose("Apply")
	c.AwaitText("The mode arena never ends")
	c.Press("Escape")
	c.AwaitGone("Apply")
	c.Press("g")
	c.AwaitText("Race · Round 1 of 5")
}

func TestTwoShareAKeyboardOverSSHAndComeBackTogether(t *testing.T) {
	t.Parallel()
	s, key := startSSHServer(t), newSSHKey(t)
	eve := s.Join("den", eveJoins+`,"options":{"bots":0,"wrap":true,"tick_ms":400,"countdown":0}`)
	visit := func() *terminal {
		c := s.Visit(key, "-t", "ada@127.0.0.1", "den", "--second", "bob")
		eventually(t, "both to be seated", func() bool { return regexp.MustCompile(`(?s)ada +you.*bob +you`).MatchString(c.Screen()) })
		return c
	}
	c := visit()
	c.Press("C-c")
	c.Wait()
	eve.AwaitFrame("both seats to be held", func(f *protocol.Frame) bool { return len(f.Snakes) == 3 && f.Snakes[1].Away && f.Snakes[2].Away })
	c = visit()
	c.Press("Enter")
	eve.Send(`{"type":"ready"}`)
	start := eve.AwaitPhase(protocol.PhasePlaying)
	if len(start.Snakes) != 3 {
		t.Fatalf("the snakes are %+v", start.Snakes)
	}
	across := map[protocol.Dir]protocol.Dir{protocol.Up: protocol.Left, protocol.Down: protocol.Left, protocol.Left: protocol.Up, protocol.Right: protocol.Up}
	ada, bob := across[snakeNamed(start, "ada").Dir], across[snakeNamed(start, "bob").Dir].Opposite()
	c.AwaitText("WASD/Arrows")
	c.Press(map[protocol.Dir]string{protocol.Up: "w", protocol.Left: "a"}[ada], map[protocol.Dir]string{protocol.Down: "Down", protocol.Right: "Right"}[bob])
	eve.AwaitFrame("each to turn their own way", func(f *protocol.Frame) bool {
		return snakeNamed(f, "ada").Dir == ada && snakeNamed(f, "bob").Dir == bob
	})

	eve.Send(`{"type":"kick","id":%d}`, snakeNamed(start, "ada").ID)
	c.AwaitText("ada: ", "removed")
	if f := eve.AwaitFrame("ada to be gone", func(f *protocol.Frame) bool { return snakeNamed(f, "ada") == nil }); snakeNamed(f, "bob").Away {
		t.Error("bob has gone too")
	}
}
