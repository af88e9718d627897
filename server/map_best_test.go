package server_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// eatAlone plays pond at the rising speed until the first bite.
func (h host) eatAlone(mapName string) (*client.Session, *protocol.Frame) {
	h.t.Helper()
	session := h.join("", protocol.Join{Name: "ada", Mode: "pond", Speed: protocol.Rising, Options: protocol.Options{Private: true, Map: mapName}})
	session.Send(&protocol.Ready{})
	f, _ := await(h.t, session, func(f *protocol.Frame) bool {
		if me := &f.Snakes[0]; f.Phase == protocol.PhasePlaying && me.Score == 0 {
			session.Send(&protocol.Turn{Dir: towardFood(f, me), Tick: f.Tick + 1})
		}
		return f.Snakes[0].Score > 0
	})
	return session, f
}

func (h host) end(session *client.Session) *protocol.Frame {
	h.t.Helper()
	session.Send(&protocol.End{})
	f, _ := await(h.t, session, func(f *protocol.Frame) bool { return f.Phase == protocol.PhaseOver })
	session.Close()
	return f
}

func (h host) bestOn(mapName, layout string) any {
	best, err := h.BestOnMap(h.t.Context(), "pond", protocol.Rising, mapName, layout)
	if err != nil {
		return codeOf(err)
	}
	return best.Score
}

func TestABestOnAMapBelongsToItsDrawing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := server.Config{DataDir: t.TempDir(), MapsDir: t.TempDir()}
		serve := func(drawing string) host {
			expectText(t, "<nil>", os.WriteFile(filepath.Join(config.MapsDir, "My Yard.txt"), []byte(drawing), 0o600))
			return startHost(t, config)
		}
		yard := strings.Repeat("............\n", 12)
		h := serve(yard)
		session, bite := h.eatAlone("my-yard")
		end := h.end(session)
		score := end.Results[0].Score
		expectText(t, "true true options true", bite.TickMS < 90, end.Results[0].Record, end.Unranked, h.bestOn("My Yard", "") == score)
		list, err := h.Scores(t.Context(), "pond", protocol.Rising, client.Page{})
		expectText(t, "0 <nil> 0 0 bad_option", len(list.Scores), err, h.bestOn("", ""), h.bestOn("cross", ""), h.bestOn("nowhere", ""))
		history, err := h.History(t.Context(), client.Page{})
		expectText(t, "my-yard true <nil>", history.Games[0].Map, history.Games[0].CountsOnMap, err)
		replays, err := h.Replays(t.Context(), client.Page{})
		expectText(t, "true true <nil>", replays.Replays[0].Score == score, replays.Replays[0].Millis == end.Millis(), err)
		h.stop()

		h = serve(yard + "............\n")
		expectText(t, "0 true", h.bestOn("my-yard", ""), h.bestOn("my-yard", end.Layout) == score)
		h.stop()

		h = serve("; as it was\r\n" + strings.ReplaceAll(yard, "\n", "\r\n"))
		expectText(t, "true", h.bestOn("my-yard", "") == score)
	})
}

// Database 7 has two games of pond at the rising speed, one of them on a map that has gone,
// and the save of a third on that map.
func TestDatabase7OpensWhole(t *testing.T) {
	s := openSite(t, server.Config{DataDir: copyFixture(t, "snake-7.db")})
	h, ctx := s.near, t.Context()
	list, err := h.Scores(ctx, "pond", protocol.Rising, client.Page{})
	replays, _ := h.Replays(ctx, client.Page{})
	expectText(t, "1 <nil> 1 2 2 450", len(list.Scores), err, h.bestOn("", ""), h.bestOn("yard", "1929031a6701efde"), replays.Replays[0].Score, replays.Replays[0].Millis)
	saves, _ := h.Saves(ctx)
	saved, err := h.SavedGame(ctx, saves[0].ID)
	expectText(t, "88 360 1929031a6701efde <nil>", saved.TickMS, saved.Millis(), saved.Layout, err)

	var export bytes.Buffer
	ada := s.player(h, "", 2)
	err = s.Export(ctx, ada, &export)
	expectText(t, "<nil> 3 2", err, strings.Count(export.String(), `"map": "yard"`), strings.Count(export.String(), `"layout": "1929031a6701efde"`))
	_, err = s.Forget(ctx, ada)
	expectText(t, "<nil> []", err, s.search("yard"))
}
