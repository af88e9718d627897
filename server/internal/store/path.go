package store

import (
	"encoding/binary"
	"strings"

	"snake.example/snake/protocol"
)

// A stored path is the number of its first cells and x and y of each, a byte apiece; the
// number of its meals and the tick of each, as varints; and then its moves, four to a
// byte from the low bits up, as places in moveLetters. For each crash there follow
// its tick and the tick of the return, as varints, which override those moves.
const moveLetters = "urdl"

func packPath(p *protocol.Path) []byte {
	data := []byte{byte(len(p.Start))}
	for _, c := range p.Start {
		data = append(data, byte(c.X), byte(c.Y))
	}
	data = binary.AppendUvarint(data, uint64(len(p.Meals)))
	for _, tick := range p.Meals {
		data = binary.AppendUvarint(data, uint64(tick))
	}
	for i := range len(p.Moves) {
		if i%4 == 0 {
			data = append(data, 0)
		}
		data[len(data)-1] |= byte(strings.IndexByte(moveLetters, p.Moves[i])&3) << (i % 4 * 2)
	}
	for i := range len(p.Moves) {
		if crashed := p.Moves[i] == protocol.MoveOut && (i == 0 || p.Moves[i-1] != protocol.MoveOut); crashed || p.Moves[i] == protocol.MoveBack {
			data = binary.AppendUvarint(data, uint64(i+1))
		}
	}
	return data
}

// unpackPath reports false for data that is not a path of so many ticks.
func unpackPath(data []byte, ticks int) (p protocol.Path, sound bool) {
	if len(data) == 0 || len(data) <= 2*int(data[0]) {
		return p, false
	}
	for i := range int(data[0]) {
		p.Start = append(p.Start, protocol.Cell{X: int(data[1+2*i]), Y: int(data[2+2*i])})
	}
	data, sound = data[1+2*len(p.Start):], true
	next := func() int {
		n, size := binary.Uvarint(data)
		data, sound = data[max(size, 0):], sound && size > 0
		return int(n)
	}
	for meals := next(); sound && len(p.Meals) < meals; {
		p.Meals = append(p.Meals, next())
	}
	if !sound || ticks < 0 || len(data) < (ticks+3)/4 {
		return protocol.Path{}, false
	}
	moves := make([]byte, ticks)
	for i := range moves {
		moves[i] = moveLetters[data[i/4]>>(i%4*2)&3]
	}
	data = data[(ticks+3)/4:]
	for back := 0; len(data) > 0; {
		before, crash := back, next()
		if back = next(); !sound || crash <= before || back <= crash || back > ticks {
			return protocol.Path{}, false
		}
		copy(moves[crash-1:], strings.Repeat(string(protocol.MoveOut), back-crash)+string(protocol.MoveBack))
	}
	p.Moves = string(moves)
	return p, true
}
