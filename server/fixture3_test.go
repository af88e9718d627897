package server_test

import (
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// Database 3 has two rated races that one person won, and their running third.
func expectDatabase3(t *testing.T, h host) {
	profile, err := h.Profile(t.Context())
	expectText(t, "{1864 9 2} <nil>", profile, err)
	for _, speed := range []protocol.Speed{"", protocol.Hard} {
		best, err := h.Scores(t.Context(), "race", speed, client.Page{})
		expectText(t, "1 <nil>", len(best.Scores), err)
		expectText(t, "小明 20 37944", best.Scores[0].Name, best.Scores[0].Score, best.Scores[0].Millis)
	}
	history, err := h.History(t.Context(), client.Page{})
	expectText(t, "2 <nil>", history.Total, err)
	last := history.Games[0]
	expectText(t, "45144 864 224", last.Millis, last.Rating, last.RatingChange)

	expectText(t, "[小明:2] []", h.leaders(protocol.PeriodAll, ""), h.leaders(protocol.PeriodAll, "mink"))

	session := h.join("", protocol.Join{Resume: "rqkrva5climjpermeauhc5qmb3@mink"})
	f, err := session.Next(t.Context())
	expectText(t, "1864 <nil>", f.Snake(session.Joined().You).Rating, err)
}

func TestDatabase3OpensWhole(t *testing.T) {
	expectDatabase3(t, startHost(t, server.Config{DataDir: copyFixture(t, "snake-3.db")}))
}
