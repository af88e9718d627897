package archive

import (
	"context"
	"sync"
)

// turns lets each owner have one save at a time on its way to the database, so
// that a flood of them waits in the owner's line and not in everyone's.
type turns struct {
	mu    sync.Mutex
	lines map[string]*line
}

type line struct {
	front  chan struct{}
	length int
}

func (t *turns) take(ctx context.Context, owner string) (done func(), err error) {
	l := t.join(owner)
	select {
	case l.front <- struct{}{}:
		return func() {
			<-l.front
			t.leave(owner, l)
		}, nil
	case <-ctx.Done():
		t.leave(owner, l)
		return nil, ctx.Err()
	}
}

func (t *turns) join(owner string) *line {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lines[owner] == nil {
		t.lines[owner] = &line{front: make(chan struct{}, 1)}
	}
	t.lines[owner].length++
	return t.lines[owner]
}

func (t *turns) leave(owner string, l *line) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if l.length--; l.length == 0 {
		delete(t.lines, owner)
	}
}
