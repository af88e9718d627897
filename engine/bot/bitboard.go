package bot

import "math/bits"

// A bitboard is a set of the first bitboardCells cells. It ignores the others.
type bitboard struct{ low, high uint64 }

const bitboardCells = 128

func only(c cell) bitboard { return bitboard{1 << uint32(c), 1 << uint32(c-64)} }

func (a bitboard) or(b bitboard) bitboard      { return bitboard{a.low | b.low, a.high | b.high} }
func (a bitboard) and(b bitboard) bitboard     { return bitboard{a.low & b.low, a.high & b.high} }
func (a bitboard) without(b bitboard) bitboard { return bitboard{a.low &^ b.low, a.high &^ b.high} }
func (a bitboard) empty() bool                 { return a.low|a.high == 0 }
func (a bitboard) count() int32                { return int32(bits.OnesCount64(a.low) + bits.OnesCount64(a.high)) }

// bit returns 1 if c is in a, and otherwise 0.
func (a bitboard) bit(c cell) int32 { return int32((a.low>>uint32(c) | a.high>>uint32(c-64)) & 1) }

// sideways returns the cells left and right of a, given the cells that have a
// neighbor to their right.
func (a bitboard) sideways(hasRight bitboard) bitboard {
	low, high := a.low&hasRight.low, a.high&hasRight.high
	return bitboard{low<<1 | (a.low>>1|a.high<<63)&hasRight.low, high<<1 | low>>63 | a.high>>1&hasRight.high}
}

// upAndDown returns the cells above and below a, for a width from 1 to 63.
func (a bitboard) upAndDown(width uint) bitboard {
	near, far := width&63, -width&63
	return bitboard{a.low<<near | a.low>>near | a.high<<far, a.high<<near | a.high>>near | a.low>>far}
}
