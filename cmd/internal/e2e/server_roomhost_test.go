package e2e

import (
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestOnlyTheHostKicksLocksAndSetsUp(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada, bob := s.Join("otter", `"name":"ada"`), s.Join("otter", `"name":"bob"`)
	for _, message := range []string{`"kick","id":1`, `"lock","locked":true`, `"setup","mode":"tron"`} {
		bob.Send(`{"type":%s}`, message)
		mustContain(t, bob.AwaitError(protocol.CodeNotHost), "ada")
	}
	ada.Send(`{"type":"leave"}`)
	bob.AwaitFrame("the role to pass on", func(f *protocol.Frame) bool { return f.Host == bob.You })
	bob.Send(`{"type":"setup","mode":"tron","speed":"hard"}`)
	if f := bob.AwaitFrame("the new mode", func(f *protocol.Frame) bool { return f.Mode == "tron" }); f.TickMS != 60 {
		t.Errorf("tron at Hard has a tick of %d ms", f.TickMS)
	}
	bob.Send(`{"type":"setup","mode":"chess"}`)
	bob.AwaitError(protocol.CodeUnknownMode)
	bob.Send(`{"type":"ready"}`)
	bob.Send(`{"type":"setup","mode":"race"}`)
	mustContain(t, bob.AwaitError(protocol.CodeNotAllowed), "between rounds")
}

func TestAKickedPlayerStaysOut(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada, bob := s.Join("otter", `"name":"ada"`), s.Join("otter", `"name":"bob","token":%q`, bobsToken)
	ada.Send(`{"type":"kick","id":%d}`, bob.You)
	expectDismissal(t, bob, protocol.CodeKicked, noRetry)
	expectRefusal(t, s.site, "otter", `"name":"bob","resume":"`+bob.Resume+`"`, protocol.CodeUnknownResume)
	expectRefusal(t, s.site, "otter", `"name":"bob","token":"`+bobsToken+`"`, protocol.CodeKicked)
	if elsewhere := s.Join("", `"name":"bob","token":%q`, bobsToken); elsewhere.Room == "otter" {
		t.Error("quick match led back into the room")
	}
	ada.Send(`{"type":"kick","id":99}`)
	ada.AwaitError(protocol.CodeNotAllowed)
	if ada.Frame.Snake(bob.You) != nil {
		t.Error("the kicked player's seat is still there")
	}
}

func TestALockedRoomLetsOnlyItsOwnPlayersBackIn(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada, bob := s.Join("otter", `"name":"ada"`), s.Join("otter", `"name":"bob"`)
	ada.Send(`{"type":"lock","locked":true}`)
	bob.AwaitFrame("the lock", func(f *protocol.Frame) bool { return f.Locked })
	expectRefusal(t, s.site, "otter", `"name":"cy"`, protocol.CodeRoomLocked, "locked")
	if s.Join("", `"name":"cy"`).Room == "otter" {
		t.Error("quick match led into a locked room")
	}
	bob.Cut()
	bob = s.Join("otter", `"name":"bob","resume":%q`, bob.Resume)
	ada.Send(`{"type":"lock","locked":false}`)
	bob.AwaitFrame("the lock to open", func(f *protocol.Frame) bool { return !f.Locked })
	s.Join("otter", `"name":"dee"`)
}

func TestChatIsOneCleanLineFromItsRealSender(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada, eve := s.Join("otter", `"name":"ada"`), s.Join("otter", `"name":"eve","watch":true`)
	for typed, want := range map[string]string{
		`again? 再来 <b>`:          "again? 再来 <b>",
		`\u001b[2Jone\nline`:     "one line",
		strings.Repeat("x", 999): strings.Repeat("x", 200),
	} {
		ada.Send(`{"type":"chat","text":"%s","name":"eve","from":7}`, typed)
		for _, p := range []*player{ada, eve} {
			if got := *decodeAs[protocol.Chat](t, p.Await("chat").Raw); got != (protocol.Chat{Text: want, From: ada.You, Name: "ada"}) {
				t.Errorf("got %+v, want %q from ada", got, want)
			}
		}
	}
	for range 20 {
		eve.Send(`{"type":"chat","text":"spam"}`)
	}
	mustContain(t, eve.AwaitError(protocol.CodeChatTooFast), "not sent")
	ada.Send(`{"type":"ready"}`)
	ada.Send(`{"type":"chat","text":"during the round"}`)
	ada.AwaitError(protocol.CodeNotAllowed)
}
