package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func TestRoutesOfAnEmptyServer(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for _, test := range []struct {
		path   string
		status int
		says   string
	}{
		{"/", 200, "<html"},
		{"/r/otter", 200, "<html"},
		{"/healthz", 200, ""},
		{"/readyz", 200, ""},
		{"/api/v1/info", 200, `"protocol":"snake.v1"`},
		{"/api/v1/rooms", 200, `{"rooms":[]}`},
		{"/api/v1/scores?mode=race", 200, `{"scores":[]}`},
		{"/api/v1/replays", 200, `{"replays":[]}`},
		{"/api/v1/scores?mode=chess", 400, `"code":"unknown_mode"`},
		{"/api/v1/scores?mode=race&speed=warp", 400, `"code":"bad_option"`},
		{"/api/v1/scores?mode=race&limit=501", 400, "1 to 500"},
		{"/api/v1/scores?mode=race&after=%27%3B--", 400, `"code":"bad_option"`},
		{"/api/v1/replays/nothing", 404, `"code":"not_found"`},
		{"/api/v1/replays/%00%ff", 404, `"code":"not_found"`},
		{"/api/v1/saves", 401, "Bearer"},
		{"/api/v1/history", 401, "Bearer"},
		{"/api/v2/rooms", 404, `"code":"not_found"`},
		{"/ws", 400, ""},
		{"/metrics", 404, ""},
		{"/debug/pprof/", 404, ""},
		{"/snake.db", 404, ""},
	} {
		if got := s.Get(test.path); got.Status != test.status || !strings.Contains(got.Body, test.says) {
			t.Errorf("%s: got %d %.200q, want %d with %q", test.path, got.Status, got.Body, test.status, test.says)
		}
	}
	expectStatus(t, s.Request(http.MethodPost, "/api/v1/rooms", ""), http.StatusMethodNotAllowed)
}

func TestTheRoomListFollowsItsRooms(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada := s.Join("otter", `"name":"ada","mode":"tron","options":{"max_players":5}`)
	expectShape(t, []byte(s.Get("/api/v1/rooms").Body), `{"rooms":[{"name":"","mode":"","phase":"","players":1,"max_players":8}]}`)
	var list protocol.RoomList
	s.GetJSON("/api/v1/rooms", &list)
	want := protocol.RoomInfo{Name: "otter", Mode: "tron", Speed: "normal", Phase: "lobby", Players: 1, MaxPlayers: 5}
	if len(list.Rooms) != 1 || list.Rooms[0] != want {
		t.Errorf("got %+v, want %+v", list.Rooms, want)
	}
	ada.Send(`{"type":"leave"}`)
	eventually(t, "the abandoned room to go", func() bool { return s.Get("/api/v1/rooms").Body == `{"rooms":[]}` })
}

func TestOnlyAnUntouchedPresetRanks(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ranked := s.Join("", `"name":"ada","token":%q,"mode":"classic","speed":"hard","options":{"private":true}`, adasToken)
	ranked.Send(`{"type":"ready"}`)
	ranked.AwaitPhase(protocol.PhaseWaiting)
	// An honest point: along the row to the food's column, then along that.
	for ranked.Frame.Phase != protocol.PhaseOver {
		if me := ranked.Frame.Snake(ranked.You); me.Score == 0 {
			ranked.Send(`{"type":"turn","dir":%q}`, towardFood(me.Body[0], ranked.Frame.Food[0]))
		}
		ranked.Await("frame")
	}
	crashSolo(s.site, "", `"name":"ada","token":"`+adasToken+`"`, "")
	var history protocol.History
	eventually(t, "both games to be stored", func() bool {
		s.As(adasToken).GetJSON("/api/v1/history", &history)
		return history.Total == 2
	})
	expectStatus(t, s.Get("/api/v1/scores?mode=traps"), http.StatusOK, `"scores":[]`)
	expectStatus(t, s.As(bobsToken).Get("/api/v1/history"), http.StatusOK, `"games":[]`)

	answer := s.Get("/api/v1/scores?mode=classic")
	expectShape(t, []byte(answer.Body), `{"scores":[{"name":"","score":1,"speed":"","at":""}]}`)
	for _, got := range decodeAs[protocol.ScoreList](t, []byte(answer.Body)).Scores {
		if got.Name != "ada" || got.Score != ranked.Frame.Snake(ranked.You).Score || got.Speed != "hard" || time.Since(got.At).Abs() > time.Hour {
			t.Errorf("got %+v after %+v", got, ranked.Frame)
		}
	}
}

func towardFood(head protocol.Cell, food protocol.Food) string {
	switch {
	case food.X < head.X:
		return "left"
	case food.X > head.X:
		return "right"
	case food.Y < head.Y:
		return "up"
	}
	return "down"
}

func TestAReplayCanBeFetchedTheMomentItIsNamed(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	public := crashSolo(s.site, "", `"name":"ada"`, "").Frame
	private := crashSolo(s.site, "", `"name":"bob"`, `,"private":true`).Frame
	for _, last := range []*protocol.Frame{private, public} {
		file := s.Get("/api/v1/replays/" + last.Replay)
		expectStatus(t, file, http.StatusOK)
		if _, err := replay.Read(strings.NewReader(file.Body)); err != nil {
			t.Error(err)
		}
	}
	if list := s.Get("/api/v1/replays").Body; !strings.Contains(list, public.Replay) || strings.Contains(list, private.Replay) {
		t.Errorf("want the public replay and not the private one in %s", list)
	}
}

func TestAHostsOwnMapsAreOffered(t *testing.T) {
	t.Parallel()
	rows := strings.Repeat("..........\r\n", 4)
	s := startServer(t, "--maps", filepath.Dir(scratchFile(t, "My Maze.txt", rows+"....#.....\r\n"+rows)))
	expectStatus(t, s.Get("/api/v1/info"), http.StatusOK, `"my-maze"`, `"cross"`)
	f := s.Join("", `"name":"ada","options":{"map":"my-maze"}`).Frame
	if f.Width != 10 || f.Height != 9 || len(f.Walls) != 1 || f.Walls[0] != (protocol.Cell{X: 4, Y: 4}) {
		t.Errorf("got %+v", f)
	}
}
