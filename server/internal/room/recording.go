package room

import (
	"slices"
	"time"

	"snake.example/snake/protocol/replay"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

const (
	// A recording is held in memory until it is cut, so a round that goes on and
	// on is stored in pieces.
	maxPieceBytes = 1 << 20
	endlessPiece  = 3 * time.Minute
	// A lone player's recording is part of every checkpoint up to this size, which
	// is some twenty minutes. Any other is stored only when the room is stopped.
	maxCheckpointedTape = 64 << 10
	// maxRecordedPlayers is how many people can find a private recording in their list.
	maxRecordedPlayers = 256
)

// A Recording is a round, or a piece of a long one.
type Recording struct {
	ID, Mode string
	Private  bool
	At       time.Time
	Ticks    int
	// Score is the highest at its end, and Millis is 0 in lockstep.
	Score, Millis int
	// Names are those of the snakes at its end, and Players all who had a seat.
	Names, Players []string
	Cast           []roster.Role
	// Order is the last that the room had obeyed.
	Order int64
	// Recorder has yet to compress its file, which is no work for a tick.
	Recorder *replay.Recorder
}

// record adds the latest frame to the tape. Only ticks are recorded, so however
// much happens between two of them costs one whole frame.
func (r *round) record(feed *match.Feed, people *roster.Roster) {
	if whole := r.tape.Add(feed); !whole {
		return
	}
	r.Names = make([]string, 0, len(people.Seats()))
	for _, s := range people.Seats() {
		r.Names = append(r.Names, s.Name)
		r.cast(roster.Role{ID: s.ID, Who: s.Who})
		if player := s.Who.Player; player != "" && len(r.Players) < maxRecordedPlayers && !slices.Contains(r.Players, player) {
			r.Players = append(slices.Clip(r.Players), player)
		}
	}
}

func (r *round) pieceFull(rules *match.Rules, people *roster.Roster) bool {
	if r.tape.Len() >= maxPieceBytes {
		return true
	}
	if time.Duration(r.tape.Millis())*time.Millisecond < endlessPiece || rules.Options.Private && !r.Shared {
		return false
	}
	// People come and go in such a round, with no end in sight.
	return rules.Endless || openEnded(rules) && len(people.Seats()) > 1
}

func (r *round) smallTape(people *roster.Roster) bool {
	return r.tape.Len() <= maxCheckpointedTape && !r.Shared && people.People() == 1
}

// cutRecording hands over the tape and starts a new one. It reports false if
// nothing had happened on it.
func (r *round) cutRecording(id string, w scribe) bool {
	worthKeeping := r.tape.Len() > 0 && (r.tape.Ticks() > 0 || !r.running())
	if worthKeeping {
		millis := r.tape.Millis()
		if w.rules.Lockstep {
			millis = 0
		}
		w.Archive.Recorded(Recording{
			ID: id, Mode: w.rules.Name, Private: w.rules.Options.Private, At: w.now,
			Ticks: r.tape.Ticks(), Names: r.Names, Players: r.Players, Recorder: r.tape.Recorder(),
			Score: r.match.TopScore(), Millis: millis, Cast: r.Cast, Order: w.obeyed,
		})
	}
	r.tape, r.Players, r.Names = match.Tape{}, nil, nil
	r.Cast = slices.DeleteFunc(slices.Clone(r.Cast), func(role roster.Role) bool { return !r.match.Has(role.ID) })
	return worthKeeping
}
