package hub

import (
	"context"
	"sync"
)

// Locks are a mutex for each key, of which the wait can be given up.
type Locks struct{ taken sync.Map } // key -> a channel that closes when it is free

// Lock fails only if ctx ends first.
func (l *Locks) Lock(ctx context.Context, key string) (unlock func(), err error) {
	mine := make(chan struct{})
	for {
		current, busy := l.taken.LoadOrStore(key, mine)
		if !busy {
			return func() {
				l.taken.Delete(key)
				close(mine)
			}, nil
		}
		select {
		case <-current.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
