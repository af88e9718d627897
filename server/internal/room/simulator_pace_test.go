package room

import "snake.example/snake/protocol"

// checkPace holds the frame's tick to the scores, and the room's clock to the frame.
func (r *simRoom) checkPace(truth *protocol.Frame) {
	s, c, rise := r.sim, r.core, truth.Goal.Rise
	if (truth.Speed == protocol.Rising) != (rise != protocol.Rise{}) {
		s.failf("the speed is %s, and the goal says %+v", truth.Speed, rise)
	}
	if truth.Speed != protocol.Rising {
		return
	}
	best := 0
	for _, snake := range truth.Snakes {
		best = max(best, snake.Score)
	}
	if truth.TickMS < rise.FloorMS || truth.TickMS > rise.StartMS || best > 0 && rise.FloorMS < rise.StartMS && truth.TickMS == rise.StartMS {
		s.failf("a tick takes %d ms at %d points of %+v", truth.TickMS, best, rise)
	}
	if played := truth.Millis(); played < truth.Tick*truth.TickMS || played > truth.Tick*rise.StartMS {
		s.failf("%d ticks of %d to %d ms have taken %d ms", truth.Tick, truth.TickMS, rise.StartMS, played)
	}
	if c.phases.current == playing && truth.TickMS < rise.StartMS {
		s.counts["quickened"]++
		if wait := c.ticker.next.Sub(c.ticker.last).Milliseconds(); wait > int64(truth.TickMS) {
			s.failf("the next tick comes after %d ms, and the frame says %d", wait, truth.TickMS)
		}
	}
}
