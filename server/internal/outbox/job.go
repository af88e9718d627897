package outbox

import (
	"time"

	"snake.example/snake/server/internal/store"
)

// A Source is the room that a job comes from.
type Source struct {
	store.Claim
	Owner string
	// Order is the last of the host's orders that the room had obeyed.
	Order int64
	// Fenced is told that another node has taken the room. It may be nil.
	Fenced func()
}

// An Outcome is what became of a result.
type Outcome int

// Each result ends as Stored, StoredAsPractice or Dropped, and may be Delayed first.
const (
	Stored Outcome = iota
	StoredAsPractice
	Delayed
	Dropped
)

type kind int

const (
	result kind = iota
	rescue
	replay
	checkpoint
	removal
	probe
	kinds
)

func (k kind) String() string {
	return [...]string{"result", "rescued save", "replay", "checkpoint", "room's removal", "probe"}[k]
}

// A Job is one thing to store. It may be added to one queue, once.
type Job struct {
	kind   kind
	from   Source
	update store.Update
	// encode makes the update's costly part. It is nil once that is there.
	encode func() []byte
	report func(Outcome)
	topics []Topic
	// cost is what counts against the budget for its kind.
	cost int

	room *roomQueue
	// order is its place among all jobs. A job that replaces another takes over
	// that one's ticket, so that whoever waited for the one waits for the other.
	order, ticket uint64
	addedAt       time.Time
	notBefore     time.Time
	// busy says that it is being encoded or written.
	busy bool
	// stalled says that it has met an outage, and delayed that its room knows.
	stalled, delayed bool
	// suspect says that it was in a rejected batch, and so is written alone.
	suspect    bool
	rejections int
	// takenBefore counts the jobs of its kind that were stored before its first rejection.
	takenBefore uint64
}

func newJob(k kind, from Source, update store.Update, cost int, topics ...Topic) *Job {
	update.Claim, update.Owner, update.Order = from.Claim, from.Owner, from.Order
	return &Job{kind: k, from: from, update: update, cost: cost, topics: append(topics, Everything(), AboutRoom(from.Room))}
}

// Result stores a finished round, and reports what became of it.
func Result(from Source, r store.Result, report func(Outcome)) *Job {
	topics := []Topic{essentials(), Scores(r.Mode), Leaders("")}
	if r.Room != "" {
		topics = append(topics, Leaders(r.Room))
	}
	for _, e := range r.Entries {
		topics = append(topics, AboutPlayer(e.Player), ResultsOf(e.Player))
	}
	j := newJob(result, from, store.Update{Result: &r}, max(len(r.Entries), 1), topics...)
	j.report = report
	return j
}

// Rescue stores a save that nobody waits for. Encode makes its Data.
func Rescue(from Source, save store.Save, encode func() []byte) *Job {
	const usualBytes = 64 << 10
	j := newJob(rescue, from, store.Update{Rescue: &save}, usualBytes, essentials(), AboutPlayer(save.Player))
	j.encode = encode
	return j
}

// Replay stores a recording of rawBytes. Compress makes its Data.
func Replay(from Source, r store.Replay, rawBytes int, compress func() []byte) *Job {
	topics := []Topic{AboutReplay(r.ID)}
	if !r.Private {
		topics = append(topics, PublicReplays())
	}
	for _, player := range r.Players {
		topics = append(topics, AboutPlayer(player))
	}
	j := newJob(replay, from, store.Update{Replay: &r}, jobBytes+rawBytes, topics...)
	j.encode = compress
	return j
}

// Checkpoint stores a room's state, in place of an earlier one that still waits.
func Checkpoint(from Source, listing store.Listing, encode func() []byte) *Job {
	j := newJob(checkpoint, from, store.Update{Listing: listing}, 0, essentials())
	j.encode = encode
	return j
}

// Closed removes a room.
func Closed(from Source) *Job {
	return newJob(removal, from, store.Update{Closed: true}, 1, essentials())
}

// Failed removes a room, and sets its stored checkpoint aside.
func Failed(from Source, reason string) *Job {
	return newJob(removal, from, store.Update{Fault: "the room hit a fault: " + reason}, 1, essentials())
}

// Probe finds out whether the database takes writes.
func Probe() *Job { return &Job{kind: probe, cost: 1} }

// fill puts the encoded data in its place.
func (j *Job) fill(data []byte) {
	switch j.encode = nil; j.kind {
	case rescue:
		j.update.Rescue.Data = data
	case replay:
		j.update.Replay.Data = data
	default:
		j.update.Checkpoint = data
	}
}

// bytes is about how much the job writes.
func (j *Job) bytes() int {
	if j.kind == rescue || j.kind == replay {
		return j.cost
	}
	return len(j.update.Checkpoint)
}

// rows is about how many rows the job writes.
func (j *Job) rows() int {
	if j.kind == result {
		return j.cost
	}
	return 1
}

// replaceable reports whether a later word on the room makes the job needless.
func (j *Job) replaceable() bool { return !j.busy && j.update.Fault == "" }
