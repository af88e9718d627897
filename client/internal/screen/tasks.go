package screen

import (
	"context"
	"sync"
)

// tasks are the work that runs off the loop. Their results come back as calls.
type tasks struct {
	// life ends them all.
	life    context.Context
	stop    context.CancelFunc
	working sync.WaitGroup
	results chan func()
}

func newTasks() *tasks {
	t := &tasks{results: make(chan func())}
	t.life, t.stop = context.WithCancel(context.Background())
	return t
}

func (t *tasks) finish() {
	t.stop()
	t.working.Wait()
}

// background does work off the loop, and then gives its result to then, on the
// loop. If the client has ended by then, a result that can be closed is.
func background[T any](ctx context.Context, a *App, work func(context.Context) (T, error), then func(T, error)) {
	a.tasks.working.Go(func() {
		var result T
		var err error
		apply := func() { then(result, err) }
		if fault := guard(func() { result, err = work(ctx) }); fault != nil {
			apply = func() { a.done, a.failure = true, fault }
		}
		select {
		case a.tasks.results <- apply:
		case <-a.tasks.life.Done():
			discard(result, err)
		}
	})
}

func discard(result any, err error) {
	if open, ok := result.(interface{ Close() }); ok && err == nil {
		open.Close()
	}
}
