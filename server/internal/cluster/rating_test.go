package cluster

import (
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
)

// rated stores a person of some level, and returns their token as a field of a join.
func (d database) rated(name string, level int) string {
	token := "the long token of " + name
	d.number(`INSERT INTO ratings VALUES ($1, $2, 1, 5) RETURNING 1`, room.Hash(token), float64(level))
	return `,"token":"` + token + `"`
}

func testLikeStrength(t *testing.T, d database) {
	a, b := d.start(), d.start()
	a.join("gentle", "%s", d.rated("child", 2))
	b.join("fierce", "%s", d.rated("expert", 11))
	eventually(t, "both rooms' levels", func() bool { return d.number(`SELECT sum(level) FROM rooms`) == 13 })
	equal(t, a.join("", "%s", d.rated("strong", 10)).Room, "fierce")
	equal(t, b.join("", "%s", d.rated("weak", 1)).Room, "gentle")

	b.http.Listener.Close()
	equal(t, a.join("", "%s", d.rated("stronger", 12)).Room, "gentle")
}

func testRatingAcrossNodes(t *testing.T, d database) {
	a, b := d.start(), d.start()
	tron := d.rated("ada", 9) + `,"mode":"tron","speed":"hard","options":{"countdown":0}`
	seats := []*player{a.join("mink", "%s", tron), b.join("lynx", "%s", tron)}
	for _, p := range seats {
		p.send(`{"type":"ready"}`)
	}
	want := 1900
	for _, p := range seats {
		for _, result := range p.awaitPhase(protocol.PhaseOver).Results {
			if result.ID == p.You {
				equal(t, result.Rating-result.RatingChange, 1900)
				want += result.RatingChange
			}
		}
	}
	a.flush()
	b.flush()
	equal(t, d.number(`SELECT rounds FROM ratings`), 7)
	p := a.join("heron", "%s", tron)
	// Each change that is shown has been rounded.
	if got := await[*protocol.Frame](p).Snake(p.You).Rating; got < want-1 || got > want+1 {
		t.Errorf("the rating is %d, want %d", got, want)
	}
}
