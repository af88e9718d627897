package e2e

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// onEachServer runs test against today's server and each released one.
func onEachServer(t *testing.T, test func(*testing.T, *testServer)) {
	t.Parallel()
	t.Run("today", func(t *testing.T) {
		t.Parallel()
		test(t, startServer(t))
	})
	t.Run("released", func(t *testing.T) {
		forEachRelease(t, func(t *testing.T, old release) { test(t, startReleasedServer(t, old)) })
	})
}

func awaitAnswer(t *testing.T, answer <-chan client.Answer) client.Answer {
	t.Helper()
	select {
	case got := <-answer:
		return got
	case <-time.After(patience):
		t.Fatal("no answer came")
		return client.Answer{}
	}
}

func expectUnanswered(t *testing.T, answer <-chan client.Answer) {
	t.Helper()
	err := awaitAnswer(t, answer).Err
	if failure, ok := errors.AsType[*client.Error](err); !ok || failure.Kind != client.Unanswered {
		t.Errorf("got %v, want no answer", err)
	}
}

func TestEachRequestGetsItsOwnAnswer(t *testing.T) {
	onEachServer(t, func(t *testing.T, s *testServer) {
		server := client.Server{Address: client.Address{Host: s.Address}, Token: "0123456789abcdef"}
		ada, err := server.Join(t.Context(), "otter", protocol.Join{Name: "ada", Mode: "pond"})
		if err != nil {
			t.Fatal(err)
		}
		defer ada.Close()
		lock := &protocol.Lock{Locked: true}
		// All are on their way before any is answered.
		early, ready, save := ada.Request(&protocol.Save{}), ada.Request(&protocol.Ready{}), ada.Request(&protocol.Save{})
		kick, locked, turn := ada.Request(&protocol.Kick{ID: 99}), ada.Request(lock), ada.Request(&protocol.Turn{})

		simExpectCode(t, awaitAnswer(t, early).Err, protocol.CodeNotAllowed)
		simExpectCode(t, awaitAnswer(t, kick).Err, protocol.CodeNotAllowed)
		simExpectCode(t, awaitAnswer(t, turn).Err, protocol.CodeBadMessage)
		if a, b := awaitAnswer(t, ready), awaitAnswer(t, locked); a != (client.Answer{}) || b != (client.Answer{}) || lock.Request != 0 {
			t.Errorf("ready got %+v, and %+v got %+v", a, lock, b)
		}
		saved := awaitAnswer(t, save)
		if saves, err := server.Saves(t.Context()); err != nil || len(saves) != 1 || saves[0].ID != saved.SaveID {
			t.Errorf("the answer is %+v, and the saves are %+v, %v", saved, saves, err)
		}
		if len(ada.Events()) > 0 {
			t.Errorf("%+v came as an event too", <-ada.Events())
		}
		if released := s.Program != ""; released {
			simExpectCode(t, awaitAnswer(t, ada.Request(&protocol.End{})).Err, protocol.CodeUnknownType)
			simExpectCode(t, awaitAnswer(t, ada.Request(&protocol.Ready{Ready: new(false)})).Err, protocol.CodeUnknownType)
		}
	})
}

func TestARequestFailsWhenTheLinkIsDownOrBreaksFirst(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		ada := route.join("otter", simPond("ada"))
		route.stall(time.Second)
		var answers []<-chan client.Answer
		for range 100 {
			answers = append(answers, ada.Request(&protocol.Lock{}))
		}
		if len(answers[0]) > 0 || len(answers[99]) == 0 {
			t.Error("the first request should wait, and the last be one too many")
		}
		route.cut(3 * time.Second)
		for _, answer := range answers {
			expectUnanswered(t, answer)
		}
		expectUnanswered(t, ada.Request(&protocol.Lock{}))
		expectUnanswered(t, ada.Request(&protocol.Save{}))
		simAwait(t, ada, "the link", simConnected)
		if err := awaitAnswer(t, ada.Request(&protocol.Lock{Locked: true})).Err; err != nil {
			t.Error(err)
		}
	})
}

