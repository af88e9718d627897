package e2e

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// simTest runs a test on fake time, against a real server.
func simTest(t *testing.T, test func(*testing.T, *simWorld)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, newSimWorld(t, server.Config{})) })
}

func (w *simWorld) nearby() *simRoute { return w.route(10*time.Millisecond, 0) }

func simReconnecting(v client.View) bool { return v.Reconnecting }
func simConnected(v client.View) bool    { return !v.Reconnecting }
func simEnded(v client.View) bool        { return v.Err != nil }

func simExpectCode(t *testing.T, err error, want protocol.Code) {
	t.Helper()
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// simScore steers a pond snake toward the food until it has eaten.
func simScore(t *testing.T, session *client.Session) {
	t.Helper()
	simAwait(t, session, "a point", func(v client.View) bool {
		snake, food := v.Frame.Snake(session.Joined().You), v.Frame.Food[0]
		if snake.Dir == protocol.Left || snake.Dir == protocol.Right {
			if snake.Body[0].X == food.X {
				session.Steer(protocol.Down)
			}
		} else if snake.Body[0].X != food.X {
			session.Steer(protocol.Right)
		}
		return snake.Score > 0
	})
}

func TestAShortDropGivesBackSeatColourAndScore(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		lin, ada := w.nearby().join("otter", simPond("lin")), route.join("otter", simPond("ada"))
		simStart(t, lin, ada)
		simScore(t, ada)
		you := ada.Joined().You
		before := *simLatest(ada).Snake(you)

		route.cut(3 * time.Second)
		simAwait(t, ada, "the drop to show", simReconnecting)
		simAwait(t, lin, "ada to be marked away", func(v client.View) bool { return v.Frame.Snake(you).Away })
		if ada.Send(&protocol.Ready{}) {
			t.Error("a message was taken while the link was down")
		}
		back := simAwait(t, ada, "the link", simConnected).Frame
		if after := back.Snake(you); ada.Joined().You != you || after.Seat != before.Seat || after.Score != before.Score || len(back.Snakes) != 2 {
			t.Errorf("left as %+v, and came back to %+v", before, back.Snakes)
		}
		if landed := newLagPlayer(ada).play(20); landed < 0.9 {
			t.Errorf("afterwards %.0f%% of turns landed", 100*landed)
		}
	})
}

func TestAGameAloneWaitsForItsPlayerInItsPrivateRoom(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route, join := w.nearby(), simPond("ada")
		join.Options.Private = true
		ada := route.join("", join)
		simStart(t, ada)
		time.Sleep(5 * time.Second)
		room, tick := ada.Joined().Room, simLatest(ada).Tick

		route.cut(20 * time.Second)
		simAwait(t, ada, "the drop to show", simReconnecting)
		if back := simAwait(t, ada, "the link", simConnected).Frame; ada.Joined().Room != room || back.Tick > tick+1 || back.Tick < tick {
			t.Errorf("left %s at tick %d, and came back to %s at %d", room, tick, ada.Joined().Room, back.Tick)
		}
	})
}

func TestAStalledPlayerHoldsUpNobodyAndResumesAtThePresent(t *testing.T) {
	for _, stall := range []time.Duration{5 * time.Second, 15 * time.Second} {
		t.Run(stall.String(), func(t *testing.T) {
			simTest(t, func(t *testing.T, w *simWorld) {
				route := w.nearby()
				lin, ada := w.nearby().join("otter", simPond("lin")), route.join("otter", simPond("ada"))
				simStart(t, lin, ada)
				route.stall(stall)
				for end := time.Now().Add(stall); time.Now().Before(end); {
					tick := simLatest(lin).Tick
					if time.Sleep(lagTick); simLatest(lin).Tick > tick+2 {
						t.Fatal("lin's frames came in a burst")
					}
				}
				if ticks := simLatest(lin).Tick; ticks < int(stall/lagTick)-1 {
					t.Errorf("lin got %d ticks in %v", ticks, stall)
				}
				time.Sleep(2 * time.Second)
				synctest.Wait()
				frames, skipped := ada.Recent(), false
				for i := 1; i < len(frames); i++ {
					skipped = skipped || frames[i].Tick > frames[i-1].Tick+1
				}
				if !simLatest(ada).Equal(simLatest(lin)) || !skipped && route.dialCount() == 1 {
					t.Errorf("ada is at tick %d and lin at %d; skipped forward: %v", simLatest(ada).Tick, simLatest(lin).Tick, skipped)
				}
			})
		})
	}
}

