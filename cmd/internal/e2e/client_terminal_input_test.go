package e2e

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"snake.example/snake/protocol"
)

// Click presses the mouse on text, which no wide character may come before.
func (term *terminal) Click(text string) {
	term.t.Helper()
	for y, line := range strings.Split(term.AwaitText(text), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			at := fmt.Sprintf("\x1b[<0;%d;%d", utf8.RuneCountInString(before)+1, y+1)
			term.Type(at + "M" + at + "m")
			return
		}
	}
}

func (term *terminal) awaitMouse(flag string) {
	term.t.Helper()
	eventually(term.t, "mouse reports to be "+flag, func() bool {
		return strings.TrimSpace(term.Tmux("display", "-p", "#{mouse_any_flag}")) == flag
	})
}

func TestPastedChatStaysTextAndAnInvitationCanBeCopied(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := enterDen(t, s, clientEnv(t))
	s.Join("den", bobJoins)
	c.AwaitText("bob")
	for word, paste := range map[string][]string{"marked": {"paste-buffer", "-p"}, "bare": {"paste-buffer"}} {
		c.Tmux("set-buffer", "gg\nquite "+word+"\n")
		c.Click("T chat")
		c.AwaitText("Enter send")
		c.Tmux(paste...)
		c.AwaitText("› gg quite " + word)
		c.Press("Home", "Right", "M-BSpace", "KP7", "KPEnter")
		c.AwaitText("ada: 7g quite " + word)
	}

	c.Tmux("set-option", "-s", "set-clipboard", "on")
	c.awaitMouse("1")
	c.Click("C copy link")
	c.awaitMouse("0")
	eventually(t, "the link to be copied", func() bool { return strings.HasSuffix(c.Tmux("show-buffer"), "/r/den") })
	c.Press("Escape")
	c.awaitMouse("1")
	c.Type("\x1b[1089;5u") // Ctrl-C on a Russian keyboard, as kitty sends it
	c.Wait()
	c.awaitMouse("0")
}

func TestAnOfflineRoundAgainstChosenRivalsIsRestartedAndRated(t *testing.T) {
	t.Parallel()
	c := startClient(t, clientEnv(t))
	c.Click("Press any key")
	c.Click("Solo")
	c.Click("Tron")
	c.Click("Their level")
	c.AwaitText("‹ Level 1 ›")
	c.Click("‹")
	c.AwaitText("‹ Matched ›")
	c.Click("‹")
	c.AwaitText("‹ Perfect: Hard ›")
	c.Click("Normal")
	c.Answer("Enter restart")
	c.AwaitGone("Enter restart")
	c.AwaitText("steer")
	c.Type("й")
	c.AwaitText("Game saved")
	c.Click("Scores")
	c.AwaitText("Your rating", "Tron")
}

func TestAGameIsSavedOnceRoomIsMadeAmongAHundredSaves(t *testing.T) {
	t.Parallel()
	s, user := startServer(t), newRecordsUser(t)
	user.run(0, "import", iniFixture, s.Address)
	owner := s.As(user.token(strings.Replace(s.URL, "127.0.0.1", "localhost", 1)))
	var saves protocol.SaveList
	owner.GetJSON("/api/v1/saves", &saves)
	game := owner.Get("/api/v1/saves/" + saves.Saves[0].ID).Body
	for range 99 {
		mustContain(t, owner.Request("POST", "/api/v1/saves", game).Body, `"id"`)
	}
	c := startClient(t, user.env, s.Address, "--mode", "pond")
	c.AwaitText("grow to 500", "0:01")
	c.Press("q")
	c.AwaitText("R try again", "C saves")
	c.Press("c")
	c.AwaitText("X delete")
	c.Press("x")
	c.Answer("Delete the save")
	c.AwaitGone("Delete the save")
	c.AwaitText("X delete")
	c.Press("Escape")
	c.Click("R try again")
	c.AwaitText("Game saved")
}

func TestOverSSHThePlayersLocaleAndColoursCount(t *testing.T) {
	t.Parallel()
	s := startSSHServer(t)
	s.Stop()
	s.Env = append(s.Env, "LC_ALL=C", "NO_COLOR=1")
	s.Start()
	c := s.Visit("", "-o", "SetEnv=LANG=zh_CN.UTF-8", "ada@127.0.0.1")
	c.AwaitText("按任意键", "██")
	mustContain(t, c.Tmux("capture-pane", "-p", "-e"), "\x1b[38;5;")
}
