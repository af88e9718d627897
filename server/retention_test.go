package server_test

import (
	"testing"
	"time"

	"snake.example/snake/server"
)

func TestAServerThatIsGivenAnAgeDeletesWhatIsOlder(t *testing.T) {
	// With no rooms restored, nothing can save the game again.
	config := server.Config{DataDir: t.TempDir(), Ephemeral: true}
	h := startHost(t, config)
	h.saveAlone("ada")
	h.stop()

	config.Keep = time.Nanosecond
	h = startHost(t, config)
	eventually(t, "the save to be deleted", func() bool {
		saves, err := h.Saves(t.Context())
		return err == nil && len(saves) == 0
	})
}