func TestAWatcherTakesAFreeSeatAndKeepsItThroughADrop(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		route := w.nearby()
		ada := w.nearby().join("otter", protocol.Join{Name: "ada", Options: protocol.Options{MaxPlayers: new(2)}})
		eve := route.join("otter", protocol.Join{Name: "eve", Watch: true})

		ada.Send(&protocol.Lock{Locked: true})
		simAwait(t, eve, "the lock", func(v client.View) bool { return v.Frame.Locked })
		simExpectCode(t, awaitAnswer(t, eve.TakeSeat()).Err, protocol.CodeRoomLocked)
		ada.Send(&protocol.Lock{})
		simAwait(t, eve, "the room to open", func(v client.View) bool { return !v.Frame.Locked })

		answer := eve.TakeSeat()
		if eve.View(time.Now()).Reconnecting {
			t.Error("taking a seat shows as a broken link")
		}
		err, you := awaitAnswer(t, answer).Err, eve.Joined().You
		if snake := simLatest(eve).Snake(you); err != nil || snake == nil || snake.Name != "eve" {
			t.Fatalf("got %v, and snake %+v", err, snake)
		}
		route.cut(time.Second)
		simAwait(t, eve, "the drop to show", simReconnecting)
		if simAwait(t, eve, "the link", simConnected); eve.Joined().You != you {
			t.Errorf("she came back as snake %d, not %d", eve.Joined().You, you)
		}
	})
}

func TestThoseInLineAreSeatedInTurnAlsoAfterARestart(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		ada := w.nearby().join("otter", protocol.Join{Name: "ada", Options: protocol.Options{MaxPlayers: new(1)}})
		lin := w.nearby().join("otter", protocol.Join{Name: "lin", Queue: true})
		eve := w.nearby().join("otter", protocol.Join{Name: "eve", Watch: true})
		if err := awaitAnswer(t, eve.TakeSeat()).Err; err != nil || !eve.Joined().Queued || !lin.Joined().Queued {
			t.Fatalf("got %v, %+v and %+v", err, lin.Joined(), eve.Joined())
		}
		seated := func(s *client.Session) func(client.View) bool {
			return func(v client.View) bool { return v.Frame.Snake(s.Joined().You) != nil && !v.Reconnecting }
		}
		ada.Close()
		if simAwait(t, lin, "a seat", seated(lin)); !eve.Joined().Queued {
			t.Fatal("the second in line is no longer there")
		}
		w.stop()
		w.start()
		time.Sleep(5 * time.Second)
		lin.Close()
		simAwait(t, eve, "a seat", seated(eve))
	})
}

func TestDisconnectingKeepsTheSeat(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		lin, ada := w.nearby().join("otter", simPond("lin")), w.nearby().join("otter", simPond("ada"))
		seat := ada.Joined()
		ada.Disconnect()
		if err := ada.View(time.Now()).Err; !errors.Is(err, client.ErrClosed) {
			t.Errorf("the session says %v", err)
		}
		time.Sleep(10 * time.Second)
		if snake := simLatest(lin).Snake(seat.You); snake == nil || !snake.Away {
			t.Fatalf("her seat is %+v", snake)
		}
		if back := w.nearby().join("otter", protocol.Join{Name: "ada", Resume: seat.Resume}); back.Joined().You != seat.You {
			t.Errorf("she came back as %+v", back.Joined())
		}
	})
}

func TestAnIntentDoesNotStandInTheWayOfComingBackAfterARestart(t *testing.T) {
	simTest(t, func(t *testing.T, w *simWorld) {
		ada := w.nearby().join("otter", protocol.Join{Name: "ada", Intent: protocol.IntentNew})
		// The server keeps no room that has only a watcher left.
		lin := w.nearby().join("heron", protocol.Join{Name: "lin"})
		eve := w.nearby().join("heron", protocol.Join{Name: "eve", Watch: true, Intent: protocol.IntentExisting})
		simAwait(t, lin, "the audience", func(client.View) bool { return lin.Audience().Watching == 1 })
		lin.Close()
		w.stop()
		for _, session := range []*client.Session{ada, eve} {
			simAwait(t, session, "the stop to show", simReconnecting)
		}
		w.start()
		for _, session := range []*client.Session{ada, eve} {
			if err := simAwait(t, session, "the link", simConnected).Err; err != nil {
				t.Error(err)
			}
		}
	})
}

