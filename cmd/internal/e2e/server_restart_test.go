package e2e

import (
	"testing"

	"snake.example/snake/protocol"
)

func resumeSeat(s site, old *player) *player {
	s.t.Helper()
	p := s.Join(old.Room, `"name":"anyone","resume":%q`, old.Resume)
	was, is := old.Frame.Snake(old.You), p.Frame.Snake(p.You)
	if p.Room != old.Room || p.You != old.You || is.Name != was.Name || is.Color != was.Color || len(p.Frame.Snakes) != len(old.Frame.Snakes) {
		s.t.Fatalf("left %+v in %s, came back to %+v in %s", was, old.Room, p.Frame.Snakes, p.Room)
	}
	return p
}

func startSharedPond(s site) (ada, bob *player) {
	s.t.Helper()
	ada = s.Join("den", `"name":"ada","mode":"pond","options":{"private":true,"countdown":1}`)
	bob = s.Join(ada.Room, `"name":"bob"`)
	ada.Send(`{"type":"ready"}`)
	bob.Send(`{"type":"ready"}`)
	awaitTicks(ada, 3)
	awaitTicks(bob, 3)
	return ada, bob
}

func TestARestartLosesNotATick(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada, bob := startSharedPond(s.site)
	s.Restart()
	ada.AwaitClose()
	last := ada.Frame

	ada = resumeSeat(s.site, ada)
	f := ada.AwaitPhase(protocol.PhaseCountdown).Clone()
	if !f.Snake(bob.You).Away {
		t.Error("the seat of the player who is not back yet must show as away")
	}
	f.Snake(bob.You).Away, f.Countdown = false, 0
	expectSameGame(t, f, last)
	awaitTicks(resumeSeat(s.site, bob), 2)
}

func TestAKillLosesAtMostFiveSeconds(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada, bob := startSharedPond(s.site)
	fiveSeconds := 5000 / ada.Frame.TickMS
	awaitTicks(ada, fiveSeconds*3/2)
	s.Kill()
	ada.AwaitClose()
	reached := ada.Frame.Tick

	s.Start()
	ada, bob = resumeSeat(s.site, ada), resumeSeat(s.site, bob)
	if lost := reached - ada.AwaitPhase(protocol.PhaseCountdown).Tick; lost < -1 || lost > fiveSeconds {
		t.Errorf("play went back %d ticks from %d", lost, reached)
	}
	heading := bob.Frame.Snake(bob.You).Dir
	bob.Send(`{"type":"turn","dir":"up"}`) // one of these two is a turn
	bob.Send(`{"type":"turn","dir":"left"}`)
	ada.AwaitFrame("the other player to steer again", func(f *protocol.Frame) bool { return f.Snake(bob.You).Dir != heading })
}

func TestANewConnectionTakesOverItsSeatFromTheOld(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	old := startRound(s.site, "", soloPond, "")
	p := resumeSeat(s.site, old)
	expectDismissal(t, old, protocol.CodeReplaced, noRetry)
	old.Cut()
	if f := awaitTicks(p, 5); f.Snake(p.You).Away {
		t.Error("the old connection's goodbye cost the new one its seat")
	}
}

func TestAFinishedGameIsStoredOnceAcrossRestarts(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	p := crashSolo(s.site, "", `"name":"ada","token":"`+adasToken+`"`, "")
	for range 2 {
		s.Restart()
		if f := resumeSeat(s.site, p).Frame; f.Phase != protocol.PhaseOver || f.Replay != p.Frame.Replay {
			t.Errorf("the results did not come back: %+v", f)
		}
	}
	var history protocol.History
	if s.As(adasToken).GetJSON("/api/v1/history", &history); len(history.Games) != 1 {
		t.Errorf("got %+v", history)
	}
}