func TestABotThatStopsReadingHoldsUpNobody(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		lin, bot := w.nearby().join("otter", simPond("lin")), w.nearby().join("otter", simPond("bot"))
		simStart(t, lin, bot)
		if _, err := bot.Next(t.Context()); err != nil {
			t.Fatal(err)
		}
		time.Sleep(50 * time.Second)
		present := simLatest(lin).Tick
		if present < int(50*time.Second/lagTick)-1 {
			t.Errorf("lin is at tick %d", present)
		}
		for read := 0; ; read++ {
			if frame, err := bot.Next(t.Context()); err != nil || read > 300 {
				t.Fatalf("after %d frames: %v", read, err)
			} else if frame.Tick >= present {
				return
			}
		}
	})
}

func TestAnIdleLobbyKeepsItsOneConnection(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.route(150*time.Millisecond, 50*time.Millisecond)
		ada := route.join("otter", protocol.Join{Name: "ada"})
		time.Sleep(10 * time.Minute)
		if view := ada.View(time.Now()); view.Err != nil || view.Reconnecting || route.dialCount() != 1 || view.RTT < 200*time.Millisecond {
			t.Errorf("after %d connections: %+v", route.dialCount(), view)
		}
	})
}

func TestPlayersAndWatchersFindTheirWayBackAfterARestart(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		ada := w.nearby().join("otter", simPond("ada"))
		watcher := w.nearby().join("otter", protocol.Join{Name: "lin", Watch: true})
		simStart(t, ada)
		simScore(t, ada)
		w.stop()
		left := simAwait(t, ada, "the drop to show", simReconnecting).Frame
		time.Sleep(40 * time.Second)
		w.start()
		for _, session := range []*client.Session{ada, watcher} {
			simAwait(t, session, "play to go on", func(v client.View) bool {
				return v.Frame.Tick > left.Tick && v.Frame.Snakes[0].Score >= left.Snakes[0].Score
			})
		}
	})
}

func TestALongDropSaysThatTheSeatIsGone(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		ada := route.join("otter", simPond("ada"))
		route.cut(protocol.SeatHold + 10*time.Second)
		simExpectCode(t, simAwait(t, ada, "the end", simEnded).Err, protocol.CodeUnknownResume)
	})
}

func TestReconnectingBacksOffAndFinallyGivesUp(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		ada := route.join("otter", simPond("ada"))
		route.cut(time.Hour)
		start := time.Now()
		failure, ok := errors.AsType[*client.Error](simAwait(t, ada, "the end", simEnded).Err)
		if tried := time.Since(start); !ok || failure.Kind != client.Lost || tried < time.Minute || tried > 62*time.Second || route.dialCount() > 65 {
			t.Errorf("got %v after %v and %d tries", failure, tried, route.dialCount())
		}
	})
}

func TestAKickedPlayerDoesNotReconnect(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		host, ada := w.nearby().join("otter", simPond("lin")), route.join("otter", simPond("ada"))
		host.Send(&protocol.Kick{ID: ada.Joined().You})
		simExpectCode(t, simAwait(t, ada, "the end", simEnded).Err, protocol.CodeKicked)
		if time.Sleep(time.Minute); route.dialCount() != 1 {
			t.Errorf("it connected %d times", route.dialCount())
		}
	})
}

func TestLeavingGivesUpTheSeatAtOnceAndForGood(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		lin, ada := w.nearby().join("otter", simPond("lin")), route.join("otter", simPond("ada"))
		ada.Send(&protocol.Chat{Text: "bye"})
		ada.Send(&protocol.Leave{})
		time.Sleep(2 * time.Second)
		if err := ada.View(time.Now()).Err; !errors.Is(err, client.ErrClosed) || route.dialCount() != 1 || len(simLatest(lin).Snakes) != 1 || len(lin.Events()) != 1 {
			t.Errorf("%v after %d connections; lin sees %+v and %d events", err, route.dialCount(), simLatest(lin).Snakes, len(lin.Events()))
		}
	})
}

func TestClosingADeadLinkTakesASecondAtMost(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		ada := route.join("otter", simPond("ada"))
		route.stall(20 * time.Second)
		start := time.Now()
		if ada.Close(); time.Since(start) > time.Second {
			t.Errorf("it took %v", time.Since(start))
		}
	})
}
