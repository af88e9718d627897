// Package outbox carries what rooms want stored to the database, off the tick's
// path, in small transactions, and with each owner and room served in turn.
// While the database is down it keeps trying.
//
// A Queue makes every decision. It is plain synchronous code, on time that is
// passed in. An Outbox drives one with goroutines.
package outbox

import (
	"log/slog"
	"slices"
	"time"

	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/store"
)

// checkpointGap lets the checkpoints of many rooms share one transaction, and
// bounds how often one room's is encoded.
const checkpointGap = 100 * time.Millisecond

// Config is what a Queue needs.
type Config struct {
	Limits  store.Limits
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// A Queue holds the jobs that are not stored yet. It is not safe for concurrent
// use, and calls nobody back: see Notices.
type Queue struct {
	config  Config
	rooms   map[store.Claim]*roomQueue
	budgets [kinds]budget
	topics  topics
	added   uint64

	// A room is on these rotas if it may have a job for them, and sleeping if
	// that job is not due yet.
	encoding, writing [lanes]*rota
	sleeping          []*roomQueue
	wakeAt            time.Time
	// checkpointsAt is when checkpoints were or will next be due.
	checkpointsAt time.Time

	writer  writerState
	notices []func()
	// overflows counts the jobs that found no room since that was last logged.
	overflows        int
	overflowLoggedAt time.Time
}

// NewQueue returns an empty queue.
func NewQueue(config Config) *Queue {
	return &Queue{
		config: config, rooms: map[store.Claim]*roomQueue{}, budgets: newBudgets(),
		topics:   topics{queued: map[Topic]int{}, waiters: map[Topic][]*waiter{}},
		encoding: [lanes]*rota{newRota(), newRota()}, writing: [lanes]*rota{newRota(), newRota()},
	}
}

// Add queues a job, or drops it if its room, its owner or the server has too
// much of that kind waiting.
func (q *Queue) Add(j *Job, now time.Time) {
	r := q.rooms[j.from.Claim]
	if r == nil {
		r = &roomQueue{claim: j.from.Claim}
		q.rooms[r.claim] = r
	}
	q.added++
	r.owner, j.room, j.order, j.ticket, j.addedAt = j.from.Owner, r, q.added, q.added, now
	var replaced *Job
	if j.kind == checkpoint || j.kind == removal {
		r.ended, j.notBefore = j.kind == removal, q.nextCheckpoints(now)
		replaced = q.makeWay(j)
	}
	if !q.budgets[j.kind].admits(j, r) {
		q.overflow(j, now)
		if replaced != nil {
			q.topics.remove(replaced)
		}
		q.offer(r)
		return
	}
	if replaced != nil {
		j.ticket, j.addedAt, j.notBefore = replaced.ticket, replaced.addedAt, replaced.notBefore
	} else {
		q.topics.add(j)
	}
	q.budgets[j.kind].charge(j, j.cost)
	list := r.listOf(j.kind)
	*list = append(*list, j)
	if j.kind == rescue || j.kind == replay {
		r.unencoded[j.kind.lane()] = append(r.unencoded[j.kind.lane()], j)
	}
	if q.writer.down {
		q.delay(j)
	}
	q.offer(r)
}

func (q *Queue) nextCheckpoints(now time.Time) time.Time {
	if now.After(q.checkpointsAt) {
		if q.checkpointsAt = q.checkpointsAt.Add(checkpointGap); now.After(q.checkpointsAt) {
			q.checkpointsAt = now
		}
	}
	return q.checkpointsAt
}

// makeWay takes out the states that j makes needless. It returns the earliest of
// them, which still counts under its topics. An encoded checkpoint stays ahead
// of a new one, or a room that changes without a break would never be stored.
func (q *Queue) makeWay(j *Job) (replaced *Job) {
	for _, old := range slices.Backward(j.room.states) {
		if !old.replaceable() || j.kind == checkpoint && old.kind == checkpoint && old.encode == nil {
			break
		}
		if replaced != nil {
			q.topics.remove(replaced)
		}
		q.unlist(old)
		replaced = old
	}
	return replaced
}

func (q *Queue) overflow(j *Job, now time.Time) {
	if j.kind == probe {
		return
	}
	q.tell(j, Dropped)
	q.config.Metrics.StoreErrors.Inc()
	if q.overflows++; now.Sub(q.overflowLoggedAt) >= time.Second {
		q.config.Log.Error("too much is waiting for the database", "dropped", j.kind.String(), "count", q.overflows)
		q.overflows, q.overflowLoggedAt = 0, now
	}
}

// remove takes a job out of the queue for good.
func (q *Queue) remove(j *Job) {
	q.unlist(j)
	q.topics.remove(j)
}

func (q *Queue) unlist(j *Job) {
	r, lane := j.room, j.kind.lane()
	list := r.listOf(j.kind)
	*list = without(*list, j)
	if j.encode != nil {
		r.unencoded[lane] = without(r.unencoded[lane], j)
	}
	q.budgets[j.kind].charge(j, -j.cost)
	if j.stalled {
		q.writer.stalled--
	}
	j.room = nil
}

// offer must follow every change to a room. It puts the room on the rotas for
// which it has a job, or forgets it if it has none.
func (q *Queue) offer(r *roomQueue) {
	if r.empty() && q.rooms[r.claim] == r {
		delete(q.rooms, r.claim)
	}
	for lane := range lanes {
		if r.toEncode(lane) != nil {
			q.encoding[lane].push(r)
		}
		if r.toWrite(lane) != nil {
			q.writing[lane].push(r)
		}
	}
}

// next returns the due job whose turn it is, or nil. Its room stays first on the rota.
func (q *Queue) next(t *rota, candidate func(*roomQueue) *Job, now time.Time) *Job {
	if len(q.sleeping) > 0 && !now.Before(q.wakeAt) {
		for _, r := range q.sleeping {
			r.asleep = false
			q.offer(r)
		}
		q.sleeping = nil
	}
	for r := t.first(); r != nil; r = t.first() {
		j := candidate(r)
		if j != nil && !now.Before(j.notBefore) {
			return j
		}
		if t.pop(); j != nil {
			q.sleep(r, j.notBefore)
		}
	}
	return nil
}

func (q *Queue) sleep(r *roomQueue, until time.Time) {
	if len(q.sleeping) == 0 || until.Before(q.wakeAt) {
		q.wakeAt = until
	}
	if !r.asleep {
		r.asleep, q.sleeping = true, append(q.sleeping, r)
	}
}

// take hands out the job that next has found, and sends its room to the back.
func (q *Queue) take(t *rota, j *Job) {
	t.pop()
	j.busy = true
	q.offer(j.room)
}

func (q *Queue) tell(j *Job, outcome Outcome) {
	if report := j.report; report != nil {
		q.notices = append(q.notices, func() { report(outcome) })
	}
}

func (q *Queue) delay(j *Job) {
	if !j.delayed {
		j.delayed = true
		q.tell(j, Delayed)
	}
}

// Notices takes the calls that are owed to rooms, to be made in order.
func (q *Queue) Notices() []func() {
	notices := q.notices
	q.notices = nil
	return notices
}

// Available reports whether the database takes writes, as far as the queue knows.
func (q *Queue) Available() bool { return !q.writer.down }

// Holds reports whether a job of that topic is queued.
func (q *Queue) Holds(topic Topic) bool { return q.topics.queued[topic] > 0 }

// Deadline returns when something that is not due now will be, or the zero time.
func (q *Queue) Deadline(now time.Time) (deadline time.Time) {
	if len(q.sleeping) > 0 {
		deadline = q.wakeAt
	}
	for _, t := range q.writer.retryAt {
		if t.After(now) && (!deadline.After(now) || t.Before(deadline)) {
			deadline = t
		}
	}
	if !deadline.After(now) {
		return time.Time{}
	}
	return deadline
}
