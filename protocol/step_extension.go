package protocol

import (
	"encoding/binary"
	"slices"
)

// A reader of plain steps fails on an edit that it doesn't know. So every later
// kind of edit is an extension: it goes only to those who ask for extensions,
// and states its length, so that they can skip the kinds that they don't know.
const (
	firstExtension = 16

	extensionPlaces    = firstExtension
	extensionFoodKinds = firstExtension + 1
	extensionFoodUntil = firstExtension + 2
	extensionHeld      = firstExtension + 3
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
	dst = appendExtension(dst, extensionPlaces, places)
	dst = appendFoodExtensions(dst, scratch[:0], before.Food, after.Food)
	return appendExtension(dst, extensionHeld, appendHeld(scratch[:0], before.Snakes, after.Snakes))
}

// appendFoodExtensions gives the kind and the last tick of each piece that a plain step has added.
func appendFoodExtensions(dst, scratch []byte, before, after []Food) []byte {
	if !slices.ContainsFunc(after, func(f Food) bool { return f.Kind != "" || f.Until != 0 }) {
		return dst
	}
	kept := 0
	for _, food := range before {
		if kept < len(after) && food == after[kept] {
			kept++
		}
	}
	kinds := scratch[:0]
	for i := kept; i < len(after); i++ {
		if kind := after[i].Kind; kind != "" {
			kinds = append(appendInts(kinds, i, len(kind)), kind...)
		}
	}
	dst = appendExtension(dst, extensionFoodKinds, kinds)
	ticks := scratch[:0]
	for i := kept; i < len(after); i++ {
		if until := after[i].Until; until != 0 {
			ticks = appendInts(ticks, i, until)
		}
	}
	return appendExtension(dst, extensionFoodUntil, ticks)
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
	for len(content.rest) > 0 {
		switch kind {
		case extensionPlaces:
			s := content.snake(f)
			s.Place = content.int()
		case extensionFoodKinds:
			food := pick(&content, f.Food)
			food.Kind = string(readList(&content, nil, content.byte))
		case extensionFoodUntil:
			food := pick(&content, f.Food)
			food.Until = content.int()
		case extensionHeld:
			s := content.snake(f)
			s.Held = content.held()
		default:
			return
		}
	}
	if content.broken {
		r.fail()
	}
}
