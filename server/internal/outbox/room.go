package outbox

import (
	"slices"

	"snake.example/snake/server/internal/store"
)

// A Lane is work that has its own turns, so that one kind never waits for the other.
type Lane int

// Essential is everything but the replays.
const (
	Essential Lane = iota
	Replays
	lanes
)

// A roomQueue is what one room has waiting. It keeps the one order that matters:
// a checkpoint or a removal is never stored before the results and rescued saves
// that came before it. So after a crash, either a round's result is stored, or
// the stored room has yet to finish that round.
type roomQueue struct {
	claim store.Claim
	owner string
	// records are its results and rescued saves, and states its checkpoints and removals.
	records, states, replays []*Job
	// unencoded are those of its rescued saves and replays that have no data yet.
	unencoded [lanes][]*Job
	used      [kinds]int
	// ended says that the room has given up its claim, which its replays then go without.
	ended  bool
	asleep bool
}

func (r *roomQueue) listOf(k kind) *[]*Job {
	switch k {
	case checkpoint, removal:
		return &r.states
	case replay:
		return &r.replays
	}
	return &r.records
}

func (k kind) lane() Lane {
	if k == replay {
		return Replays
	}
	return Essential
}

func (r *roomQueue) empty() bool { return len(r.records)+len(r.states)+len(r.replays) == 0 }

func (r *roomQueue) jobs() []*Job { return slices.Concat(r.records, r.states, r.replays) }

// toEncode returns the next job to encode, or nil.
func (r *roomQueue) toEncode(lane Lane) *Job {
	if j := firstIdle(r.unencoded[lane]); j != nil {
		return j
	}
	// A later checkpoint may yet be replaced.
	if lane == Essential && len(r.states) > 0 && r.states[0].encode != nil && !r.states[0].busy {
		return r.states[0]
	}
	return nil
}

// toWrite returns the next job to write, or nil. A job that is busy and has its
// data is in the batch that is being put together.
func (r *roomQueue) toWrite(lane Lane) *Job {
	next := firstUnbatched(r.replays)
	if lane == Essential {
		next = firstUnbatched(r.records)
		if state := firstUnbatched(r.states); state != nil && state.encode == nil && (next == nil || state.order < next.order) {
			return state
		}
	}
	if next == nil || next.encode != nil {
		return nil
	}
	return next
}

func firstIdle(jobs []*Job) *Job { return first(jobs, func(j *Job) bool { return !j.busy }) }

func firstUnbatched(jobs []*Job) *Job {
	return first(jobs, func(j *Job) bool { return !j.busy || j.encode != nil })
}

func first(jobs []*Job, suits func(*Job) bool) *Job {
	if i := slices.IndexFunc(jobs, suits); i >= 0 {
		return jobs[i]
	}
	return nil
}

// without is quick for the first of a long list, which is the usual case.
func without(jobs []*Job, j *Job) []*Job {
	switch i := slices.Index(jobs, j); i {
	case -1:
		return jobs
	case 0:
		jobs[0] = nil
		return jobs[1:]
	default:
		return slices.Delete(jobs, i, i+1)
	}
}
