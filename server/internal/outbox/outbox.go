// Package outbox carries what rooms want stored to the database, in order, in
// batches and off the tick's path. While the database is down it keeps trying.
package outbox

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/store"
)

const (
	// batchGap lets the changes of many rooms share one transaction.
	batchGap     = 100 * time.Millisecond
	retryGap     = time.Second
	writeTimeout = 10 * time.Second
	// readWait is how long a reader waits for the results that are on their way.
	readWait = 2 * time.Second
)

// Config is what an Outbox needs.
type Config struct {
	// Store is nil if it could not be opened, and Broken then says why.
	Store   *store.Store
	Broken  error
	Limits  store.Limits
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// Outbox is safe for concurrent use. Only Flush, Store and Close ever wait.
type Outbox struct {
	Config
	wake, hurry chan struct{}
	stop        context.CancelFunc
	stopped     chan struct{}

	mu sync.Mutex
	// open takes new entries while sealed is being written.
	open, sealed *batch
}

// New starts an outbox.
func New(config Config) *Outbox {
	ctx, stop := context.WithCancel(context.Background())
	o := &Outbox{
		Config: config, stop: stop, stopped: make(chan struct{}),
		wake: make(chan struct{}, 1), hurry: make(chan struct{}, 1),
	}
	go o.run(ctx)
	return o
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (o *Outbox) run(ctx context.Context) {
	defer close(o.stopped)
	for {
		select {
		case <-ctx.Done():
			return
		case <-o.wake:
		}
		o.mu.Lock()
		b := o.open
		o.open, o.sealed = nil, b
		o.mu.Unlock()
		if b != nil && !o.deliver(ctx, b) {
			return
		}
		select {
		case <-ctx.Done():
		case <-o.hurry:
		case <-time.After(batchGap):
		}
	}
}

// deliver writes b, however long that takes, unless ctx ends first.
func (o *Outbox) deliver(ctx context.Context, b *batch) bool {
	updates := b.encode()
	for attempt := 0; ; attempt++ {
		err := o.write(ctx, b, updates)
		if err == nil {
			if attempt > 0 {
				o.Log.Info("the database takes writes again")
			}
			break
		}
		o.Metrics.StoreErrors.Inc()
		if attempt == 0 {
			o.Log.Error("the database refused a write; play goes on, and results are kept until it is back", "error", err)
			close(b.troubled)
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(retryGap):
		}
	}
	o.Metrics.StoreDelay.Observe(time.Since(b.openedAt).Seconds())
	o.mu.Lock()
	o.sealed = nil
	o.mu.Unlock()
	close(b.written)
	return true
}

func (o *Outbox) write(ctx context.Context, b *batch, updates []store.Update) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	// A rescued save goes first, while its room's claim still stands.
	for _, r := range b.rescues {
		err := o.Config.Store.PutSave(ctx, r.claim, StoredSave(r.save))
		if errors.Is(err, store.ErrTooManySaves) || errors.Is(err, store.ErrFull) || errors.Is(err, store.ErrFenced) {
			o.Log.Warn("an abandoned solo game was not saved", "error", err)
		} else if err != nil {
			return err
		}
	}
	b.rescues = nil
	fenced, err := o.Config.Store.Write(ctx, updates)
	if err != nil {
		return err
	}
	for _, claim := range fenced {
		if e := b.latest[claim.Room]; e.fenced != nil {
			e.fenced()
		}
	}
	if b.results+b.replayBytes > 0 {
		if err := o.Config.Store.Trim(ctx, o.Limits); err != nil {
			o.Metrics.StoreErrors.Inc()
			o.Log.Error("old replays and games could not be removed", "error", err)
		}
	}
	return nil
}

// ErrBehind says that the database is not taking what the outbox holds.
var ErrBehind = errors.New("the database is not taking writes")

// Flush waits until everything queued so far is written. It gives up as soon
// as a write fails.
func (o *Outbox) Flush(ctx context.Context) error {
	return o.await(ctx, func(*batch) bool { return true })
}

// FlushRoom is Flush if something about that room is queued.
func (o *Outbox) FlushRoom(ctx context.Context, room string) error {
	return o.await(ctx, func(b *batch) bool { return b.latest[room] != nil })
}

func (o *Outbox) await(ctx context.Context, matters func(*batch) bool) error {
	o.mu.Lock()
	batches := []*batch{o.sealed, o.open}
	for n := len(batches); n > 0 && (batches[n-1] == nil || !matters(batches[n-1])); n-- {
		batches = batches[:n-1]
	}
	o.mu.Unlock()
	for _, b := range batches {
		if b == nil {
			continue
		}
		signal(o.hurry)
		select {
		case <-b.written:
		case <-b.troubled:
			return ErrBehind
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Store returns the database once it holds the results and replays queued so
// far, so that a round can be looked up the moment it is over.
func (o *Outbox) Store(ctx context.Context) (*store.Store, error) {
	ctx, cancel := context.WithTimeout(ctx, readWait)
	defer cancel()
	// What is stored already can be read even when nothing more can be written.
	_ = o.await(ctx, func(b *batch) bool { return b.results+b.replayBytes > 0 })
	return o.Config.Store, o.Broken
}

// Close writes what is left, retrying until ctx ends or a few seconds pass.
func (o *Outbox) Close(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	err := o.Flush(ctx)
	for tries := 0; errors.Is(err, ErrBehind) && tries < 2; tries++ {
		select {
		case <-ctx.Done():
		case <-time.After(retryGap + batchGap):
		}
		err = o.Flush(ctx)
	}
	o.stop()
	<-o.stopped
	return err
}
