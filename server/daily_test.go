package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
	"snake.example/snake/server"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/coursetest"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// onDay runs visit against a server that is started at that fake time, in December 2026.
func onDay(t *testing.T, folder, at string, visit func(host)) {
	start, err := time.Parse(time.DateTime, "2026-12-"+at)
	expectText(t, "<nil>", err)
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(start))
		visit(startHost(t, server.Config{DataDir: folder}))
	})
}

// runCourse plays from the next frame that waits for a key, up to that tick or the end.
func runCourse(t *testing.T, session *client.Session, until int) *protocol.Frame {
	var bot coursetest.Bot
	answered := -1
	f, code := await(t, session, func(f *protocol.Frame) bool {
		if answered >= 0 && (f.Phase == protocol.PhaseOver || f.Tick >= until) {
			return true
		}
		if f.Tick > answered && (f.Phase == protocol.PhaseWaiting || f.Phase == protocol.PhasePlaying) {
			answered = f.Tick
			session.Send(&protocol.Turn{Dir: bot.Move(f)})
		}
		return false
	})
	expectText(t, "", code)
	return f
}

const toTheEnd = 1 << 30

func (h host) enterCourse(join protocol.Join) *client.Session {
	join.Mode = "daily"
	session := h.join("", join)
	session.Send(&protocol.Ready{})
	return session
}

func (h host) finishCourse(join protocol.Join) *protocol.Frame {
	session := h.enterCourse(join)
	defer session.Close()
	return runCourse(h.t, session, toTheEnd)
}

func (h host) daily(day string) protocol.Daily {
	h.t.Helper()
	daily, err := h.Daily(h.t.Context(), day, 0)
	expectText(h.t, "<nil>", err)
	return daily
}

// standings leaves out the times, which follow from the test bot.
func standings(d protocol.Daily) string {
	var parts []string
	for _, row := range d.Table {
		parts = append(parts, fmt.Sprint(row.Place, ".", row.Name))
	}
	for _, ghost := range d.Ghosts {
		parts = append(parts, fmt.Sprint(ghost.Role, ":", ghost.Name))
	}
	return fmt.Sprintf("%s %d %v place %d, tries %d, streak %d of %d", d.Day, d.Players, parts, d.You.Place, d.You.Tries, d.Streak, d.BestStreak)
}

// The server is reached in its own process, as an offline client's is.
func TestThreeDaysOfTheDailyCourse(t *testing.T) {
	folder, ada := t.TempDir(), protocol.Join{Name: "ada"}
	onDay(t, folder, "24 23:59:40", func(h host) {
		t := h.t
		expectText(t, "2026-12-24 0 [] place 0, tries 0, streak 0 of 0 20", standings(h.daily("")), h.daily("").SecondsLeft)
		expectText(t, "true", strings.Contains(h.get("daily").Body.String(), `"table":[],"streak":0,"best_streak":0,"ghosts":[]`))
		f := h.finishCourse(ada)
		day := h.daily(f.Day)
		expectText(t, "2026-12-24 1 [1.ada best:ada] place 1, tries 1, streak 1 of 1 0", standings(day), day.SecondsLeft)
		expectText(t, "2026-12-25 0 [] place 0, tries 0, streak 1 of 1", standings(h.daily("")))
		expectText(t, "true true", slices.Equal(day.Walls, f.Walls), day.You.Ticks == f.Tick && day.You.Millis == f.Tick*day.TickMS)

		file, err := h.Replay(t.Context(), f.Replay)
		expectText(t, "<nil>", err)
		recording, err := replay.Read(bytes.NewReader(file))
		expectText(t, "<nil>", err)
		for i := range recording.Len() {
			f := recording.Frame(i)
			expectText(t, "2026-12-24 true", f.Day, slices.Equal(f.Snakes[0].Body, day.Ghosts[0].Body(f.Tick)))
		}
	})
	var save string
	onDay(t, folder, "25 12:00:00", func(h host) {
		t, ctx := h.t, h.t.Context()
		guest := h.guest().enterCourse(protocol.Join{Name: "guest"})
		first := h.finishCourse(ada)
		runCourse(t, guest, toTheEnd)
		expectText(t, "true", first.Results[0].Record)

		again := h.enterCourse(ada)
		runCourse(t, again, 100)
		expectText(t, "<nil>", (<-again.Request(&protocol.Save{})).Err)
		again.Close()
		h.device("program").finishCourse(protocol.Join{Name: "program", Bot: true})
		expectText(t, "2026-12-25 2 [1.ada 1.guest best:ada] place 1, tries 1, streak 2 of 2", standings(h.daily("")))

		scores, err := h.Scores(ctx, "daily", "", client.Page{})
		expectText(t, "<nil> 2 ada 20 true", err, len(scores.Scores), scores.Scores[0].Name, scores.Scores[0].Score, scores.Scores[0].Millis == first.Tick*150)
		best, err := h.Best(ctx, "daily", "")
		expectText(t, "20 <nil>", best, err)
		leaders, err := h.Leaders(ctx, protocol.PeriodAll, "")
		expectText(t, "[guest:1 ada:2] 0 0 <nil>", h.leaders("", ""), leaders.Leaders[0].Wins, leaders.Leaders[1].Wins, err)
		profile, err := h.Profile(ctx)
		expectText(t, "0 <nil>", profile.Rated, err)
		saves, err := h.Saves(ctx)
		expectText(t, "1 <nil>", len(saves), err)
		save = saves[0].ID
	})
	onDay(t, folder, "27 00:00:01", func(h host) {
		t := h.t
		f := runCourse(t, h.join("", protocol.Join{Name: "ada", Load: save}), toTheEnd)
		expectText(t, "2026-12-25 late 20", f.Day, f.Unranked, f.Snakes[0].Score)
		expectText(t, "2026-12-25 2 [1.ada 1.guest best:ada] place 1, tries 1, streak 0 of 2", standings(h.daily(f.Day)))
		best, err := h.Best(t.Context(), "daily", "")
		expectText(t, "0 <nil> {\"scores\":[]}", best, err, h.get("scores?mode=daily").Body)
		history, err := h.History(t.Context(), client.Page{})
		expectText(t, "3 late true <nil>", history.Total, history.Games[0].Unranked, history.Games[0].Won, err)
		for query, cause := range map[string]string{"day=yesterday": "a date such as 2026-12-27", "day=2026-12-29": "not come yet", "limit=1001": "1 to 1000"} {
			answer := h.get("daily?" + query)
			expectText(t, query+" 400 true", query, answer.Code, strings.Contains(answer.Body.String(), cause))
		}
	})
}

