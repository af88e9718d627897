package server_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
	"snake.example/snake/server"
)

// copyFixture returns a data folder that holds a copy of a database.
func copyFixture(t *testing.T, name string) (folder string) {
	folder = t.TempDir()
	database, err := os.ReadFile("testdata/" + name)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "snake.db"), database, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// openFixture serves a database that the first release wrote. It has one
// finished game, one save and one running room.
func openFixture(t *testing.T) host {
	return startHost(t, server.Config{DataDir: copyFixture(t, "snake-1.db")})
}

func expectText(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprintln(got...); text != want+"\n" {
		t.Fatalf("got %swant %s", text, want)
	}
}

func TestTheScoresAndReplaysOfDatabase1Open(t *testing.T) {
	expectRecordsOfDatabase1(t, openFixture(t))
}

func expectRecordsOfDatabase1(t *testing.T, h host) {
	best, err := h.Scores(t.Context(), "classic", protocol.Hard, client.Page{})
	expectText(t, "1 <nil>", len(best.Scores), err)
	history, err := h.History(t.Context(), client.Page{})
	expectText(t, "1 <nil>", history.Total, err)
	game := history.Games[0]
	expectText(t, "小明 3 2026-12-25 true", game.Name, game.Score, game.At.UTC().Format("2006-01-02"), game.At.Equal(best.Scores[0].At))
	file, _ := h.Replay(t.Context(), game.Replay)
	recording, err := replay.Read(bytes.NewReader(file))
	expectText(t, "<nil>", err)
	end := recording.Frame(recording.Len() - 1)
	expectText(t, "over 3", end.Phase, end.Snakes[0].Score)
}

// saveOfVersion1 passes over the save that is made of the restored room.
func saveOfVersion1(h host) protocol.SaveInfo {
	h.t.Helper()
	saves, err := h.Saves(h.t.Context())
	saves = slices.DeleteFunc(saves, func(s protocol.SaveInfo) bool { return s.Mode != "traps" })
	expectText(h.t, "1 <nil>", len(saves), err)
	return saves[0]
}

func TestASaveOfVersion1GoesOnToTheSameFood(t *testing.T) {
	h := openFixture(t)
	session := h.join("", protocol.Join{Name: "ada", Load: saveOfVersion1(h).ID})
	f, err := session.Next(t.Context())
	expectText(t, "70 [{28 7} {28 8} {28 9} {28 10} {28 10}] [{28 6}] [{9 17}] <nil>", f.Tick, f.Snakes[0].Body, foodCells(f), f.Traps, err)
	for f.Snakes[0].Score == 2 {
		session.Send(&protocol.Turn{Dir: towardFood(f, &f.Snakes[0]), Tick: f.Tick + 1})
		if f, err = session.Next(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	expectText(t, "71 [{20 18}]", f.Tick, foodCells(f))
}

func foodCells(f *protocol.Frame) (cells []protocol.Cell) {
	for _, food := range f.Food {
		cells = append(cells, protocol.Cell{X: food.X, Y: food.Y})
	}
	return cells
}

func TestARoomOfVersion1GivesItsSeatBack(t *testing.T) {
	session := openFixture(t).join("", protocol.Join{Resume: "kvlryo3nkta2cpdcek7cldrlse@otter"})
	f, err := session.Next(t.Context())
	expectText(t, "<nil>", err)
	expectText(t, "otter 5 4 小明", session.Joined().Room, f.Tick, len(f.Snakes), f.Snake(session.Joined().You).Name)
}

func towardFood(f *protocol.Frame, me *protocol.Snake) protocol.Dir {
	head, food := me.Body[0], f.Food[0]
	switch {
	case food.X < head.X && me.Dir != protocol.Right:
		return protocol.Left
	case food.X > head.X && me.Dir != protocol.Left:
		return protocol.Right
	case food.Y < head.Y && me.Dir != protocol.Down:
		return protocol.Up
	case me.Dir != protocol.Up:
		return protocol.Down
	}
	return protocol.Left
}

func TestAFinishedSaveOfVersion1IsListedAsPractice(t *testing.T) {
	h := openFixture(t)
	expectText(t, "false", saveOfVersion1(h).Practice)
	session := h.join("", protocol.Join{Name: "ada", Load: saveOfVersion1(h).ID})
	f, err := session.Next(t.Context())
	for ; err == nil && f.Phase != protocol.PhaseOver; f, err = session.Next(t.Context()) {
		session.Send(&protocol.Turn{Dir: protocol.Up, Tick: f.Tick + 1})
	}
	expectText(t, "<nil>", err)
	expectText(t, "true", saveOfVersion1(h).Practice)
}
