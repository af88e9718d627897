package room

import (
	"time"

	"snake.example/snake/server/internal/match"
)

// A ticker says when the next tick is due.
type ticker struct {
	last, next time.Time
}

func (t *ticker) start(period time.Duration, now time.Time) { t.last, t.next = now, now.Add(period) }

// advance keeps to absolute deadlines. After a stall it moves the clock instead,
// since catching up would kill players unseen.
func (t *ticker) advance(m *match.Match, now time.Time) {
	period := m.Period()
	t.last, t.next = now, t.next.Add(period)
	if m.Rules().Lockstep || t.next.Sub(now) < period/4 {
		t.next = now.Add(period)
	}
}

// hurry brings a lockstep tick forward once every answer is in, but no
// closer to the last one than least.
func (t *ticker) hurry(m *match.Match, least time.Duration, now time.Time) {
	pace, ready := m.Pace()
	if !ready {
		return
	}
	due := t.last.Add(max(pace, least))
	if due.Before(now) {
		due = now
	}
	t.next = earlier(t.next, due)
}

func (t *ticker) due(m *match.Match, least time.Duration, now time.Time) bool {
	t.hurry(m, least, now)
	return !now.Before(t.next)
}
