package e2e

import (
	"regexp"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

const (
	bobJoins = `"name":"bob","token":"bob-bob-bob-bob-bob-bob-bob-bob-bob"`
	eveJoins = `"name":"eve","token":"eve-eve-eve-eve-eve-eve-eve-eve-eve"`
)

// Choose moves the cursor of a menu to the row with that label, and presses Enter.
func (term *terminal) Choose(label string) {
	term.t.Helper()
	chosen := regexp.MustCompile(`› (\d  )?` + regexp.QuoteMeta(label))
	cursor := regexp.MustCompile(`(?m)(^|  | )› \S.{0,12}`)
	for screen := term.AwaitText(label, "›"); !chosen.MatchString(screen); {
		before := strings.Join(cursor.FindAllString(screen, -1), "")
		term.Press("Down")
		eventually(term.t, "the cursor to move towards "+label, func() bool {
			screen = term.Screen()
			return strings.Join(cursor.FindAllString(screen, -1), "") != before
		})
	}
	term.Press("Enter")
}

// Answer presses Enter once the question is there.
func (term *terminal) Answer(question string) {
	term.t.Helper()
	term.AwaitText(question)
	term.Press("Enter")
}

func (term *terminal) AwaitGone(text string) {
	term.t.Helper()
	eventually(term.t, text+" to leave the terminal", func() bool { return !strings.Contains(term.Screen(), text) })
}

func (term *terminal) openFromMenu(entry string) {
	term.t.Helper()
	term.Answer("Press any key")
	term.Choose(entry)
}

func (term *terminal) joinByName(typed string) {
	term.t.Helper()
	term.Choose("Join a room by name")
	term.AwaitText("whole name")
	term.Type(typed)
	term.Press("Enter")
}

func enterDen(t *testing.T, s *testServer, env []string, args ...string) *terminal {
	t.Helper()
	c := startClient(t, env, append([]string{s.Address, "--room", "den", "--name", "ada"}, args...)...)
	c.AwaitText("room den")
	return c
}

func mustLack(t testing.TB, screen string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(screen, text) {
			t.Errorf("%q shows in:\n%s", text, screen)
		}
	}
}

func TestTheTerminalShowsWhoLastedLongerAndKeepsTheResult(t *testing.T) {
	t.Parallel()
	s, env := startServer(t), clientEnv(t)
	bob := s.Join("den", bobJoins+`,"mode":"survival","options":{"bots":0,"countdown":0,"tick_ms":60,"width":16,"height":16}`)
	c := enterDen(t, s, env)
	c.AwaitText("last one alive", "the edges close in")
	bob.AwaitFrame("ada", func(f *protocol.Frame) bool { return snakeNamed(f, "ada") != nil })
	bob.Send(`{"type":"ready"}`)
	c.Press("Enter")
	bob.AwaitPhase(protocol.PhasePlaying)
	clockwise := map[protocol.Dir]protocol.Dir{protocol.Up: protocol.Right, protocol.Right: protocol.Down, protocol.Down: protocol.Left, protocol.Left: protocol.Up}
	for bob.Frame.Phase != protocol.PhaseOver {
		bob.Send(`{"type":"turn","dir":%q}`, clockwise[snakeNamed(bob.Frame, "bob").Dir])
		bob.Await("frame")
	}
	results := `(?s)bob wins!.*Lasted.*★ +██ bob +(host +)?\d+ s.*2 +██ ada +you +\d+ s`
	mustMatch(t, c.AwaitText("rematch"), results)
	bob.Send(`{"type":"leave"}`)
	mustMatch(t, c.AwaitText("left"), results)
	mustMatch(t, enterDen(t, s, env, "--watch").AwaitText("You are watching"), `(?s)bob wins!.*★ +██ bob.*2 +██ ada`)
}

func TestTheTerminalGetsItsSeatAndRoleBackAfterCtrlC(t *testing.T) {
	t.Parallel()
	s, env := startServer(t), clientEnv(t)
	c := enterDen(t, s, env)
	c.AwaitText("you have made it")
	bob := s.Join("den", bobJoins)
	seat := snakeNamed(bob.Frame, "ada").ID
	c.AwaitText("bob")
	c.Press("C-c")
	c.Wait()
	bob.AwaitFrame("a held seat", func(f *protocol.Frame) bool { return f.Snake(seat) != nil && f.Snake(seat).Away })
	mustLack(t, enterDen(t, s, env).AwaitText("you host"), "ada 2", "you have made it")
	bob.AwaitFrame("the same seat", func(f *protocol.Frame) bool { return f.Snake(seat) != nil && !f.Snake(seat).Away })
}

