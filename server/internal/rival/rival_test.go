package rival_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/server/internal/rival"
)

func TestAStoredRivalGoesOnExactly(t *testing.T) {
	for _, mode := range engine.Modes() {
		for level := 1; level <= rival.Levels; level += 3 {
			stored := rival.New(level, 7)
			throughJSON := func(g *engine.Game, id int) engine.Dir {
				data, err := json.Marshal(stored)
				stored = rival.Rival{}
				if err != nil || json.Unmarshal(data, &stored) != nil {
					t.Fatalf("%s does not come back: %v", data, err)
				}
				return stored.Move(g, id, new(rival.Scratch))
			}
			kept := newRound(t, mode.Settings, 1, ofLevel(level, 7), ofLevel(9, 8)).playUntil(200)
			restored := newRound(t, mode.Settings, 1, throughJSON, ofLevel(9, 8)).playUntil(200)
			if !bytes.Equal(kept.Snapshot(), restored.Snapshot()) {
				t.Errorf("level %d plays %s differently once it is stored", level, mode.Name)
			}
		}
	}
}
