package room

import (
	"slices"
	"time"

	"snake.example/snake/protocol/replay"
)

// A recording is held in memory until it is cut, so a round that goes on and
// on is stored in pieces.
const (
	maxPieceBytes = 1 << 20
	endlessPiece  = 3 * time.Minute
)

// A Recording is a round, or a piece of a long one.
type Recording struct {
	ID, Mode string
	Private  bool
	At       time.Time
	Ticks    int
	// Names are those of the snakes at its end, and Players all who had a seat.
	Names, Players []string
	// Recorder has yet to compress its file, which is no work for a tick.
	Recorder *replay.Recorder
}

type tape struct {
	id        string
	firstTick int
	recorder  *replay.Recorder
	players   []string
}

func (c *Core) replayID() string {
	if c.tape.id == "" {
		c.tape.id = NewSecret(c.env.Rand)
	}
	return c.tape.id
}

// record adds the shown frame to the tape.
func (c *Core) record(now time.Time) {
	t := &c.tape
	if t.recorder == nil {
		t.recorder, t.firstTick = &replay.Recorder{}, c.tick()
	}
	if t.recorder.Len() > 0 && len(c.stepBytes) > 0 {
		t.recorder.Step(c.stepBytes)
	} else {
		t.recorder.Frame(c.wholeFrame())
		for _, s := range c.seats {
			if player := s.identity.player; player != "" && !slices.Contains(t.players, player) {
				t.players = append(t.players, player)
			}
		}
	}
	if t.recorder.Len() >= maxPieceBytes || c.openEnded() && time.Duration(c.tick()-t.firstTick)*c.rules.period() >= endlessPiece {
		c.cutRecording(now)
	}
}

// openEnded reports whether people come and go in a round with no end in sight.
func (c *Core) openEnded() bool {
	return c.rules.Endless || c.rules.LateEntry && c.rules.Settings.TimeLimit == 0 && len(c.shown.Snakes) > 1
}

// cutRecording hands over the tape, unless nothing happened on it, and starts a new one.
func (c *Core) cutRecording(now time.Time) {
	t := c.tape
	if t.recorder != nil && (c.tick() > t.firstTick || !c.running()) {
		r := Recording{
			ID: c.replayID(), Mode: c.rules.Name, Private: c.rules.Options.Private,
			At: now, Ticks: c.tick() - t.firstTick, Players: t.players, Recorder: t.recorder,
		}
		for _, snake := range c.shown.Snakes {
			r.Names = append(r.Names, snake.Name)
		}
		c.env.Archive.Recorded(r)
	}
	c.tape = tape{}
}
