package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

func TestBotsInARoomShareEachGamesIDAndOneMayGreet(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	var mu sync.Mutex
	starts := map[string]int{}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Game struct{ ID string } }
		if r.URL.Path == "/start" && json.NewDecoder(r.Body).Decode(&request) == nil {
			mu.Lock()
			defer mu.Unlock()
			starts[request.Game.ID]++
		}
		fmt.Fprint(w, `{"move":"up"}`)
	}))
	defer web.Close()
	// The first round of a room with the same name and seed is another game on another server.
	for range 2 {
		s := startServer(t)
		s.Join("trio", `"name":"eve","watch":true,"mode":"battlesnake","options":{"bots":0,"tick_ms":2000,"countdown":0,"seed":1}`)
		var bots []*process
		for _, bot := range [][]string{{"--url", web.URL}, {"--url", web.URL}, {"--", "sh", "-c", "echo hello there; read -r f; echo left; read -r f; exit 3"}} {
			bots = append(bots, startProcess(t, clientEnv(t), binary(t, "snake-client"),
				append([]string{"bot", s.Address, "--room", "trio", "--players", "3", "--rounds", "1"}, bot...)...))
		}
		for _, bot := range bots {
			if bot.Wait() != 0 {
				t.Fatal(bot.Output())
			}
		}
		mustContain(t, bots[2].Output(), "hello there", "Tick 1: ", "crashed: exit status 3")
	}
	mu.Lock()
	defer mu.Unlock()
	if len(starts) != 2 {
		t.Errorf("two games of two had the ids %v", starts)
	}
}