func TestAKeyStraightAheadEndsTheDodgingAfterADrop(t *testing.T) {
	for name, pressed := range map[string]bool{"with the key": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			simTest(t, func(t *testing.T, w *simWorld) {
				route := w.nearby()
				small := protocol.Options{Width: new(10), Height: new(10), MaxPlayers: new(2), Bots: new(0), Seed: new(int64(1))}
				ada := route.join("otter", protocol.Join{Name: "ada", Options: small})
				simStart(t, ada, w.nearby().join("otter", protocol.Join{Name: "lin"}))
				route.cut(time.Second)
				simAwait(t, ada, "the drop to show", simReconnecting)
				you := ada.Joined().You
				if snake := simAwait(t, ada, "the link", simConnected).Frame.Snake(you); pressed {
					ada.Steer(snake.Dir)
				}
				time.Sleep(1500 * time.Millisecond)
				crashed := slices.ContainsFunc(ada.Recent(), func(f *protocol.Frame) bool { return f.Snake(you).Death.Cause != "" })
				if crashed != pressed {
					t.Errorf("the snake crashed: %v", crashed)
				}
			})
		})
	}
}

// pageSessions gives a script the page's own Session class, and ways to wait on one.
const pageSessions = `
	const { Session } = await load("net/session.js");
	const until = (session, done) => new Promise((resolve, reject) => {
		session.on("change", () => done() && resolve(session));
		session.on("ended", reject);
		if (done()) resolve(session);
	});
	const join = (fields) => {
		const session = new Session(new URL("/", location), "otter", fields);
		return until(session, () => session.connected);
	};
	const outcome = (promise) => promise.then((id) => (id ? "saved" : "done"), (refusal) => refusal.code);`

// splitSite returns an address with one server's page and another's rooms.
func splitSite(t *testing.T, page, rooms *testServer) string {
	routes := http.NewServeMux()
	for path, s := range map[string]*testServer{"/": page, "/ws": rooms} {
		routes.Handle(path, httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.Address}))
	}
	front := httptest.NewServer(routes)
	t.Cleanup(front.Close)
	return front.Listener.Addr().String()
}

func TestTheBrowsersSessionMakesRequestsAndTakesAndKeepsSeats(t *testing.T) {
	onEachServer(t, func(t *testing.T, s *testServer) {
		link, page := startProxy(t, splitSite(t, startServer(t), s)), startBrowser(t)
		page.Open(link.URL + "/")
		eventually(t, "the page", func() bool { return page.Eval("document.readyState + location.protocol") == "completehttp:" })

		got := page.inPage(pageSessions + `
			const ada = (window.ada = await join({name: "ada", mode: "pond", token: "0123456789abcdef", intent: "new", options: {max_players: 2}}));
			const said = [];
			for (const type of ["saved", "refused"]) ada.on(type, () => said.push("event"));
			const requests = [{type: "save"}, {type: "ready"}, {type: "save"}, {type: "kick", id: 99}, {type: "pause", paused: true}];
			said.push(...(await Promise.all(requests.map((request) => outcome(ada.request(request))))));

			const lin = await join({name: "lin"});
			const eve = await join({name: "eve", watch: true});
			said.push(await outcome(eve.takeSeat()));
			await until(eve, () => eve.connected);
			lin.close();
			await until(eve, () => eve.frame.snakes.length === 1);
			said.push(await outcome(eve.takeSeat()), eve.own.name);
			eve.disconnect();
			await until(ada, () => ada.frame.snakes.some((snake) => snake.name === "eve" && snake.away));
			return said.join(" ")`)
		if want := "not_allowed done saved not_allowed done room_full done eve"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}

		link.Stall()
		page.inPage(pageSessions + `window.cutOff = outcome(ada.request({type: "lock", locked: true}))`)
		link.Cut()
		if got := page.inPage(pageSessions + `return [await cutOff, await outcome(ada.request({type: "save"}))].join(" ")`); got != "unanswered unanswered" {
			t.Errorf("without a link: %s", got)
		}
		// The outage outlasts the first try, so that the probe is used.
		time.Sleep(500 * time.Millisecond)
		link.Restore()
		if got := page.inPage(pageSessions + `await until(ada, () => ada.connected); return outcome(ada.request({type: "lock", locked: true}))`); got != "done" {
			t.Errorf("after the outage: %s", got)
		}
	})
}