func TestAHostInTheTerminalRemovesAWatcherUndoesItLocksAndHandsOver(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := enterDen(t, s, clientEnv(t))
	bob, eve := s.Join("den", bobJoins), s.Join("den", eveJoins+`,"watch":true`)
	s.Join("den", `"name":"robo","bot":true`)
	eve.Send(`{"type":"chat","text":"trust me"}`)
	mustMatch(t, c.AwaitText("eve (watching): trust me", "Watching: eve", "robo"), `robo +bot`)

	c.Press("m")
	c.Choose("eve")
	c.Choose("Kick")
	c.Answer("Remove eve")
	eve.AwaitError(protocol.CodeKicked)
	c.AwaitText("Kept out")
	if _, refusal := s.TryJoin("den", eveJoins); refusal == nil {
		t.Fatal("eve came back")
	}
	c.Choose("eve")
	c.Choose("Let back in")
	c.AwaitGone("Let back in")
	c.AwaitGone("Kept out")
	s.Join("den", eveJoins+`,"watch":true`)

	c.Choose("Lock the room")
	c.AwaitText("Unlock the room")
	stranger := startClient(t, clientEnv(t), s.Address)
	stranger.openFromMenu("Rooms")
	stranger.AwaitText("locked den")

	c.Choose("bob")
	c.Choose("Make host")
	c.Answer("Make bob the host")
	bob.AwaitFrame("the role", func(f *protocol.Frame) bool { return f.Host == snakeNamed(f, "bob").ID })
	c.AwaitText("M who is here")
}

func TestAnArenaIsChosenOnPurposeAndLeftForALobby(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := enterDen(t, s, clientEnv(t))
	eve := s.Join("den", eveJoins+`,"watch":true`)
	c.Press("m")
	c.AwaitText("‹ Race ›")
	c.Press("Right", "Right", "Right", "Right")
	c.AwaitText("‹ Arena ›")
	c.Choose("Lock the room")
	if f := eve.AwaitFrame("the lock", func(f *protocol.Frame) bool { return f.Locked }); f.Mode != "race" {
		t.Fatalf("moving over the modes made it %s", f.Mode)
	}
	c.Choose("Apply")
	c.AwaitText("Arena · room den", "take the lead", "Enter ready")
	c.Press("Enter")
	c.AwaitText("Rank ", "take the lead")
	c.Press("m")
	c.AwaitText("‹ Arena ›", "End game")
	c.Press("Left", "Left")
	c.Choose("Apply")
	c.Answer("This ends the round")
	c.AwaitText("Tron · room den", "Enter ready")
}

func TestATerminalWatcherWaitsForPlayersTakesAFreeSeatAndTakesReadyBack(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := enterDen(t, s, clientEnv(t), "--watch")
	c.AwaitText("Waiting for players")
	bob := s.Join("den", bobJoins+`,"mode":"survival","speed":"easy","options":{"max_players":2,"bots":0}`)
	eve := s.Join("den", eveJoins)
	mustLack(t, c.AwaitText("Survival", "After 67 seconds", "eve"), "play too")
	eve.Send(`{"type":"leave"}`)
	c.Answer("Enter play too")
	for _, ready := range []bool{true, false} {
		c.Answer(map[bool]string{true: "Enter ready", false: "Enter not ready"}[ready])
		bob.AwaitFrame("ada's word", func(f *protocol.Frame) bool {
			return snakeNamed(f, "ada") != nil && snakeNamed(f, "ada").Ready == ready
		})
	}
}

func TestTheTerminalReachesTheRightRoomOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.Join("den", bobJoins)
	private := s.Join("lair", eveJoins+`,"options":{"private":true}`)
	c := startClient(t, clientEnv(t), s.Address, "--name", "ada")
	c.openFromMenu("Rooms")

	c.joinByName("dne")
	c.Answer("make it")
	c.AwaitText("Open it", "dne")
	c.Choose("Name")
	c.AwaitText("Friends find the room")
	c.Press("C-u", "d", "e", "n", "Enter")
	c.Choose("Open it")
	c.AwaitText("already", "Enter join")
	c.Press("Escape")
	c.AwaitGone("already")
	c.Press("q")

	c.joinByName(s.URL + "/r/lair--abcdefghijklmnop")
	// A screen can be read half painted, so what the one before showed is waited out.
	c.AwaitText("has expired")
	c.AwaitGone("abcdefghijklmnop")
	mustLack(t, c.AwaitText("has expired"), "make it", "try again")
	c.Press("Enter")

	c.joinByName(s.URL + "/r/" + private.Room)
	c.AwaitText("room lair", "eve")
	ada := snakeNamed(private.AwaitFrame("ada", func(f *protocol.Frame) bool { return snakeNamed(f, "ada") != nil }), "ada")
	private.Send(`{"type":"kick","id":%d}`, ada.ID)
	c.AwaitText("removed you")
	c.AwaitGone(strings.TrimPrefix(private.Room, "lair"))
	screen := c.AwaitText("removed you")
	if mustLack(t, screen, "try again"); strings.Count(screen, "removed you") != 1 {
		t.Errorf("the refusal is repeated:\n%s", screen)
	}
	var list protocol.RoomList
	if s.GetJSON("/api/v1/rooms", &list); len(list.Rooms) != 1 {
		t.Errorf("the rooms are %+v", list.Rooms)
	}

	expired := startClient(t, clientEnv(t), s.URL+"/r/lair--abcdefghijklmnop")
	if expired.AwaitText("has expired"); expired.Wait() != 1 {
		t.Error("an expired link is no failure")
	}
}
