package botrun

import (
	"context"

	"snake.example/snake/protocol"
)

// A Func is a Player in this process, which is trusted to keep its own time.
type Func func(frame *protocol.Frame, you int) protocol.Dir

// Move calls the function.
func (f Func) Move(_ context.Context, q Question) (protocol.Dir, error) {
	return parseDir(string(f(q.Frame, q.You)))
}

// Begin has nothing to start.
func (Func) Begin(context.Context, Question) error { return nil }

// End has nobody to tell.
func (Func) End(context.Context, Question) {}

// Notes has none.
func (Func) Notes() string { return "" }

// Close has nothing to free.
func (Func) Close() {}
