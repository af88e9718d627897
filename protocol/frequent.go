package protocol

import (
	"bytes"
	"strconv"
)

// Every player sends turns and is sent timings, and reflection on those two
// would be a tenth of a busy server's work. These are shortcuts to what
// encoding/json gives, and a fuzz target holds them to it.

// decodeTurn reads a turn exactly as our clients write it, and returns nil for
// any other text.
func decodeTurn(text []byte) *Turn {
	rest, isTurn := bytes.CutPrefix(text, []byte(`{"type":"turn","dir":"`))
	rest, closed := bytes.CutSuffix(rest, []byte(`}`))
	name, rest, quoted := bytes.Cut(rest, []byte(`"`))
	if !isTurn || !closed || !quoted {
		return nil
	}
	tick := 0
	if len(rest) > 0 {
		digits, tagged := bytes.CutPrefix(rest, []byte(`,"tick":`))
		var err error
		// Atoi takes signs and leading zeros too, which JSON does not.
		if tick, err = strconv.Atoi(string(digits)); !tagged || err != nil || digits[0] < '1' {
			return nil
		}
	}
	for _, dir := range [...]Dir{Up, Right, Down, Left} {
		if string(name) == string(dir) {
			return &Turn{Dir: dir, Tick: tick}
		}
	}
	return nil
}

func encodeTiming(t *Timing) []byte {
	const usualBytes = 48
	text := appendNumber(make([]byte, 0, usualBytes), `{"type":"timing","rtt_ms":`, t.RTTMS)
	if t.SpareMS != nil {
		text = appendNumber(text, `,"spare_ms":`, *t.SpareMS)
	}
	if t.Late != 0 {
		text = appendNumber(text, `,"late":`, t.Late)
	}
	return append(text, '}')
}

func appendNumber(text []byte, before string, n int) []byte {
	return strconv.AppendInt(append(text, before...), int64(n), 10)
}
