package roster

import "snake.example/snake/protocol"

// LineFull reports whether no more watchers may wait for a seat.
func (r *Roster) LineFull() bool { return len(r.watchers.line) >= protocol.MaxLine }

// Queue puts a watcher at the end of the line for a seat. Unwatch takes them out.
func (r *Roster) Queue(w *Watcher) { r.watchers.line = append(r.watchers.line, w) }

// NextInLine returns the watcher who has waited longest for a seat, or nil.
func (r *Roster) NextInLine() *Watcher {
	if len(r.watchers.line) == 0 {
		return nil
	}
	return r.watchers.line[0]
}
