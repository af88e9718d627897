package outbox

import (
	"fmt"
	"time"
)

// An Encoding is the costly part of one job: no work for a tick or for the writer.
type Encoding struct {
	job    *Job
	encode func() []byte
	data   []byte
	fault  any
}

// NextEncoding returns a lane's next encoding, or nil. It must be Run, and then
// given to FinishEncoding.
func (q *Queue) NextEncoding(lane Lane, now time.Time) *Encoding {
	j := q.next(q.encoding[lane], func(r *roomQueue) *Job { return r.toEncode(lane) }, now)
	if j == nil {
		return nil
	}
	q.take(q.encoding[lane], j)
	return &Encoding{job: j, encode: j.encode}
}

// Run encodes. It does not touch the queue.
func (e *Encoding) Run() {
	defer func() { e.fault = recover() }()
	e.data = e.encode()
}

// FinishEncoding makes the job ready to be written.
func (q *Queue) FinishEncoding(e *Encoding) {
	j, r := e.job, e.job.room
	if r == nil { // its room has been fenced meanwhile
		return
	}
	defer q.offer(r)
	if e.fault != nil {
		q.config.Metrics.StoreErrors.Inc()
		q.config.Log.Error("encoding failed, and that much is not stored", "dropped", j.kind.String(), "panic", fmt.Sprint(e.fault))
		q.remove(j)
		return
	}
	j.busy = false
	j.fill(e.data)
	if j.kind != checkpoint {
		r.unencoded[j.kind.lane()] = without(r.unencoded[j.kind.lane()], j)
		cost := jobBytes + len(e.data)
		q.budgets[j.kind].charge(j, cost-j.cost)
		j.cost = cost
	}
}
