package ssh

import (
	"regexp"
	"strings"
)

// askWindowsKeys makes Windows Terminal send the sequences that a keyFilter
// drops. Unasked, it sends ordinary keys.
const askWindowsKeys = "\x1b[?9001h"

const (
	escape = 0x1b
	// cancel makes tcell forget a control sequence, and is no key there.
	cancel           = 0x18
	maxSequenceBytes = 32
)

// The terminal client asks for the background's colour, and for no other string.
var backgroundAnswer = regexp.MustCompile(`^\x1b\]11;rgba?:[[:xdigit:]/]{1,19}(\a|\x1b\\)`)

// A keyFilter keeps from tcell what would cost it memory or time without limit:
// control strings and endless sequences, which it collects, and Windows key
// records, which it repeats as often as they say. It holds no byte back, since
// a lone Esc is told by its timing.
type keyFilter struct {
	state  keyState
	length int
}

type keyState int

const (
	betweenKeys keyState = iota
	afterEscape
	inSequence
	inString
)

func (f *keyFilter) pass(input []byte) []byte {
	var keys []byte
	for len(input) > 0 {
		if answer := backgroundAnswer.Find(input); answer != nil {
			keys, input, f.state = append(keys, answer...), input[len(answer):], betweenKeys
			continue
		}
		if b, ok := f.next(input[0]); ok {
			keys = append(keys, b)
		}
		input = input[1:]
	}
	return keys
}

func (f *keyFilter) next(b byte) (passed byte, ok bool) {
	state := f.state
	f.state = betweenKeys
	f.length++
	switch {
	case b == escape:
		f.state, f.length = afterEscape, 0
	case state == afterEscape && b == '[':
		f.state = inSequence
	case state == afterEscape && strings.IndexByte("]X^_", b) >= 0:
		f.state = inString
		return '\\', true // the end of a string, in place of its start
	case state == inSequence && (b == '_' || f.length > maxSequenceBytes):
		return cancel, true
	case state == inSequence && b >= ' ' && b < '@':
		f.state = inSequence
	case state == inString && f.length <= maxSequenceBytes && strings.IndexByte("0123456789abcdefABCDEF;:/rg\a", b) >= 0:
		// A colour that came in two pieces must not be taken for typing.
		if b != '\a' {
			f.state = inString
		}
		return 0, false
	}
	return b, true
}
