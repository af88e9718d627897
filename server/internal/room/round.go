package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// A round is the match being played, or the one whose results are on show, with
// all that the room must know to store it. In a lobby it has only its Number.
type round struct {
	roundFacts
	match *match.Match
	tape  match.Tape
}

// roundFacts are stored as they are. Their lists are replaced, never edited.
type roundFacts struct {
	Number int `json:"number"`
	// ID stays the same through saves and restarts, so a result is stored once.
	ID string `json:"id,omitempty"`
	// Attempt is new for each go from a save.
	Attempt  string            `json:"attempt,omitempty"`
	Unranked protocol.Unranked `json:"unranked,omitempty"`
	Breaks   breaks            `json:"breaks,omitzero"`
	// Shared says that two people have been seated at once.
	Shared bool `json:"shared,omitempty"`
	// Crowded says that more have played at once than the mode's own room seats.
	Crowded bool `json:"crowded,omitempty"`
	// PlayedAt is the time of the last turn, in Unix milliseconds.
	PlayedAt int64    `json:"played_at,omitempty"`
	LastSave lastSave `json:"last_save,omitzero"`
	// Leavers have gone, and are owed a result.
	Leavers []roster.Seat `json:"leavers,omitempty"`
	// Names and Players are the Recording's.
	Names   []string `json:"names,omitempty"`
	Players []string `json:"players,omitempty"`
	// Cast has the people whom the tape or the results may name.
	Cast []roster.Role `json:"cast,omitempty"`
	// These are set at the end. EndedBy is the seat that cut it short.
	EndedBy int               `json:"ended_by,omitempty"`
	Results []protocol.Result `json:"results,omitempty"`
	Replay  string            `json:"replay,omitempty"`
}

func (r *round) running() bool { return r.match != nil && !r.match.Over() }

// publicID is enough of the ID to be unique, and too little to guess the rest from.
func (r *round) publicID() string {
	const length = 10
	return r.ID[:min(len(r.ID), length)]
}

// plays reports whether s has a part in a running round.
func (r *round) plays(s *roster.Seat) bool { return r.running() && r.match.Has(s.ID) }

func (r *round) tick() int {
	if r.match == nil {
		return 0
	}
	return r.match.Tick()
}

// unrank keeps the first reason, except that practice says the most.
func (r *round) unrank(reason protocol.Unranked) {
	if r.Unranked == "" || reason == protocol.UnrankedPractice {
		r.Unranked = reason
	}
}

// whyUnranked returns "" for a round that ranks.
func (r *round) whyUnranked(rules *match.Rules) protocol.Unranked {
	if (!rules.Ordinary() || r.Crowded || rules.OffPace()) && r.Unranked != protocol.UnrankedPractice {
		return protocol.UnrankedOptions
	}
	return r.Unranked
}

// layout is "" unless the round counts for a best on its map: one person plays it,
// and nothing but the map keeps it from ranking.
func (r *round) layout() string {
	if r.match == nil || r.Shared || r.Crowded || r.Unranked != "" {
		return ""
	}
	return r.match.Rules().Layout()
}

// A round may stop this often in a row, and once more for each breakWorth of play.
const (
	freeBreaks = 8
	breakWorth = 20 * time.Second
)

// breaks tells ordinary breaks from stopping again and again to think. A pause,
// a dropped connection and a save that is taken up again all count alike.
type breaks struct {
	// Tick is that of the last break, and By the seat that took it.
	Tick int `json:"tick"`
	By   int `json:"by"`
	// OwedMS is the play that it would take to make up for them.
	OwedMS int64 `json:"owed_ms"`
}

// tooMany counts a break, unless nothing was played since the last.
func (b *breaks) tooMany(tick, by int, period time.Duration) bool {
	if tick == b.Tick {
		return false
	}
	played := int64(tick-b.Tick) * period.Milliseconds()
	*b = breaks{Tick: tick, By: by, OwedMS: max(b.OwedMS-played, 0) + breakWorth.Milliseconds()}
	return b.OwedMS > freeBreaks*breakWorth.Milliseconds()
}
