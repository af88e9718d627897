package room

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// A Result is how a round ended for the people in it.
type Result struct {
	Round, Mode, Replay string
	Speed               protocol.Speed
	// Attempt is "" for the game as first played, and new for each go from a save.
	Attempt  string
	Ranked   bool
	Unranked protocol.Unranked
	// Unit is what each entry's Merit counts.
	Unit    protocol.Unit
	At      time.Time
	Entries []Entry
}

// An Entry is one person's line in a Result.
type Entry struct {
	Player, Name string
	// Merit is what the score lists rank by.
	Score, Merit, Place int
	Won                 bool
	// Bot marks a program, which stays off the score lists.
	Bot bool
	// Obsolete names a save that was made unasked, for a player who then came back.
	Obsolete string
}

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
			round.unrank(protocol.UnrankedPractice)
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

// A participant is a person as a result names them.
type participant struct {
	ID      int             `json:"id"`
	Who     roster.Identity `json:"who"`
	Program bool            `json:"program,omitempty"`
}

func participantOf(s *roster.Seat) participant { return participant{s.ID, s.Who, s.Program} }

// A scribe is what a round needs to hand something to the archive.
type scribe struct {
	Env
	rules  *match.Rules
	roster *roster.Roster
	now    time.Time
}

func (c *Core) scribe(now time.Time) scribe {
	return scribe{c.env, &c.lineup.rules, c.lineup.roster, now}
}

// conclude credits the winners and fixes the results, once the match is over.
func (r *round) conclude(people *roster.Roster, replay string) {
	for _, id := range r.match.Winners() {
		if s := people.Seats().WithID(id); s != nil {
			s.Wins++
		}
	}
	r.Results, r.Replay = r.results(people), replay
}

func (r *round) results(people *roster.Roster) []protocol.Result {
	return r.match.Results(func(id int) protocol.Seat {
		if s := people.Seats().WithID(id); s != nil {
			return s.Shown()
		}
		return protocol.Seat{}
	})
}

// storeResults hands over a round that has ended.
func (r *round) storeResults(w scribe) {
	result := r.result(r.ID, w)
	for _, s := range w.roster.Seats() {
		switch {
		case s.BuiltIn || !r.match.Has(s.ID):
		case w.rules.Endless:
			r.storeRun(s, w)
		default:
			result.Entries = append(result.Entries, r.entry(participantOf(s)))
		}
	}
	for _, p := range r.Leavers {
		result.Entries = append(result.Entries, r.entry(p))
	}
	if len(result.Entries) > 0 {
		w.Archive.Finished(result)
	}
}

// storeRun hands over one person's best life in a round that has no end of its
// own. There each has a result, and answers for their own breaks.
func (r *round) storeRun(s *roster.Seat, w scribe) {
	result, entry := r.result(runID(r.ID, s.ID), w), r.entry(participantOf(s))
	if result.Unranked == protocol.UnrankedPauses && r.Breaks.By != s.ID {
		result.Ranked, result.Unranked = true, ""
	}
	if entry.Score = entry.Merit; entry.Score > 0 {
		result.Entries = []Entry{entry}
		w.Archive.Finished(result)
	}
}

func runID(round string, seat int) string { return round + "/" + strconv.Itoa(seat) }

// endRun is for a person who leaves a round that has no end of its own. Saving
// is no ending.
func (r *round) endRun(s *roster.Seat, w scribe) {
	if !r.savedBy(s, w.rules) {
		r.storeRun(s, w)
	}
	if r.Breaks.By == s.ID {
		if r.Breaks = (breaks{}); r.Unranked == protocol.UnrankedPauses {
			r.Unranked = ""
		}
	}
}

func (r *round) result(id string, w scribe) Result {
	unranked := r.whyUnranked(w.rules)
	return Result{
		Round: id, Attempt: r.Attempt, Mode: w.rules.Name, Speed: w.rules.Speed, Unit: w.rules.Unit(),
		Replay: r.Replay, Ranked: unranked == "", Unranked: unranked, At: w.now,
	}
}

func (r *round) entry(p participant) Entry {
	entry := Entry{
		Player: p.Who.Player, Name: p.Who.Name, Bot: p.Program, Won: slices.Contains(r.match.Winners(), p.ID),
		Score: r.match.Score(p.ID), Merit: r.match.Merit(p.ID), Place: r.match.Place(p.ID),
	}
	if last := r.LastSave; last.Player == p.Who.Player && !last.Wanted {
		entry.Obsolete = last.ID
	}
	return entry
}

// abandon hands over what there is of a round that nobody will go on with, unless
// a save holds it.
func (r *round) abandon(w scribe) {
	if !r.running() {
		return
	}
	if len(r.Leavers) == 0 && r.LastSave.fresh(r.tick(), w.rules) {
		return
	}
	id := NewSecret(w.Rand)
	if r.cutRecording(id, w) {
		r.Replay = id
	}
	if len(r.Leavers) > 0 {
		r.match.Stop()
		result := r.result(r.ID, w)
		for _, p := range r.Leavers {
			result.Entries = append(result.Entries, r.entry(p))
		}
		w.Archive.Finished(result)
	}
}
