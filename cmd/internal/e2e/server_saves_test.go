package e2e

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestASaveBelongsToItsToken(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	id, saved := pauseAndSave(startRound(s.site, "", soloPond, ""))
	path, ada, bob := "/api/v1/saves/"+id, s.As(adasToken), s.As(bobsToken)

	expectRefusal(t, s.site, "", `"name":"ada","token":"`+bobsToken+`","load":"`+id+`"`, protocol.CodeUnknownSave)
	expectStatus(t, bob.Get("/api/v1/saves"), http.StatusOK, `"saves":[]`)
	for _, method := range []string{http.MethodGet, http.MethodDelete} {
		expectStatus(t, bob.Request(method, path, ""), http.StatusNotFound)
		expectStatus(t, s.Request(method, path, ""), http.StatusUnauthorized)
	}

	expectStatus(t, ada.Get("/api/v1/saves"), http.StatusOK, id)
	expectSameGame(t, loadSave(s.site, id).Frame, saved)
	expectStatus(t, ada.Request(http.MethodDelete, path, ""), http.StatusOK)
	expectRefusal(t, s.site, "", soloPond+`,"load":"`+id+`"`, protocol.CodeUnknownSave)
}

func TestSavingNeedsATokenARoundAndSolitude(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	guest := startRound(s.site, "guest", `"name":"eve","mode":"pond"`, "")
	guest.Send(`{"type":"save"}`)
	mustContain(t, guest.AwaitError(protocol.CodeBadToken), "token")

	inLobby := s.Join("lobby", soloPond)
	inLobby.Send(`{"type":"save"}`)
	mustContain(t, inLobby.AwaitError(protocol.CodeNotAllowed), "nothing to save")

	ada := startRound(s.site, "otter", soloPond, "")
	s.Join("otter", `"name":"eve","watch":true`)
	ada.Send(`{"type":"save"}`)
	expectShape(t, ada.Await("saved").Raw, `{"type":"saved","id":""}`)
	s.Join("otter", `"name":"bob"`)
	ada.Send(`{"type":"save"}`)
	mustContain(t, ada.AwaitError(protocol.CodeNotAllowed), "no other person")
}

func TestAPlayerKeepsAHundredSaves(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada := s.As(adasToken)
	id, _ := pauseAndSave(startRound(s.site, "first", soloPond, ""))
	game := ada.Get("/api/v1/saves/" + id).Body
	for range 99 {
		expectStatus(t, ada.Request(http.MethodPost, "/api/v1/saves", game), http.StatusOK)
	}
	expectStatus(t, ada.Request(http.MethodPost, "/api/v1/saves", game), http.StatusConflict, "too_many_saves", "100")
	p := startRound(s.site, "second", soloPond, "")
	p.Send(`{"type":"save"}`)
	mustContain(t, p.AwaitError(protocol.CodeTooManySaves), "not saved", "100", "Delete")
	expectStatus(t, ada.Request(http.MethodDelete, "/api/v1/saves/"+id, ""), http.StatusOK)
	pauseAndSave(p)
}

// SNAKE_KILLS=100 makes this the long run.
func TestASaveAcknowledgedJustBeforeAKillLoadsIdentically(t *testing.T) {
	t.Parallel()
	kills, err := strconv.Atoi(os.Getenv("SNAKE_KILLS"))
	if err != nil {
		kills = 3
	}
	s := startServer(t)
	for i := range kills {
		p := startRound(s.site, "", soloPond, `,"private":true,"lockstep":true,"tick_ms":2000,"width":9,"height":9`)
		chaseFood(p, 5+i%40)
		id, saved := pauseAndSave(p)
		s.Kill()
		s.Start()
		loaded := loadSave(s.site, id)
		expectSameGame(t, loaded.Frame, saved)
		expectStatus(t, s.As(adasToken).Request(http.MethodDelete, "/api/v1/saves/"+id, ""), http.StatusOK)
	}
	if !t.Failed() {
		t.Logf("%d of %d saves loaded identically", kills, kills)
	}
}

func TestALoadedGameGetsTheFoodThatWouldHaveCome(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	original := startRound(s.site, "", soloPond, `,"lockstep":true,"tick_ms":2000,"width":9,"height":9`)
	chaseFood(original, 10)
	id, saved := pauseAndSave(original)
	original.Send(`{"type":"pause"}`)
	chaseFood(original, 60)
	if original.Frame.Snakes[0].Score == saved.Snakes[0].Score {
		t.Fatal("nothing was eaten, so no new food is being compared")
	}
	s.Restart()
	loaded := loadSave(s.site, id)
	chaseFood(loaded, 60)
	expectSameGame(t, loaded.Frame, original.Frame)
}

// chaseFood plays that many ticks of a lockstep room that wraps. Going only
// right and down, it never asks for a reversal.
func chaseFood(p *player, ticks int) {
	p.t.Helper()
	for range ticks {
		dir := "right"
		if p.Frame.Snake(p.You).Body[0].X == p.Frame.Food[0].X {
			dir = "down"
		}
		p.Send(`{"type":"turn","dir":%q,"tick":%d}`, dir, p.Frame.Tick+1)
		awaitTicks(p, 1)
	}
}

func TestPlayGoesOnWithADamagedDatabase(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	file, damaged := filepath.Join(s.Data, "snake.db"), []byte(strings.Repeat("not a database\n", 500))
	if err := os.WriteFile(file, damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	s.Start()
	s.AwaitOutput("nothing is saved")
	p := startRound(s.site, "", soloPond, "")
	p.Send(`{"type":"save"}`)
	if message := p.AwaitError(protocol.CodeSaveFailed); !strings.Contains(message, "not saved") || strings.Contains(message, s.Data) {
		t.Errorf("the player must learn that nothing was saved, but not the server's paths: %s", message)
	}
	awaitTicks(p, 2)
	expectStatus(t, s.Get("/api/v1/scores?mode=race"), http.StatusServiceUnavailable, "unavailable")
	s.Stop()
	if after, err := os.ReadFile(file); err != nil || !bytes.Equal(after, damaged) {
		t.Errorf("the damaged file was changed (%v)", err)
	}
}
