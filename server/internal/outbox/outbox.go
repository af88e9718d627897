package outbox

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	writeTimeout = 10 * time.Second
	// probeEvery lets an idle server notice that its database has gone.
	probeEvery = 5 * time.Second
	// An encoder with more to do lets the writer have what is ready this often.
	handOverEvery = 10 * time.Millisecond
	// It lets a tick that is due go first this often. Yielding after every small
	// job would hand them to the writer singly, at a transaction each.
	yieldEvery = time.Millisecond
	// At the end, a database that is down gets this long to come back, and the
	// replays this long once all else is stored.
	lastChance = 2500 * time.Millisecond
)

// ErrBehind says that the database is not taking what the outbox holds.
var ErrBehind = errors.New("the database is not taking writes")

// An Outbox drives a Queue on the real clock, with a goroutine to write, one to
// encode for each lane, and one to tell the rooms. It is safe for concurrent
// use, and only Await and Close ever wait.
type Outbox struct {
	db      Store
	down    atomic.Bool
	wakes   []chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex
	queue  *Queue
	closed bool
}

// New starts an outbox.
func New(db Store, config Config) *Outbox {
	ctx, stop := context.WithCancel(context.Background())
	o := &Outbox{db: db, stop: stop, queue: NewQueue(config)}
	workers := []func(context.Context) bool{o.write, o.encoder(Essential), o.encoder(Replays), o.notify}
	for range workers {
		o.wakes = append(o.wakes, make(chan struct{}, 1))
	}
	for i, work := range workers {
		o.running.Go(func() { o.run(ctx, work, o.wakes[i]) })
	}
	o.running.Go(func() { o.keepProbing(ctx) })
	return o
}

// Add is Queue.Add. A closed outbox takes nothing.
func (o *Outbox) Add(j *Job) {
	o.with(func(q *Queue, now time.Time) {
		if !o.closed {
			q.Add(j, now)
		}
	})
	o.wakeAll()
}

// Available is Queue.Available, and takes no lock.
func (o *Outbox) Available() bool { return !o.down.Load() }

// Holds is Queue.Holds.
func (o *Outbox) Holds(topic Topic) (holds bool) {
	o.with(func(q *Queue, _ time.Time) { holds = q.Holds(topic) })
	return holds
}

func (o *Outbox) with(use func(*Queue, time.Time)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	use(o.queue, time.Now())
	o.down.Store(!o.queue.Available())
}

func (o *Outbox) wakeAll() {
	for _, wake := range o.wakes {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// run calls work, which reports whether it found any, whenever there may be some.
func (o *Outbox) run(ctx context.Context, work func(context.Context) bool, wake <-chan struct{}) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		lookedAt := time.Now()
		if work(ctx) {
			o.wakeAll()
			runtime.Gosched() // on one processor, a tick that is due would otherwise wait to preempt it
			continue
		}
		o.with(func(q *Queue, _ time.Time) {
			if deadline := q.Deadline(lookedAt); !deadline.IsZero() {
				timer.Reset(time.Until(deadline))
			}
		})
		select {
		case <-ctx.Done():
		case <-wake:
		case <-timer.C:
			o.wakeAll()
		}
	}
}

func (o *Outbox) write(ctx context.Context) bool {
	var b *Batch
	if o.with(func(q *Queue, now time.Time) { b = q.NextBatch(now) }); b == nil {
		return false
	}
	attempt, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	if b.Run(attempt, o.db); ctx.Err() == nil {
		o.with(func(q *Queue, now time.Time) { q.FinishBatch(b, now) })
	}
	return true
}

func (o *Outbox) encoder(lane Lane) func(context.Context) bool {
	return func(context.Context) (worked bool) {
		start := time.Now()
		for yielded := start; !worked || time.Since(start) < handOverEvery; worked = true {
			var e *Encoding
			if o.with(func(q *Queue, now time.Time) { e = q.NextEncoding(lane, now) }); e == nil {
				break
			}
			e.Run()
			o.with(func(q *Queue, _ time.Time) { q.FinishEncoding(e) })
			if time.Since(yielded) >= yieldEvery {
				runtime.Gosched()
				yielded = time.Now()
			}
		}
		return worked
	}
}

func (o *Outbox) notify(context.Context) bool {
	var notices []func()
	o.with(func(q *Queue, _ time.Time) { notices = q.Notices() })
	for _, notice := range notices {
		notice()
	}
	return len(notices) > 0
}

func (o *Outbox) keepProbing(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(probeEvery):
			o.Add(Probe())
		}
	}
}

// Await waits until the jobs of a topic that are queued now have left the queue.
// It gives up with ErrBehind as soon as the database is known to be down.
func (o *Outbox) Await(ctx context.Context, topic Topic) error {
	var w *waiter
	var failing bool
	o.with(func(q *Queue, _ time.Time) {
		if failing = q.Holds(topic) && q.writer.failing(); !failing {
			w = q.topics.await(topic, q.added)
		}
	})
	if failing {
		return ErrBehind
	} else if w == nil {
		return nil
	}
	select {
	case stored := <-w.done:
		if !stored {
			return ErrBehind
		}
		return nil
	case <-ctx.Done():
		o.with(func(q *Queue, _ time.Time) { q.topics.dismiss(topic, func(other *waiter) bool { return other == w }) })
		return ctx.Err()
	}
}

// Close writes what is left, for as long as the database takes it and ctx lasts.
// Replays that would hold the end up are dropped and logged, but are no error.
func (o *Outbox) Close(ctx context.Context) error {
	o.with(func(*Queue, time.Time) { o.closed = true })
	err := o.drain(ctx, essentials())
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, lastChance)
		defer cancel()
		if err := o.drain(ctx, Everything()); err != nil {
			o.queue.config.Log.Error("the last replays were not stored", "error", err)
		}
	}
	o.stop()
	o.running.Wait()
	return err
}

// drain waits for a topic for as long as its jobs keep leaving the queue.
func (o *Outbox) drain(ctx context.Context, topic Topic) error {
	left := func() (n int) {
		o.with(func(q *Queue, _ time.Time) { n = q.topics.queued[topic] })
		return n
	}
	const pollEvery = 100 * time.Millisecond
	for before, since := left(), time.Now(); before > 0; {
		attempt, cancel := context.WithTimeout(ctx, pollEvery)
		if errors.Is(o.Await(attempt, topic), ErrBehind) {
			<-attempt.Done()
		}
		cancel()
		patience := writeTimeout
		if !o.Available() {
			patience = lastChance
		}
		switch now := left(); {
		case now > 0 && ctx.Err() != nil:
			return ctx.Err()
		case now < before:
			before, since = now, time.Now()
		case time.Since(since) > patience:
			return ErrBehind
		}
	}
	return nil
}
