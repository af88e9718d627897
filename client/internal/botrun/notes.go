package botrun

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"
)

// MaxNoteBytes is how much is kept of what a bot writes for one move: its first
// half, and its last, where a crash leaves its message.
const MaxNoteBytes = 8 << 10

// A notebook collects what a program writes for people to read. Any goroutine may use it.
type notebook struct {
	echo io.Writer // gets all of it at once, unless it is nil

	mu         sync.Mutex
	head, tail []byte
	written    int
}

func (n *notebook) Write(text []byte) (int, error) {
	const half = MaxNoteBytes / 2
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.echo != nil {
		_, _ = n.echo.Write(text) // a bot plays on without a reader
	}
	n.written += len(text)
	fits := min(len(text), half-len(n.head))
	n.head = append(n.head, text[:fits]...)
	n.tail = append(n.tail, text[max(fits, len(text)-half):]...)
	n.tail = n.tail[:copy(n.tail, n.tail[max(0, len(n.tail)-half):])]
	return len(text), nil
}

// take empties the notebook.
func (n *notebook) take() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	gap := ""
	if lost := n.written - len(n.head) - len(n.tail); lost > 0 {
		gap = fmt.Sprintf("\n[… %d B …]\n", lost)
	}
	notes := string(n.head) + gap + string(n.tail)
	n.head, n.tail, n.written = n.head[:0], n.tail[:0], 0
	return PlainLines(notes)
}

var terminalSequence = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)

// PlainLines leaves of a program's output what is safe in a terminal or a page.
// Unlike protocol.CleanText it keeps the layout, as bots like to draw their board.
func PlainLines(output string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return -1
		}
		return r
	}, terminalSequence.ReplaceAllString(output, "")), "\n")
}

// An errorPipe carries a program's standard error to a notebook.
//
// A note must be filed under the move that it was written for, though it comes
// by another pipe than the answer. So flush sends a NUL after it, through the
// same pipe, and waits for that to come out.
type errorPipe struct {
	reader, writer *os.File
	flushed        chan struct{}
	// robbed says that the program has taken a NUL out again, so that none is worth waiting for.
	robbed bool
}

func newErrorPipe() (*errorPipe, error) {
	reader, writer, err := os.Pipe()
	return &errorPipe{reader: reader, writer: writer, flushed: make(chan struct{}, 1)}, err
}

// copyTo returns once the pipe is closed.
func (p *errorPipe) copyTo(notes io.Writer) {
	for buffer := make([]byte, 16<<10); ; {
		n, err := p.reader.Read(buffer)
		text := bytes.ReplaceAll(buffer[:n], []byte{0}, nil)
		if len(text) > 0 {
			_, _ = notes.Write(text) // a notebook takes everything
		}
		if len(text) < n {
			select {
			case p.flushed <- struct{}{}:
			default:
			}
		}
		if err != nil {
			return
		}
	}
}

func (p *errorPipe) flush() {
	select {
	case <-p.flushed: // a NUL of the program's own
	default:
	}
	if _, err := p.writer.Write([]byte{0}); err != nil || p.robbed {
		return
	}
	select {
	case <-p.flushed:
	case <-time.After(lagTime):
		p.robbed = true
	}
}

func (p *errorPipe) close() { _, _ = p.writer.Close(), p.reader.Close() }
