// Package replay is the file format of a recorded round: the frames and steps
// that its players were sent, compressed. A replay holds pictures, not rules,
// so it still plays after the rules change. docs/replay-format.md gives the layout.
package replay

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A file opens with one line of plain text: the signature, then the version.
const (
	signature = "snake-replay "
	version   = 1
)

// wholeFlag is the low bit of a record's head, under the record's length.
const wholeFlag = 1

// MaxBytes is the most that a file may hold, before and after decompression.
const MaxBytes = 32 << 20

const (
	maxRecordBytes = 4 << 20
	maxFrames      = 1 << 20
	maxSeekBytes   = 128 << 20 // the decoded frames and crashes that a Replay keeps
)

// The reasons for which Read refuses a file. Test for them with errors.Is.
var (
	ErrForeign = errors.New("this is not a snake replay")
	ErrNewer   = errors.New("this replay is from a newer version of snake")
	ErrTooBig  = errors.New("this replay is too big to open")
	ErrEmpty   = errors.New("this replay is cut off or damaged before its first frame")
)

func readHeader(r *bufio.Reader) error {
	line, err := r.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return fmt.Errorf("reading the replay: %w", err)
	}
	number, signed := strings.CutPrefix(string(line), signature)
	if errors.Is(err, io.EOF) && (signed || strings.HasPrefix(signature, string(line))) {
		return ErrEmpty
	}
	found, err := strconv.Atoi(strings.TrimSuffix(number, "\n"))
	switch {
	case !signed || err != nil || found < 1:
		return ErrForeign
	case found > version:
		return fmt.Errorf("%w (format %d; this program reads up to %d): upgrade to watch it", ErrNewer, found, version)
	}
	return nil
}
