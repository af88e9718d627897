package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// Receipts stop the frames for a stalled reader long before this; the limit
	// is for one that answers pings it has not read.
	maxBacklogBytes = 4 << 20
	writeTimeout    = 15 * time.Second
	// A buffer that a whole frame has grown is let go, so idle memory stays small.
	keptBufferBytes = 256
)

// A wire is a connection whose Write never blocks. It hands the kernel what
// that takes at once, and leaves the rest to a goroutine that lives only as
// long as there is a backlog. TLS and pipes always go that second way.
type wire struct {
	net.Conn
	direct directWriter

	mu                       sync.Mutex
	unsent                   []byte
	corked, draining, closed bool
}

// wireHijacker slips a wire under gorilla as it takes over the connection.
type wireHijacker struct {
	http.ResponseWriter
	wire *wire
}

func (h *wireHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.wire.Conn = conn
	h.wire.direct.open(conn)
	return h.wire, buffers, nil
}

// SetWriteDeadline does nothing, as Write does not wait.
func (*wire) SetWriteDeadline(time.Time) error { return nil }

func (w *wire) Write(p []byte) (int, error) { return w.write(nil, p) }

// write sends head and p with nothing between them, and counts only p.
func (w *wire) write(head, p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.unsent) > maxBacklogBytes {
		w.abort()
	}
	if w.closed {
		return 0, net.ErrClosed
	}
	w.unsent = append(append(w.unsent, head...), p...)
	w.flush()
	return len(p), nil
}

// cork holds writes back until uncork, so that they leave together.
func (w *wire) cork() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.corked = true
}

func (w *wire) uncork() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.corked = false
	w.flush()
}

func (w *wire) flush() {
	if w.corked || w.draining || len(w.unsent) == 0 {
		return
	}
	sent := w.direct.write(w.unsent)
	switch {
	case sent < len(w.unsent):
		w.unsent, w.draining = w.unsent[sent:], true
		go w.drain()
	case cap(w.unsent) > keptBufferBytes:
		w.unsent = nil
	default:
		w.unsent = w.unsent[:0]
	}
}

func (w *wire) drain() {
	for backlog := w.takeBacklog(); backlog != nil; backlog = w.takeBacklog() {
		if _, err := w.Conn.Write(backlog); err != nil {
			w.mu.Lock()
			w.abort()
			w.mu.Unlock()
		}
	}
}

// takeBacklog returns nil when the draining is done.
func (w *wire) takeBacklog() []byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	backlog := w.unsent
	w.unsent, w.draining = nil, len(backlog) > 0
	switch {
	case w.draining && !w.closed:
		_ = w.Conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	case w.draining:
	case w.closed:
		go w.Conn.Close()
		return nil
	default:
		_ = w.Conn.SetWriteDeadline(time.Time{})
		return nil
	}
	return backlog
}

// abort gives up on the backlog. Closing TLS can block, hence the goroutine.
func (w *wire) abort() {
	w.unsent, w.closed = nil, true
	go w.Conn.Close()
}

// Close gives the backlog, which ends with the goodbye, a moment to leave.
func (w *wire) Close() error {
	w.mu.Lock()
	draining := w.draining
	w.closed = true
	w.mu.Unlock()
	if draining {
		return w.Conn.SetWriteDeadline(time.Now().Add(linger))
	}
	return w.Conn.Close()
}
