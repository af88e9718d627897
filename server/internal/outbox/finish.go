package outbox

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"snake.example/snake/server/internal/store"
)

const (
	retryGap = time.Second
	// A job is set aside after a few rejections if the database has taken others
	// like it meanwhile. If not, the fault may be the whole table's, and may pass.
	fewRejections, manyRejections = 3, 15
)

// FinishBatch acts on what the database made of a batch.
func (q *Queue) FinishBatch(b *Batch, now time.Time) {
	q.writer.busy = false
	rooms := make([]*roomQueue, len(b.jobs))
	for i, j := range b.jobs {
		j.busy, rooms[i] = false, j.room
	}
	if b.err != nil {
		q.config.Metrics.StoreErrors.Inc()
	}
	switch {
	case b.lane == trimming:
		q.trimmed(b, now)
	case b.err == nil:
		q.written(b, now)
	case errors.Is(b.err, store.ErrRejected):
		q.rejected(b, now)
	default:
		q.failed(b, now)
	}
	for _, r := range rooms {
		q.offer(r)
	}
	if w := &q.writer; w.down && w.stalled == 0 && b.err == nil {
		w.down = false
		q.config.Log.Info("the database takes writes again")
	}
}

func (q *Queue) trimmed(b *Batch, now time.Time) {
	if q.writer.trimDue = b.more; b.err != nil {
		q.config.Log.Error("old replays and games could not be removed", "error", b.err)
		q.writer.retryAt[trimming] = now.Add(retryGap)
	}
}

func (q *Queue) written(b *Batch, now time.Time) {
	w := &q.writer
	w.failures[b.lane] = 0
	for i, j := range b.jobs {
		receipt := b.receipts[i]
		switch {
		case j.room == nil: // dropped with an earlier job of its room
			continue
		case receipt.Fenced:
			q.fenced(j)
			continue
		case receipt.Refusal != nil:
			q.config.Log.Warn("an abandoned solo game was not saved", "error", receipt.Refusal)
		case receipt.Practice:
			q.tell(j, StoredAsPractice)
		default:
			q.tell(j, Stored)
		}
		if j.update.Rejection == "" {
			w.taken[j.kind]++
		}
		if j.kind != probe {
			q.config.Metrics.StoreDelay.Observe(now.Sub(j.addedAt).Seconds())
		}
		w.trimDue = w.trimDue || j.kind == result || j.kind == replay
		q.remove(j)
	}
}

// fenced drops what a room has waiting once another node has taken it. That node
// has a checkpoint from before any of it, and plays on from there.
func (q *Queue) fenced(j *Job) {
	for _, lost := range j.room.jobs() {
		if lost.kind != replay || !lost.room.ended {
			q.tell(lost, Dropped)
			q.remove(lost)
		}
	}
	if j.from.Fenced != nil {
		q.notices = append(q.notices, j.from.Fenced)
	}
}

// rejected finds the job at fault by having each written alone, and sets it aside.
func (q *Queue) rejected(b *Batch, now time.Time) {
	q.writer.failures[b.lane] = 0
	for _, j := range b.jobs {
		j.suspect = true
	}
	if len(b.jobs) > 1 {
		return
	}
	j := b.jobs[0]
	taken := q.writer.taken[j.kind]
	if j.rejections++; j.rejections == 1 {
		j.takenBefore = taken
	}
	switch {
	case j.update.Rejection != "": // not even as something set aside
		q.remove(j)
	case j.rejections >= manyRejections || j.rejections >= fewRejections && taken > j.takenBefore:
		q.config.Log.Error("the database keeps rejecting a row, which is set aside", "kind", j.kind.String(), "error", b.err)
		q.tell(j, Dropped)
		j.update.Rejection, j.report = b.err.Error(), nil
	default:
		q.delay(j)
		j.notBefore = now.Add(retryGap)
	}
}

// failed keeps everything, and tries again. One quick failure may be no more
// than a stale connection, so it is retried at once and nobody is told.
func (q *Queue) failed(b *Batch, now time.Time) {
	w := &q.writer
	if w.failures[b.lane]++; w.failures[b.lane] == 1 && now.Sub(b.begunAt) < retryGap {
		return
	}
	w.retryAt[b.lane] = now.Add(retryGap)
	q.topics.disappointAll()
	if b.lane == Replays { // a disk that is nearly full may still take the rest
		if w.failures[Replays] <= 2 {
			q.config.Log.Error("the database refused a replay, which is kept until it can be written", "error", b.err)
		}
		return
	}
	for _, j := range b.jobs {
		if !j.stalled {
			j.stalled = true
			w.stalled++
		}
	}
	if !w.down {
		w.down = true
		q.config.Log.Error("the database refused a write; play goes on, and results are kept until it is back", "error", b.err)
		q.delayAll()
	}
}

// delayAll goes by the rooms' names, so that a seed gives the same run each time.
func (q *Queue) delayAll() {
	for _, claim := range slices.SortedFunc(maps.Keys(q.rooms), func(a, b store.Claim) int {
		return cmp.Or(cmp.Compare(a.Room, b.Room), cmp.Compare(a.Epoch, b.Epoch))
	}) {
		for _, j := range q.rooms[claim].records {
			q.delay(j)
		}
	}
}
