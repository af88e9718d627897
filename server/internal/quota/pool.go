package quota

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// A Pool lends a few workers to many addresses. The next goes to the address that
// has had the least of their time, and none idles while anyone waits.
//
// A job can't be interrupted, and a lockstep game would wait out a stranger's job
// before each of its own. So there is one spare, which an address with a single
// job may use while a worker is held by one that has a queue, or far longer jobs.
type Pool[T any] struct {
	mu sync.Mutex
	// idle includes the spare.
	idle []T
	// active are the addresses with a job waiting or running.
	active []*poolQueue[T]
	// clock is the most time that an address had had when it was served. One that
	// was away starts from here, and so saves up nothing.
	clock time.Duration
	// unlimited stands in for the nil Account.
	unlimited thinkingAccount
}

// A thinkingAccount is guarded by the lock of the server's one Pool.
type thinkingAccount struct{ spent, lastJob time.Duration }

type poolQueue[T any] struct {
	account *thinkingAccount
	waiting []chan T
	running int
}

func (q *poolQueue[T]) jobs() int { return len(q.waiting) + q.running }

// NewPool returns a pool of that many workers, and the spare.
func NewPool[T any](workers int, newWorker func() T) *Pool[T] {
	p := &Pool[T]{}
	for range workers + 1 {
		p.idle = append(p.idle, newWorker())
	}
	return p
}

// Do runs a job for an account, when its turn has come.
func (p *Pool[T]) Do(a *Account, job func(worker T)) {
	turn := make(chan T, 1)
	q := p.enqueue(a, turn)
	worker := <-turn
	defer p.finish(q, worker, time.Now())
	job(worker)
}

func (p *Pool[T]) enqueue(a *Account, turn chan T) *poolQueue[T] {
	p.mu.Lock()
	defer p.mu.Unlock()
	account := &p.unlimited
	if a != nil {
		account = &a.thinking
	}
	i := slices.IndexFunc(p.active, func(q *poolQueue[T]) bool { return q.account == account })
	if i < 0 {
		i, p.active = len(p.active), append(p.active, &poolQueue[T]{account: account})
		account.spent = max(account.spent, p.clock)
	}
	q := p.active[i]
	q.waiting = append(q.waiting, turn)
	p.lend()
	return q
}

func (p *Pool[T]) finish(q *poolQueue[T], worker T, start time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	q.account.lastJob = time.Since(start)
	q.account.spent += q.account.lastJob
	q.running--
	p.idle = append(p.idle, worker)
	p.active = slices.DeleteFunc(p.active, func(q *poolQueue[T]) bool { return q.jobs() == 0 })
	p.lend()
}

func (p *Pool[T]) lend() {
	for len(p.idle) > 0 {
		spare := len(p.idle) == 1
		q := p.next(spare)
		if q == nil {
			return
		}
		if !spare {
			p.clock = max(p.clock, q.account.spent)
		}
		last := len(p.idle) - 1
		q.waiting[0] <- p.idle[last]
		q.waiting, q.running, p.idle = q.waiting[1:], q.running+1, p.idle[:last]
	}
}

func (p *Pool[T]) next(spare bool) (next *poolQueue[T]) {
	for _, q := range p.active {
		if len(q.waiting) == 0 || spare && !p.deservesSpare(q) {
			continue
		}
		if next == nil || cmp.Or(cmp.Compare(q.running, next.running), cmp.Compare(q.account.spent, next.account.spent)) < 0 {
			next = q
		}
	}
	return next
}

func (p *Pool[T]) deservesSpare(q *poolQueue[T]) bool {
	return q.jobs() == 1 && slices.ContainsFunc(p.active, func(holder *poolQueue[T]) bool {
		return holder.running > 0 && (len(holder.waiting) > 0 || holder.account.lastJob > 2*q.account.lastJob)
	})
}
