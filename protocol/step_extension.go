package protocol

import "encoding/binary"

// A reader of plain steps fails on an edit that it doesn't know. So every later
// kind of edit is an extension: it goes only to those who ask for extensions,
// and states its length, so that they can skip the kinds that they don't know.
const (
	firstExtension = 16

	extensionPlaces = firstExtension
)

// AppendExtension appends to a step from AppendStep the changes that a plain step
// can't say. It appends nothing if there are none.
func AppendExtension(dst []byte, before, after *Frame) []byte {
	var scratch [4 * MaxPlayers]byte
	places := scratch[:0]
	for i := range min(len(before.Snakes), len(after.Snakes)) {
		if place := after.Snakes[i].Place; place != before.Snakes[i].Place {
			places = appendInts(places, i, place)
		}
	}
	return appendExtension(dst, extensionPlaces, places)
}

func appendExtension(dst []byte, kind byte, content []byte) []byte {
	if len(content) == 0 {
		return dst
	}
	return append(binary.AppendVarint(append(dst, kind), int64(len(content))), content...)
}

func (f *Frame) applyExtension(kind byte, r *stepReader) {
	if kind < firstExtension {
		r.fail()
		return
	}
	length := r.count()
	content := stepReader{rest: r.rest[:length]}
	r.rest = r.rest[length:]
	for kind == extensionPlaces && len(content.rest) > 0 {
		s := content.snake(f)
		s.Place = content.int()
	}
	if content.broken {
		r.fail()
	}
}
