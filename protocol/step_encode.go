package protocol

import (
	"encoding/binary"
	"slices"
)

// A step is a header byte, a nibble for each living snake, then edits.
// docs/frames.md gives the layout.
const (
	tickMask   = 0x7f // the header holds the new tick's low bits
	hungerFlag = 0x80 // every snake that moves loses one health
)

// What a snake's tail does: the high two bits of its nibble. The low two are
// its heading.
const (
	tailFollows = iota
	tailDoubles // follows, and is then repeated
	tailStays
	snakeRests // no move at all; an edit replaces the snake
)

// The first byte of an edit.
const (
	editScore = iota + 1
	editHealth
	editSnake
	editFood
	editTraps
	editHazards
)

// The flags of a replaced snake. Its heading is in the low two bits.
const (
	aliveFlag = 1 << 2
	deathFlag = 1 << 3
)

// AppendStep appends to dst the step that turns before into after. It reports
// false when a step can't say what changed, and after must be sent whole.
func AppendStep(dst []byte, before, after *Frame) ([]byte, bool) {
	if after.Tick != before.Tick+1 || !before.sameSetting(after) || len(after.Snakes) > MaxPlayers {
		return dst, false
	}
	var tails [MaxPlayers]byte
	hunger := 0
	for i := range after.Snakes {
		was, is := &before.Snakes[i], &after.Snakes[i]
		if !is.Dir.Valid() {
			return dst, false
		}
		tails[i] = before.tailMove(was, is)
		if tails[i] != snakeRests && is.Health == was.Health-1 {
			hunger = 1
		}
	}
	dst = append(dst, byte(after.Tick&tickMask|hunger*hungerFlag))
	dst = appendMoves(dst, before, after, tails[:])
	for i := range after.Snakes {
		dst = appendSnakeEdits(dst, i, &before.Snakes[i], &after.Snakes[i], tails[i], hunger)
	}
	dst = appendListEdit(dst, editFood, before.Food, after.Food, appendFood)
	dst = appendListEdit(dst, editTraps, before.Traps, after.Traps, appendCell)
	return appendListEdit(dst, editHazards, before.Hazards, after.Hazards, appendCell), true
}

// tailMove finds the ordinary move that turns was into is, if there is one.
func (f *Frame) tailMove(was, is *Snake) byte {
	n, body := len(was.Body), is.Body
	if !was.Alive || !is.Alive || was.Death != is.Death || !slices.Equal(was.Entry, is.Entry) ||
		n == 0 || len(body) < n || len(body) > n+1 ||
		body[0] != f.Neighbor(was.Body[0], is.Dir) || !slices.Equal(body[1:n], was.Body[:n-1]) {
		return snakeRests
	}
	switch {
	case len(body) == n:
		return tailFollows
	case body[n] == body[n-1]:
		return tailDoubles
	case body[n] == was.Body[n-1]:
		return tailStays
	}
	return snakeRests
}

func appendMoves(dst []byte, before, after *Frame, tails []byte) []byte {
	second := false
	for i := range before.Snakes {
		if !before.Snakes[i].Alive {
			continue
		}
		nibble := tails[i]<<2 | byte(after.Snakes[i].Dir.number())
		if second {
			dst[len(dst)-1] |= nibble << 4
		} else {
			dst = append(dst, nibble)
		}
		second = !second
	}
	return dst
}

func appendSnakeEdits(dst []byte, index int, was, is *Snake, tail byte, hunger int) []byte {
	if tail == snakeRests {
		if sameSnake(*was, *is) {
			return dst
		}
		return appendSnake(appendInts(append(dst, editSnake), index), is)
	}
	if is.Score != was.Score {
		dst = appendInts(append(dst, editScore), index, is.Score)
	}
	if is.Health != was.Health-hunger {
		dst = appendInts(append(dst, editHealth), index, is.Health)
	}
	return dst
}

func appendSnake(dst []byte, s *Snake) []byte {
	flags := byte(s.Dir.number())
	if s.Alive {
		flags |= aliveFlag
	}
	if s.Death != (Death{}) {
		flags |= deathFlag
	}
	dst = appendInts(append(dst, flags), s.Score, s.Health)
	dst = appendList(appendList(dst, s.Body, appendCell), s.Entry, appendCell)
	if flags&deathFlag != 0 {
		dst = append(appendInts(dst, len(s.Death.Cause)), s.Death.Cause...)
		dst = appendCell(appendInts(dst, s.Death.By), s.Death.At)
	}
	return dst
}

// appendListEdit writes the places to remove from before, then what to append.
func appendListEdit[T comparable](dst []byte, edit byte, before, after []T, appendItem func([]byte, T) []byte) []byte {
	if slices.Equal(before, after) {
		return dst
	}
	removed, kept := make([]int, 0, 16), 0
	for i, item := range before {
		if kept < len(after) && item == after[kept] {
			kept++
		} else {
			removed = append(removed, i)
		}
	}
	dst = appendInts(appendInts(append(dst, edit), len(removed)), removed...)
	return appendList(dst, after[kept:], appendItem)
}

func appendList[T any](dst []byte, list []T, appendItem func([]byte, T) []byte) []byte {
	dst = appendInts(dst, len(list))
	for _, item := range list {
		dst = appendItem(dst, item)
	}
	return dst
}

func appendCell(dst []byte, c Cell) []byte { return appendInts(dst, c.X, c.Y) }
func appendFood(dst []byte, f Food) []byte { return appendInts(dst, f.X, f.Y, f.Size) }

func appendInts(dst []byte, values ...int) []byte {
	for _, v := range values {
		dst = binary.AppendVarint(dst, int64(v))
	}
	return dst
}
