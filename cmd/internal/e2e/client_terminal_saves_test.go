package e2e

import (
	"os"
	"strings"
	"testing"
)

func startPond(t *testing.T, s *testServer) *terminal {
	t.Helper()
	c := startClient(t, clientEnv(t), s.Address, "--mode", "pond")
	c.AwaitText("grow to 500", "0:01")
	return c
}

func (term *terminal) endGame() {
	term.t.Helper()
	term.Press("Escape")
	term.Choose("End game")
	term.Answer("End this game now?")
}

func TestATerminalGameCanBeEndedAndAnotherGoIsPractice(t *testing.T) {
	t.Parallel()
	c := startPond(t, startServer(t))
	c.Press("q")
	c.AwaitText("Game saved")
	c.Choose("Continue")
	c.Answer("X delete")
	c.Answer("Game restored")
	c.AwaitGone("Game restored")
	c.endGame()
	mustLack(t, c.AwaitText("You ended the game", "Play again?"), "unranked")
	c.Press("n")

	c.Choose("Continue")
	c.Answer("Pond practice")
	c.AwaitText("This is practice")
	c.endGame()
	mustLack(t, c.AwaitText("Play again?", "unranked: practice"), "New best")
	c.Press("n")

	c.Choose("Scores")
	mustMatch(t, c.AwaitText("Games played: 2", "unranked: practice"), `2 +\d+ +Pond.* unranked .*\n +1 +\d+ +Pond`)
	c.Press("q")
	c.Choose("Replays")
	if screen := c.AwaitText("Enter watch"); strings.Count(screen, "Pond") != 2 {
		t.Errorf("two finished goes should have a replay each:\n%s", screen)
	}
	c.Press("Down", "Enter")
	mustLack(t, c.AwaitText("Replay · Pond", "grow to 500"), "/ 0:00")
}

func TestTheTerminalResumesASaveOfACrashedSnake(t *testing.T) {
	t.Parallel()
	c := startClient(t, clientEnv(t), "--mode", "race", "--speed", "easy")
	c.AwaitText("X why?")
	c.Press("q")
	c.AwaitText("Game saved")
	c.Choose("Continue")
	c.Answer("X delete")
	c.AwaitText("first to 20")
	eventually(t, "the race to go on", func() bool {
		c.Press("Up")
		return containsAll(c.Screen(), []string{"steer", "Space pause"})
	})
}

func TestATerminalGameStaysPausedAndIsSavedOnceTheServerIsBack(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := startPond(t, s)
	s.Stop()
	c.AwaitText("Reconnecting", "Q save")
	c.Press("Escape")
	c.AwaitText("Save and leave")
	s.Start()
	c.AwaitText("Save and leave", "Space resume")

	s.Stop()
	c.Choose("Save and leave")
	c.AwaitText("The server is away")
	s.Start()
	c.AwaitText("Game saved")
	c.Choose("Continue")
	c.AwaitText("Pond", "X delete")
}

func TestTheTerminalAsksBeforeItDropsASoloGame(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := startPond(t, s)
	c.Press("Escape")
	c.Choose("Leave without saving")
	c.AwaitText("without saving it?")
	c.Press("n")

	if err := os.RemoveAll(s.Data); err != nil {
		t.Fatal(err)
	}
	for _, way := range []string{"q", "C-c"} {
		c.AwaitGone("leave anyway")
		c.Press(way)
		c.AwaitText("not saved", "leave anyway")
		c.Press("n")
	}
	c.AwaitGone("leave anyway")
	c.Press("C-c")
	c.Answer("leave anyway")
	if code := c.Wait(); code != 0 {
		t.Errorf("the exit code is %d", code)
	}
}

func TestClosingAnSSHConnectionSavesASoloGame(t *testing.T) {
	t.Parallel()
	s, key := startSSHServer(t), newSSHKey(t)
	first := s.Visit(key, "ada@127.0.0.1")
	first.openFromMenu("Solo")
	first.Choose("Pond")
	first.Answer("Enter play")
	first.AwaitText("0:01")
	first.Close()
	second := s.Visit(key, "ada@127.0.0.1")
	second.openFromMenu("Continue")
	second.AwaitText("Pond", "X delete")
}
