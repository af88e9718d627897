package board

import (
	"iter"
	"math"
	"slices"
	"time"

	"snake.example/snake/protocol"
)

const (
	// beat is how long each picture of an effect, or of a slow glide, is shown.
	beat = 70 * time.Millisecond
	// Frames further apart than this are a jump, and nothing moves between them.
	maxTicksBetween = 4
	maxEffects      = 32
)

// Motion is what happens between frames: heads glide into their cells, and
// sparks fly. The zero value is ready, and a nil one stands still.
type Motion struct {
	seen *protocol.Frame
	now  time.Time
	// moved says when each snake last did.
	moved   map[int]time.Time
	effects []effect
}

// An effect is a ring of sparks that flies apart.
type effect struct {
	from  protocol.Cell
	since time.Time
	burst
	// seat gives the colour, unless it is gold, motley or the shards of a shield.
	seat int
}

const gold, motley, shards = -1, -2, -3

// A burst has that many sparks, which fly that many cells in that many beats.
type burst struct {
	sparks, beats int
	cells         float64
}

// Observe takes in the frame that is about to be drawn.
func (m *Motion) Observe(f *protocol.Frame, now time.Time) {
	if m == nil {
		return
	}
	before := m.seen
	m.seen, m.now = f, now
	m.effects = slices.DeleteFunc(m.effects, func(e effect) bool { return m.beatOf(e) >= e.beats })
	if before == nil || before.Round != f.Round || f.Tick < before.Tick || f.Tick > before.Tick+maxTicksBetween {
		m.moved, m.effects = map[int]time.Time{}, nil
		return
	}
	for i := range f.Snakes {
		if was := before.Snake(f.Snakes[i].ID); was != nil && before != f {
			m.compare(before, was, &f.Snakes[i])
		}
	}
}

func (m *Motion) compare(before *protocol.Frame, was, s *protocol.Snake) {
	f := m.seen
	if s.Death.Cause != "" && s.Death != was.Death {
		m.start(s.Death.At, burst{sparks: 12, beats: 7, cells: 3.5}, s.Color)
	}
	if len(s.Body) == 0 || len(was.Body) == 0 {
		return
	}
	if s.Body[0] != was.Body[0] && s.Death.Cause == "" {
		m.moved[s.ID] = m.now
	}
	if s.Score > was.Score && !f.Goal.Trails {
		m.start(s.Body[0], burst{sparks: 8, beats: 4, cells: 1.7}, gold)
	}
	if s.Score > was.Score+1 && f.Goal.Bonuses.GoldenPoints > 0 {
		m.start(s.Body[0], burst{sparks: 12, beats: 6, cells: 3}, gold)
	}
	if was.Shield && !s.Shield {
		m.start(s.Body[0], burst{sparks: 10, beats: 5, cells: 2.5}, shards)
	}
	if slices.Contains(f.Winners, s.ID) && !slices.Contains(before.Winners, s.ID) {
		m.start(s.Body[0], burst{sparks: 24, beats: 12, cells: 11}, motley)
		m.start(s.Body[0], burst{sparks: 14, beats: 12, cells: 6}, gold)
	}
}

func (m *Motion) start(from protocol.Cell, b burst, seat int) {
	if len(m.effects) < maxEffects {
		m.effects = append(m.effects, effect{from, m.now, b, seat})
	}
}

func (m *Motion) beatOf(e effect) int { return int(m.now.Sub(e.since) / beat) }

// A spark is offset from the middle of a cell, by so many cells.
type spark struct {
	from   protocol.Cell
	offset point
	seat   int
	dying  bool
}

func (m *Motion) sparks() iter.Seq[spark] {
	return func(yield func(spark) bool) {
		if m == nil {
			return
		}
		for _, e := range m.effects {
			age := float64(m.beatOf(e)+1) / float64(e.beats)
			for i := range e.sparks {
				sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(e.sparks))
				s := spark{e.from, point{cos, sin}.times(e.cells * math.Sqrt(age)), e.seat, age > 0.6}
				if s.seat == motley {
					s.seat = i
				}
				if !yield(s) {
					return
				}
			}
		}
	}
}

// glide returns the lag of each picture before a snake rests in its cell, and
// how long each is shown. A lag stays under half a cell, so a head is always
// seen in the cell that it is in, which is where a turn lands.
func (m *Motion) glide() (lags []float64, each time.Duration) {
	switch tick := time.Duration(m.seen.TickMS) * time.Millisecond; {
	case tick >= 3*beat:
		return []float64{0.45, 0.22}, beat
	case tick > beat:
		return []float64{0.4}, tick / 2
	}
	return nil, beat
}

// lag returns how far a head is behind its cell's middle, in cells but by whole
// pixels. A tail that glided too would cost a quarter more bytes.
func (m *Motion) lag(snake, scale int) float64 {
	if m == nil {
		return 0
	}
	lags, each := m.glide()
	at, moved := m.moved[snake]
	if picture := int(m.now.Sub(at) / each); moved && picture < len(lags) {
		return math.Floor(lags[picture]*float64(scale)) / float64(scale)
	}
	return 0
}

// next returns when the picture changes by itself, or zero if it never does.
func (m *Motion) next(glides bool) (soonest time.Time) {
	if m == nil {
		return soonest
	}
	consider := func(since time.Time, each time.Duration, pictures int) {
		picture := m.now.Sub(since) / each
		if at := since.Add((picture + 1) * each); int(picture) < pictures && (soonest.IsZero() || at.Before(soonest)) {
			soonest = at
		}
	}
	for _, e := range m.effects {
		consider(e.since, beat, e.beats)
	}
	if lags, each := m.glide(); glides {
		for _, at := range m.moved {
			consider(at, each, len(lags))
		}
	}
	return soonest
}
