package e2e

import (
	"testing"

	"snake.example/snake/protocol"
)

func TestEachRoundIsRatedOnceThroughAKill(t *testing.T) {
	t.Parallel()
	const token = "the token of someone rated"
	s := startServer(t)
	profile := func() (p protocol.Profile) {
		s.As(token).GetJSON("/api/v1/me", &p)
		return p
	}
	for round := 1; round <= 2; round++ {
		before := profile()
		p := s.Join("", `"name":"ada","token":%q,"mode":"tron","speed":"hard","options":{"private":true,"countdown":0}`, token)
		p.Send(`{"type":"ready"}`)
		var shown protocol.Result
		for _, result := range p.AwaitPhase(protocol.PhaseOver).Results {
			if result.ID == p.You {
				shown = result
			}
		}
		after := profile()
		if after.Rated != round || after.Rating != shown.Rating || after.Rating != before.Rating+shown.RatingChange {
			t.Fatalf("%+v became %+v, and the player was shown %+v", before, after, shown)
		}

		s.Kill()
		s.Start()
		var history protocol.History
		s.As(token).GetJSON("/api/v1/history", &history)
		if last := history.Games[0]; profile() != after || last.Rating != shown.Rating || last.RatingChange != shown.RatingChange {
			t.Fatalf("after the kill %+v became %+v, with the game %+v", after, profile(), last)
		}
	}
}
