package room

import (
	"slices"
	"strconv"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// A scribe is what a round needs to hand something to the archive.
type scribe struct {
	Env
	rules  *match.Rules
	roster *roster.Roster
	obeyed int64
	now    time.Time
}

func (c *Core) scribe(now time.Time) scribe {
	return scribe{c.env, &c.lineup.rules, c.lineup.roster, c.lineup.obeyed, now}
}

// participants returns the seats that take part, with those of the Leavers.
func (r *round) participants(people *roster.Roster) (seats roster.Seats) {
	for _, s := range people.Seats() {
		if r.match.Has(s.ID) {
			seats = append(seats, s)
		}
	}
	for _, s := range r.Leavers {
		seats = append(seats, &s)
	}
	return seats
}

// conclude credits the people of a match that is over, fixes the results, and
// returns what is to be stored.
func (r *round) conclude(w scribe) (stored []Result) {
	seats := r.participants(w.roster)
	for _, s := range seats {
		if s.SeenAt = w.now; slices.Contains(r.match.Winners(), s.ID) {
			s.Wins++
		}
	}
	if !w.rules.Endless {
		r.rate(seats, w.rules)
	}
	r.Results = r.results(w.roster)
	whole := r.result(r.ID, w)
	for i := range r.Results {
		shown := &r.Results[i]
		switch s := seats.WithID(shown.ID); {
		case s == nil || s.BuiltIn:
		case w.rules.Endless:
			stored = append(stored, r.run(s, shown, w)...)
		default:
			whole.Entries = append(whole.Entries, r.entry(s, &whole, shown))
		}
	}
	if len(whole.Entries) > 0 {
		stored = append(stored, whole)
	}
	return stored
}

func (r *round) results(people *roster.Roster) []protocol.Result {
	return r.match.Results(func(id int) protocol.Seat {
		if s := people.Seats().WithID(id); s != nil {
			return s.Shown()
		}
		return protocol.Seat{}
	})
}

func (r *round) result(id string, w scribe) Result {
	unranked := r.whyUnranked(w.rules)
	return Result{
		Round: id, Attempt: r.Attempt, Mode: w.rules.Name, Speed: w.rules.Speed, Unit: w.rules.Unit(),
		Map: w.rules.Options.Map, Layout: r.layout(),
		Replay: r.Replay, Ranked: unranked == "", Unranked: unranked, At: w.now, Order: w.obeyed, Day: w.rules.Day,
	}
}

// entry returns a person's line in result, and adds what it means for them to
// the line that is shown.
func (r *round) entry(s *roster.Seat, result *Result, shown *protocol.Result) Entry {
	entry := Entry{
		Player: s.Who.Player, Name: s.Who.Name, Bot: s.Program, Won: slices.Contains(r.match.Winners(), s.ID),
		Score: r.match.Score(s.ID), Merit: r.match.Merit(s.ID), Place: r.match.Place(s.ID), Millis: r.match.Millis(s.ID),
		Finish: r.match.Finish(s.ID),
	}
	if last := r.LastSave; last.Player == s.Who.Player {
		entry.Obsolete = last.ID
	}
	profile := &s.Profile
	if before, after, changed := profile.TakeChange(); changed {
		if shown.Rating, shown.RatingChange = after.Shown(), after.Shown()-before.Shown(); profile.Stored {
			entry.Rating = &RatingChange{before, after}
		}
	}
	if result.Ranked && !s.Program && result.Day != 0 {
		shown.Record = improvesDay(s, result.Day, shown.Ticks)
	} else if (result.Ranked || result.Layout != "") && !s.Program {
		list := roster.OnMap(roster.List(result.Mode, string(result.Speed), string(result.Unit)), result.Map, result.Layout)
		// A first game beats nothing, so it is a record only if it came first, and only
		// where the stored bests show that it is the first.
		known := profile.Bests[list].Merit > 0 && (profile.Stored || s.Who.Player == "") || profile.Stored && entry.Place == 1
		shown.Record = profile.Improve(list, roster.Best{Merit: entry.Merit, Millis: entry.Millis}) && known
	}
	return entry
}

// run returns one person's result, if they have any, in a round that has no end
// of its own. There their best life counts, and each answers for their own breaks.
func (r *round) run(s *roster.Seat, shown *protocol.Result, w scribe) []Result {
	result := r.result(runID(r.ID, s.ID), w)
	if result.Unranked == protocol.UnrankedPauses && r.Breaks.By != s.ID {
		result.Ranked, result.Unranked = true, ""
	}
	entry := r.entry(s, &result, shown)
	if entry.Score = entry.Merit; entry.Score == 0 && entry.Rating == nil {
		return nil
	}
	result.Entries = []Entry{entry}
	return []Result{result}
}

func runID(round string, seat int) string { return round + "/" + strconv.Itoa(seat) }

// endRun is for a person who leaves a round that has no end of its own. Saving
// is no ending.
func (r *round) endRun(s *roster.Seat, w scribe) {
	if !r.savedBy(s, w.rules) {
		for _, result := range r.run(s, &protocol.Result{}, w) {
			w.Archive.Finished(result)
		}
	}
	if r.Breaks.By == s.ID {
		if r.Breaks = (breaks{}); r.Unranked == protocol.UnrankedPauses {
			r.Unranked = ""
		}
	}
}

// abandon hands over what there is of a round that nobody will go on with, unless
// a save holds it.
func (r *round) abandon(w scribe) {
	if !r.running() || len(r.Leavers) == 0 && r.LastSave.fresh(r.tick(), w.rules) {
		return
	}
	if id := NewSecret(w.Rand); r.cutRecording(id, w) {
		r.Replay = id
	}
	if len(r.Leavers) == 0 {
		return
	}
	r.match.Stop()
	for _, result := range r.conclude(w) {
		// Whoever is still seated has not finished.
		result.Entries = slices.DeleteFunc(result.Entries, func(e Entry) bool { return !r.leftBy(e) })
		w.Archive.Finished(result)
	}
}

func (r *round) leftBy(e Entry) bool {
	return slices.ContainsFunc(r.Leavers, func(s roster.Seat) bool { return s.Who == roster.Identity{Player: e.Player, Name: e.Name} })
}

// becomePractice takes back the records and ratings of a round that is over, and
// whose game turns out to have been finished elsewhere first.
func (r *round) becomePractice() {
	r.unrank(protocol.UnrankedPractice)
	r.Results = slices.Clone(r.Results)
	for i := range r.Results {
		shown := &r.Results[i]
		shown.Record, shown.Rating, shown.RatingChange = false, 0, 0
	}
}
