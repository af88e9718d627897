package room

import (
	"strings"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/rating"
)

// A Result is how a round ended for the people in it.
type Result struct {
	Round, Mode, Replay string
	Speed               protocol.Speed
	// Attempt is "" for the game as first played, and new for each go from a save.
	Attempt  string
	Ranked   bool
	Unranked protocol.Unranked
	// Layout is set if the round counts for a best on its Map.
	Map, Layout string
	// Unit is what each entry's Merit counts.
	Unit    protocol.Unit
	At      time.Time
	Entries []Entry
	// Day is that of a daily course.
	Day calendar.Day
	// Order is the last that the room had obeyed.
	Order int64
}

// An Entry is one person's line in a Result. That of someone forgotten has neither
// Player nor Name.
type Entry struct {
	Player, Name string
	// Merit is what the score lists rank by.
	Score, Merit, Place int
	// Millis is the time to a win by points, or 0.
	Millis int
	Won    bool
	// Finish is the way by which a course was finished, or nil.
	Finish *protocol.Path
	// Bot marks a program, which stays off the score lists.
	Bot bool
	// Rating is nil unless the round has changed a stored rating.
	Rating *RatingChange
	// Obsolete names the game's save, which is to go unless the player ever asked for it.
	Obsolete string
}

// A RatingChange is to be applied once, and as a difference, since the person may
// have finished another game elsewhere meanwhile.
type RatingChange struct{ Before, After rating.Rating }

// An Outcome is what became of a Result.
type Outcome int

// A room is told of each Result's Outcome through Core.Stored.
const (
	// Stored is the result as it was handed over.
	Stored Outcome = iota
	// StoredAsPractice is unranked, since another go at that round ended first.
	StoredAsPractice
	// Delayed waits for a database that is down. Another Outcome may follow.
	Delayed
	// Dropped will never be stored.
	Dropped
)

// Stored tells the room what became of the Result with that Round.
func (c *Core) Stored(id string, outcome Outcome, now time.Time) {
	switch round := &c.lineup.round; outcome {
	case Stored:
		return
	case StoredAsPractice:
		if before, _, _ := strings.Cut(id, "/"); before == round.ID && !round.running() {
			round.becomePractice()
			c.lineup.changed = true
		}
	case Delayed:
		c.members.tellPlayers(protocol.Errorf(protocol.CodeNotStored,
			"This round's result is not stored yet, because the server's database is down. The server keeps trying."))
	case Dropped:
		c.members.tellPlayers(protocol.Errorf(protocol.CodeNotStored, "This round's result could not be stored. The server's log says why."))
	}
	c.update(now)
}
