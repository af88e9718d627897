package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"testing"

	"snake.example/snake/protocol"
)

const (
	adasToken = "ada-has-a-secret-token"
	bobsToken = "bob-has-another-token"

	// Nothing dies in the pond, so a test there can't lose a race with the clock.
	soloPond = `"name":"ada","mode":"pond","token":"` + adasToken + `"`
)

// startRound joins a new room with no countdown, and returns once it is
// playing. Each of the further options begins with a comma.
func startRound(s site, room, fields, options string) *player {
	s.t.Helper()
	p := s.Join(room, `%s,"options":{"countdown":0%s}`, fields, options)
	p.Send(`{"type":"ready"}`)
	p.AwaitPhase(protocol.PhasePlaying)
	return p
}

// crashSolo plays a short, unranked game of traps to its end.
func crashSolo(s site, room, fields, options string) *player {
	s.t.Helper()
	p := startRound(s, room, fields+`,"mode":"traps"`, `,"tick_ms":20,"width":9,"height":9`+options)
	p.AwaitPhase(protocol.PhaseOver)
	return p
}

func awaitTicks(p *player, n int) *protocol.Frame {
	p.t.Helper()
	last := p.Frame.Tick + n
	return p.AwaitFrame(fmt.Sprint("tick ", last), func(f *protocol.Frame) bool { return f.Tick >= last })
}

func pauseAndSave(p *player) (id string, game *protocol.Frame) {
	p.t.Helper()
	p.Send(`{"type":"pause"}`)
	game = p.AwaitPhase(protocol.PhasePaused)
	p.Send(`{"type":"save"}`)
	return decodeAs[protocol.Saved](p.t, p.Await("saved").Raw).ID, game
}

func loadSave(s site, id string) *player {
	s.t.Helper()
	return s.Join("", `"name":"ada","token":%q,"load":%q`, adasToken, id)
}

// expectSameGame compares all but what belongs to the room around a game.
func expectSameGame(t testing.TB, got, want *protocol.Frame) {
	t.Helper()
	got = got.Clone()
	got.Phase, got.Private = want.Phase, want.Private
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the game changed:\ngot  %+v\nwant %+v", got, want)
	}
}

func expectStatus(t testing.TB, answer httpAnswer, status int, says ...string) {
	t.Helper()
	if answer.Status != status {
		t.Errorf("status %d, want %d: %.300s", answer.Status, status, answer.Body)
	}
	mustContain(t, answer.Body, says...)
}

// expectRefusal expects a join to be refused, and its socket then closed.
func expectRefusal(t testing.TB, s site, room, fields string, code protocol.Code, says ...string) (closeCode int) {
	t.Helper()
	p, refusal := s.TryJoin(room, "%s", fields)
	if refusal == nil || refusal.Code != code {
		t.Fatalf("joining with %s: got %+v, want %s", fields, refusal, code)
	}
	mustContain(t, refusal.Message, says...)
	return p.AwaitClose()
}

// A closeRange is the first of 500 close codes that mean the same.
type closeRange int

const (
	mayRetry closeRange = 4000
	noRetry  closeRange = 4500
)

func (r closeRange) expect(t testing.TB, code int) {
	t.Helper()
	if code < int(r) || code >= int(r)+500 {
		t.Errorf("closed with %d, want %d to %d", code, r, r+499)
	}
}

func expectDismissal(t testing.TB, p *player, code protocol.Code, closing closeRange, says ...string) {
	t.Helper()
	mustContain(t, p.AwaitError(code), says...)
	closing.expect(t, p.AwaitClose())
}

// metricValue returns 0 for a series that has not appeared yet.
func metricValue(metrics site, series string) float64 {
	metrics.t.Helper()
	line := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(metrics.Get("/metrics").Body)
	if line == nil {
		return 0
	}
	value, err := strconv.ParseFloat(line[1], 64)
	if err != nil {
		metrics.t.Fatal(err)
	}
	return value
}

func readManual(t testing.TB, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(projectRoot, "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
