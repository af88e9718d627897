package hub

import (
	"os"
	"path/filepath"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/rating"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// rated stores a result that takes a new person to a level, and returns their token
// as a field of a join.
func (h *testHub) rated(name string, level float64) string {
	token := "the long token of " + name
	h.archive.Room(archive.RoomConfig{Stored: func(string, room.Outcome) {}}).Finished(room.Result{Round: name, Entries: []room.Entry{
		{Player: room.Hash(token), Rating: &room.RatingChange{Before: rating.New(), After: rating.Rating{Mu: level, Sigma: 1}}},
	}})
	ok(h.t, h.archive.Flush(h.t.Context()))
	return `,"token":"` + token + `"`
}

func (p *player) rating() int { return await[*protocol.Frame](p).Snake(p.You).Rating }

func TestAJoinBringsItsPlayersRating(t *testing.T) {
	a := startHub(t, defaultLimits()).from(1)
	equal(t, a.join("den", "%s", a.rated("ada", 7.5)).rating(), 1750)
	equal(t, a.join("den", "").rating(), 0)
}

func TestAJoinDoesWithoutAProfileThatCannotBeRead(t *testing.T) {
	dir := t.TempDir()
	ok(t, os.WriteFile(filepath.Join(dir, store.FileName), []byte("this is not a database, nor anything like one"), 0o600))
	a := startHubIn(t, dir, defaultLimits()).from(1)
	equal(t, a.join("", token).rating(), 0)
}

func TestQuickMatchPrefersLikeStrengthButPeopleStillMeet(t *testing.T) {
	a := startHub(t, defaultLimits()).from(1)
	a.join("gentle", "%s", a.rated("child", 1))
	equal(t, a.join("", "%s", a.rated("good", 5)).Room, "gentle")
	a.join("fierce", "%s", a.rated("expert", 11))
	equal(t, a.join("", "%s", a.rated("strong", 9)).Room, "fierce")
	equal(t, a.join("", "%s", a.rated("stronger", 12)).Room, "fierce")
	equal(t, a.join("", "").Room, "gentle")
}
