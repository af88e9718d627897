package outbox

import (
	"context"
	"time"

	"snake.example/snake/server/internal/store"
)

// A batch takes no further job once it has this much, so nobody waits long
// behind one.
const (
	batchRows  = 64
	batchBytes = 512 << 10
)

// A Store is the database. An error from Write is an outage, unless it is
// store.ErrRejected.
type Store interface {
	Write(context.Context, []store.Update) ([]store.Receipt, error)
	Trim(context.Context, store.Limits) (more bool, err error)
}

// The writer takes turns between the two lanes and trimming.
const trimming = lanes

// A Batch is one transaction.
type Batch struct {
	lane    Lane
	jobs    []*Job
	updates []store.Update
	limits  store.Limits
	begunAt time.Time

	receipts []store.Receipt
	more     bool
	err      error
}

// writerState is what the queue knows of the database.
type writerState struct {
	busy    bool
	turn    int
	retryAt [trimming + 1]time.Time
	// failures counts each lane's batches that have failed in a row.
	failures [trimming + 1]int
	// down lasts from an outage until none of the jobs that it has stalled is left.
	down    bool
	stalled int
	trimDue bool
	// taken counts the jobs of each kind that have been stored.
	taken [kinds]uint64
}

// failing reports whether the last word from the database was of an outage.
func (w *writerState) failing() bool { return w.down && w.failures[Essential] > 0 }

// NextBatch returns the next transaction, or nil if none is due or one is under
// way. It must be Run, and then given to FinishBatch.
//
// Essential jobs go first, and have every other turn. The rest have theirs, so
// that a long backlog of results does not keep a new round's replay out.
func (q *Queue) NextBatch(now time.Time) *Batch {
	w := &q.writer
	if w.busy {
		return nil
	}
	order := [...]Lane{Essential, Replays, Essential, trimming}
	for range order {
		lane := order[w.turn]
		w.turn = (w.turn + 1) % len(order)
		if b := q.gather(lane, now); b != nil {
			w.busy = true
			return b
		}
	}
	w.turn = 0
	return nil
}

func (q *Queue) gather(lane Lane, now time.Time) *Batch {
	w := &q.writer
	if now.Before(w.retryAt[lane]) || lane != Essential && w.failing() {
		return nil
	}
	b := &Batch{lane: lane, limits: q.config.Limits, begunAt: now}
	if lane == trimming {
		if !w.trimDue {
			return nil
		}
		return b
	}
	for rows, bytes := 0, 0; rows < batchRows && bytes < batchBytes; {
		j := q.next(q.writing[lane], func(r *roomQueue) *Job { return r.toWrite(lane) }, now)
		if j == nil || j.suspect && rows > 0 {
			break
		}
		q.take(q.writing[lane], j)
		b.add(j)
		// After a failure, one job is enough to find out whether it has passed.
		if rows, bytes = rows+j.rows(), bytes+j.bytes(); j.suspect || w.failures[lane] > 0 {
			break
		}
	}
	if len(b.jobs) == 0 {
		return nil
	}
	return b
}

func (b *Batch) add(j *Job) {
	u := j.update
	if j.kind == replay && j.room.ended {
		u.Claim = store.Claim{}
	}
	b.jobs, b.updates = append(b.jobs, j), append(b.updates, u)
}

// Run carries the batch to the database. It does not touch the queue.
func (b *Batch) Run(ctx context.Context, db Store) {
	if b.lane == trimming {
		b.more, b.err = db.Trim(ctx, b.limits)
	} else {
		b.receipts, b.err = db.Write(ctx, b.updates)
	}
}

// Work does all that is due, with a database that answers at once, and makes
// the calls that are owed to rooms.
func (q *Queue) Work(ctx context.Context, db Store, now time.Time) {
	for worked := true; worked; {
		worked = false
		for lane := range lanes {
			for e := q.NextEncoding(lane, now); e != nil; e = q.NextEncoding(lane, now) {
				e.Run()
				q.FinishEncoding(e)
			}
		}
		if b := q.NextBatch(now); b != nil {
			b.Run(ctx, db)
			q.FinishBatch(b, now)
			worked = true
		}
		for _, notice := range q.Notices() {
			notice()
			worked = true
		}
	}
}