// storeFinish gives a device, or a guest, a finish on 1 January 2020.
func (s *site) storeFinish(device host, name string, ticks int) {
	ctx, day := s.t.Context(), calendar.Day(18262)
	db, err := store.Open(ctx, s.config.DataDir, s.config.DatabaseURL)
	expectText(s.t, "<nil>", err)
	defer db.Close()
	entry := store.Entry{Name: name, Score: 20, Merit: 20, Millis: 150 * ticks, Won: true, Finish: &protocol.Path{
		Start: []protocol.Cell{{}}, Moves: strings.Repeat("r", ticks), Meals: []int{ticks},
	}}
	if device.Token != "" {
		entry.Player = room.Hash(device.Token)
	}
	_, err = db.Write(ctx, []store.Update{{Result: &store.Result{
		Round: fmt.Sprint(name, ticks), Mode: "daily", Speed: "normal", Ranked: true, At: day.End(), Day: day, Entries: []store.Entry{entry},
	}}})
	expectText(s.t, "<nil>", err)
}

func testDailyTable(t *testing.T, s *site) {
	ctx, phone, laptop, cheat := t.Context(), s.near.device("phone"), s.far.device("laptop"), s.far.device("cheat")
	table := func() string { return strings.TrimPrefix(standings(laptop.daily("2020-01-01")), "2020-01-01 ") }
	s.storeFinish(phone, "ada", 400)
	s.storeFinish(laptop, "ada", 410)
	s.storeFinish(cheat, "Stinker", 100)
	s.storeFinish(cheat, "Stinker", 405)
	s.storeFinish(s.near.guest(), "Oaf", 390)
	laptop.linkTo(phone, "ada")
	expectText(t, "3 [1.Stinker 2.Oaf 3.ada leader:Stinker ahead:Oaf best:ada] place 3, tries 2, streak 0 of 1", table())

	games, err := s.Scores(ctx, s.player(cheat, "", 2))
	expectText(t, "2020-01-01 15000 true false <nil>", games[0].Day, games[0].Millis, games[0].Listed, games[1].Listed, err)
	expectText(t, "<nil>", s.RemoveScore(ctx, games[0].ID))
	_, err = s.Rename(ctx, s.player(s.near.guest(), "Oaf", 1), "Rose")
	expectText(t, "<nil> 3 [1.Rose 2.ada 3.Stinker leader:Rose best:ada] place 2, tries 2, streak 0 of 1", err, table())
	err = s.Ban(ctx, s.player(s.near.guest(), "Rose", 1))
	expectText(t, "<nil> 2 [1.ada 2.Stinker best:ada] place 1, tries 2, streak 0 of 1", err, table())

	var file bytes.Buffer
	var export struct {
		Daily struct {
			Days     []string
			Finishes []protocol.Path
		}
	}
	expectText(t, "<nil> <nil>", s.Export(ctx, s.player(cheat, "", 1), &file), json.Unmarshal(file.Bytes(), &export))
	expectText(t, "[2020-01-01] 1 405", export.Daily.Days, len(export.Daily.Finishes), len(export.Daily.Finishes[0].Moves))
	_, err = s.Forget(ctx, s.player(cheat, "", 1))
	expectText(t, "<nil> [] 1 [1.ada best:ada] place 1, tries 2, streak 0 of 1", err, s.search("Stinker", room.Hash(cheat.Token)), table())

	one, other := phone.join("", protocol.Join{Name: "ada", Mode: "daily"}), s.far.guest().join("", protocol.Join{Name: "lin", Mode: "daily"})
	expectText(t, "true", one.Joined().Room != other.Joined().Room)
}
