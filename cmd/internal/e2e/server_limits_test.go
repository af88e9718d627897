package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

func TestAClassroomBehindOneAddressAllJoin(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	// The bell rings, and all thirty connect before any of them is answered.
	var class []*player
	for range 30 {
		class = append(class, s.Dial(""))
	}
	for i, p := range class {
		p.Send(`{"type":"join","name":"pupil %d"}`, i)
	}
	rooms := map[string]int{}
	for _, p := range class {
		rooms[decodeAs[protocol.Joined](t, p.Await("joined").Raw).Room]++
	}
	if len(rooms) != 4 {
		t.Errorf("thirty players fit into four rooms of eight, but are in %v", rooms)
	}
}

func TestOneAddressHasSixtyFourConnections(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	first := s.Join("otter", `"name":"ada"`)
	for range 63 {
		s.Join("otter", `"name":"eve","watch":true`)
	}
	expectDismissal(t, s.Dial("otter"), protocol.CodeTooManyConnections, mayRetry, "64 connections", "--max-per-address")
	first.Cut()
	eventually(t, "a closed connection to stop counting", func() bool {
		_, refusal := s.TryJoin("otter", `"name":"bob"`)
		return refusal == nil
	})
}

// makeRooms makes and leaves up to n rooms, and returns the first refusal.
func makeRooms(s site, n int) (made int, refusal *protocol.Error) {
	for ; made < n; made++ {
		var p *player
		if p, refusal = s.TryJoin(fmt.Sprint("room", made), `"name":"ada","mode":"classic"`); refusal != nil {
			break
		}
		p.Send(`{"type":"leave"}`)
		p.AwaitClose()
	}
	return made, refusal
}

func TestOneAddressCannotMakeRoomsWithoutEnd(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.Join("otter", `"name":"ada"`)
	made, refusal := makeRooms(s.site, 1000)
	if made < 120 || refusal == nil || refusal.Code != protocol.CodeTooManyRooms || !strings.Contains(refusal.Message, "rooms a minute") {
		t.Errorf("made %d rooms, then got %+v", made, refusal)
	}
	s.Join("otter", `"name":"bob"`)
}

func TestOneAddressCannotAskWithoutEnd(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.Transport.DisableKeepAlives = false
	asked, answer := 0, s.Get("/api/v1/rooms")
	for ; answer.Status == http.StatusOK && asked < 20_000; asked++ {
		answer = s.Get("/api/v1/rooms")
	}
	expectStatus(t, answer, http.StatusTooManyRequests, "too_many_requests", "a second")
	expectStatus(t, s.Get("/healthz"), http.StatusOK)
	if asked < 1000 {
		t.Errorf("refused after only %d requests", asked)
	}
}

func TestZeroLiftsThePerAddressLimits(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--max-per-address", "0")
	for range 70 {
		s.Join("otter", `"name":"eve","watch":true`)
	}
	if made, refusal := makeRooms(s.site, 200); refusal != nil {
		t.Errorf("made %d rooms, then got %+v", made, refusal)
	}
}

func TestAFullServerNamesTheLimitAndRecovers(t *testing.T) {
	t.Parallel()
	for flag, limit := range map[string]string{"--max-rooms": "1 rooms", "--max-bots": "7 bots", "--max-cells": "1000 board cells"} {
		s := startServer(t, flag, strings.Fields(limit)[0])
		ada := s.Join("first", `"name":"ada"`)
		mayRetry.expect(t, expectRefusal(t, s.site, "second", `"name":"bob"`, protocol.CodeServerFull, limit))
		for _, p := range []*player{s.Join("first", `"name":"bob"`), ada} {
			p.Send(`{"type":"leave"}`)
			p.AwaitClose()
		}
		eventually(t, "the first room to go", func() bool { return s.Get("/api/v1/rooms").Body == `{"rooms":[]}` })
		s.Join("second", `"name":"bob"`)
	}
}

func TestAChangeOfModeCannotPassTheLimitOnCells(t *testing.T) {
	t.Parallel()
	p := startServer(t, "--max-cells", "1000").Join("", `"name":"ada"`)
	p.Send(`{"type":"setup","mode":"pond"}`)
	mustContain(t, p.AwaitError(protocol.CodeServerFull), "1000 board cells")
}

func TestWatchersPastTheLimitLeaveSeatsFree(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--max-watchers", "2")
	for range 2 {
		s.Join("otter", `"name":"eve","watch":true`)
	}
	expectRefusal(t, s.site, "otter", `"name":"eve","watch":true`, protocol.CodeWatchersFull, "2 watchers")
	s.Join("otter", `"name":"ada"`)
}

func TestAMessageCanBeFourKiB(t *testing.T) {
	t.Parallel()
	p := startServer(t).Join("", `"name":"ada"`)
	p.Send("%-4096s", `{"type":"chat","text":"hello"}`)
	p.Await("chat")
	p.Send("%-4097s", `{"type":"chat","text":"hello"}`)
	expectDismissal(t, p, protocol.CodeTooBig, noRetry, "4096 bytes")
}

func TestAFloodEndsItsConnectionButAHeldKeyDoesNot(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	p := startRound(s.site, "", soloPond, "")
	for range 100 {
		p.Send(`{"type":"turn","dir":"right"}`)
	}
	pauseAndSave(p)
	for _, kind := range []int{websocket.TextMessage, websocket.PingMessage, websocket.PongMessage} {
		p = s.Join("", `"name":"bob"`)
		flood(p, kind)
		expectDismissal(t, p, protocol.CodeTooFast, noRetry, "a second")
	}
}

func flood(p *player, kind int) {
	for range 1000 {
		if p.Conn.WriteMessage(kind, []byte(`{"type":"turn","dir":"up"}`)) != nil {
			return
		}
	}
}

func TestASocketHasTenSecondsToJoin(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	start := time.Now()
	expectDismissal(t, s.Dial(""), protocol.CodeJoinTimeout, mayRetry, "10 seconds")
	if waited := time.Since(start); waited < 10*time.Second {
		t.Errorf("dismissed after %v", waited)
	}
}

func TestOversizedRequestsAreRefused(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	expectStatus(t, s.With("Cookie", strings.Repeat("x", 40<<10)).Get("/"), http.StatusRequestHeaderFieldsTooLarge)
	expectStatus(t, s.As(adasToken).Request(http.MethodPost, "/api/v1/saves", strings.Repeat(" ", 256<<10+1)),
		http.StatusRequestEntityTooLarge, "262144 bytes")
}

func TestTheOldestReplaysMakeWayForNewOnes(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--max-replay-size", "2KB")
	var ids []string
	for range 6 {
		ids = append(ids, crashSolo(s.site, "", `"name":"ada"`, `,"private":true`).Frame.Replay)
	}
	eventually(t, "the oldest replay to go, and the newest to stay", func() bool {
		return s.Get("/api/v1/replays/"+ids[5]).Status == http.StatusOK && s.Get("/api/v1/replays/"+ids[0]).Status == http.StatusNotFound
	})
}
