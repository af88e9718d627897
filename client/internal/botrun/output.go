package botrun

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"snake.example/snake/protocol"
)

const (
	maxLineBytes = 4096
	// wantEnd is the line by which a program asks for each round's last frame.
	wantEnd = "want end"
)

// A line is one of a program's standard output.
type line struct {
	text     string
	dir      protocol.Dir // empty unless it is a direction
	overlong bool
	followed bool // another direction had already come with it
}

func (l line) wantsEnd() bool { return strings.EqualFold(l.text, wantEnd) }

// readLines passes on the lines of output that are not blank, until it ends or
// stop is closed. Those that are not meant for us also go to notes.
func readLines(output io.Reader, lines chan<- line, notes io.Writer, stop <-chan struct{}) {
	defer close(lines)
	reader := bufio.NewReaderSize(output, maxLineBytes)
	for blanks := 0; ; {
		raw, err := reader.ReadSlice('\n')
		l := line{text: strings.TrimSpace(string(raw)), dir: dirIn(raw)}
		if blanks += len(raw); l.text != "" {
			blanks = 0
		}
		l.overlong = errors.Is(err, bufio.ErrBufferFull) || blanks > maxLineBytes
		if l.dir != "" {
			rest, _ := reader.Peek(reader.Buffered())
			l.followed = hasDir(rest)
		} else if l.text != "" && !l.wantsEnd() {
			_, _ = notes.Write(raw) // a notebook takes everything
		}
		if l.text != "" || l.overlong {
			select {
			case lines <- l:
			case <-stop:
				return
			}
		}
		if err != nil || l.overlong {
			return
		}
	}
}

func dirIn(raw []byte) protocol.Dir {
	if dir := protocol.Dir(bytes.ToLower(bytes.TrimSpace(raw))); dir.Valid() {
		return dir
	}
	return ""
}

func hasDir(output []byte) bool {
	for raw := range bytes.Lines(output) {
		if bytes.HasSuffix(raw, []byte("\n")) && dirIn(raw) != "" {
			return true
		}
	}
	return false
}
