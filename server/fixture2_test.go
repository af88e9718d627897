package server_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
	"snake.example/snake/server"
	"snake.example/snake/server/internal/pgtest"
)

// Database 2 has a game of tron, a save of the pond with its recording so far,
// and a running room from which someone has been kicked.
func expectDatabase2(t *testing.T, h host) {
	best, err := h.Scores(t.Context(), "tron", protocol.Normal, client.Page{})
	expectText(t, "1 <nil>", len(best.Scores), err)
	expectText(t, "小明 2 seconds", best.Scores[0].Name, best.Scores[0].Score, best.Scores[0].Unit)
	history, err := h.History(t.Context(), client.Page{})
	expectText(t, "1 <nil>", history.Total, err)
	game := history.Games[0]
	expectText(t, "0 4 2 seconds", game.Score, game.Place, game.Merit, game.Unit)
	file, _ := h.Replay(t.Context(), game.Replay)
	recording, err := replay.Read(bytes.NewReader(file))
	expectText(t, "<nil>", err)
	expectText(t, "Viper", recording.Frame(recording.Len() - 1).Results[0].Name)

	f, err := h.join("", protocol.Join{Name: "ada", Load: "c7166f00d06e03001090ab0bd9"}).Next(t.Context())
	expectText(t, "12 [{16 2} {15 2} {14 2}] <nil>", f.Tick, f.Snakes[0].Body, err)

	session := h.join("", protocol.Join{Resume: "nyvcmwtben2p3ynco66blyuojz@mink"})
	f, err = session.Next(t.Context())
	expectText(t, "小明 <nil>", f.Snake(session.Joined().You).Name, err)
	h.Token = "the token of someone banned"
	_, err = h.Join(t.Context(), "mink", protocol.Join{Name: "not eve"})
	expectText(t, "kicked", codeOf(err))
}

func TestDatabase2OpensWhole(t *testing.T) {
	expectDatabase2(t, startHost(t, server.Config{DataDir: copyFixture(t, "snake-2.db")}))
}

func TestEveryVersionOfTheDatabaseIsBackedUpAndMovedWhole(t *testing.T) {
	pg := pgtest.Start(t)
	for fixture, expect := range map[string]func(*testing.T, host){
		"snake-1.db": expectRecordsOfDatabase1, "snake-2.db": expectDatabase2, "snake-3.db": expectDatabase3, "snake-4.db": expectDatabase4,
	} {
		t.Run(fixture, func(t *testing.T) {
			backup, url := t.TempDir(), pg.NewDatabase(t)
			expectText(t, "<nil>", server.Backup(t.Context(), copyFixture(t, fixture), "", filepath.Join(backup, "snake.db")))
			expectText(t, "<nil>", server.Move(t.Context(), backup, url))
			expect(t, startHost(t, server.Config{DatabaseURL: url}))
		})
	}
}
