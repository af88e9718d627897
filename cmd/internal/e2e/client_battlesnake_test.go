package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"snake.example/snake/protocol"
)

// upwardBot plays a round as a Battlesnake bot that always says "up", and
// returns the requests by their path's last part, and what a watcher saw.
func upwardBot(t *testing.T) (requests map[string][][]byte, frames map[int]*protocol.Frame) {
	var mu sync.Mutex
	requests, frames = map[string][][]byte{}, map[int]*protocol.Frame{}
	bot := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		requests[path.Base(r.URL.Path)] = append(requests[path.Base(r.URL.Path)], body)
		fmt.Fprint(w, `{"apiversion":"1","color":"#22aa55","move":"up"}`)
	}))
	defer bot.Close()
	s := startServer(t)
	watcher := s.Join("otter", `"name":"eve","watch":true,"mode":"battlesnake","options":{"bots":2,"countdown":0,"tick_ms":2000,"seed":1}`)
	mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", "bot", s.Address, "--room", "otter", "--rounds", "1", "--url", bot.URL+"/up"))
	watcher.AwaitFrame("the end", func(f *protocol.Frame) bool {
		frames[f.Tick] = f
		return f.Phase == protocol.PhaseOver
	})
	return requests, frames
}

func TestABattlesnakeBotSeesTheBoardWithYFlipped(t *testing.T) {
	t.Parallel()
	requests, frames := upwardBot(t)
	if len(requests["up"]) != 1 || len(requests["start"]) != 1 || len(requests["end"]) != 1 || len(requests["move"]) != len(frames)-1 {
		t.Fatalf("%d ticks brought the requests %s", len(frames)-1, requests)
	}
	type request struct {
		Turn int
		You  struct{ Head struct{ X, Y int } }
	}
	first := decodeAs[request](t, requests["start"][0]).You.Head
	for turn, body := range requests["move"] {
		got, head := decodeAs[request](t, body), snakeNamed(frames[turn], "bot").Body[0]
		if got.Turn != turn || got.You.Head.X != head.X || got.You.Head.Y != 10-head.Y || got.You.Head.Y != first.Y+turn {
			t.Errorf("turn %d, with the head at %v, is sent as %s", turn, head, body)
		}
	}
}

// shapeOf notes the JSON type at every path in a value.
func shapeOf(value any, at string, shape map[string]string) {
	shape[at] = fmt.Sprintf("%T", value)
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			shapeOf(field, at+"."+name, shape)
		}
	case []any:
		for _, item := range value {
			// A hazard has the fields of a food, and a standard game has none.
			shapeOf(item, strings.Replace(at+"[]", "hazards[]", "food[]", 1), shape)
		}
	}
}

func TestBattlesnakeRequestsHaveEveryFieldAndTypeOfTheSamples(t *testing.T) {
	t.Parallel()
	samples, _ := filepath.Glob(projectRoot + "/../shared/battlesnake/api/*.json")
	if len(samples) == 0 {
		t.Skip("the official requests are not in ../shared/battlesnake/api")
	}
	requests, _ := upwardBot(t)
	for _, sample := range samples {
		text, err := os.ReadFile(sample)
		if err != nil {
			t.Fatal(err)
		}
		route, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(sample), ".json"), "-")
		want := map[string]string{}
		shapeOf(*decodeAs[any](t, text), "", want)
		for _, body := range requests[route] {
			var sent any
			if err := json.Unmarshal(body, &sent); err != nil {
				t.Fatal(err)
			}
			got := map[string]string{}
			shapeOf(sent, "", got)
			for _, field := range slices.Sorted(maps.Keys(want)) {
				if got[field] != want[field] {
					t.Errorf("/%s has %q at %s, and %s has %s", route, got[field], field, filepath.Base(sample), want[field])
				}
			}
		}
		if len(requests[route]) == 0 {
			t.Errorf("/%s was never called", route)
		}
	}
}
