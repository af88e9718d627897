package neighbour

import "time"

// A round is what a racer saw of one.
type round struct {
	ticks             []arrival
	endedAt, storedAt time.Time
}

type arrival struct {
	tick int64
	at   time.Time
}

// A tick that is later than this makes the server move its clock.
const stall = raceTick * 3 / 4

// lateness returns how long after its deadline each tick arrived. Deadlines are
// a tick apart, and the promptest tick between two stalls shows where they lie.
func (r *round) lateness() []time.Duration {
	late := make([]time.Duration, len(r.ticks))
	offset := func(i int) time.Duration {
		return r.ticks[i].at.Sub(r.ticks[0].at) - time.Duration(r.ticks[i].tick-r.ticks[0].tick)*raceTick
	}
	for first := 0; first < len(r.ticks)-1; {
		promptest, last := offset(first), first+1
		for ; last < len(r.ticks)-1 && offset(last)-promptest <= stall; last++ {
			promptest = min(promptest, offset(last))
		}
		promptest = min(promptest, offset(last))
		for i := first + 1; i <= last; i++ {
			late[i] = offset(i) - promptest
		}
		first = last
	}
	return late
}
