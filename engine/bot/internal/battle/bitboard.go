package battle

import "math/bits"

// A cell is a place on the board, numbered row by row.
type cell = uint8

const (
	maxCells = 128
	// outside stands for everything off the board, and is in no bitboard.
	outside cell = maxCells
)

// A bitboard is a set of cells.
type bitboard struct{ low, high uint64 }

func only(c cell) bitboard { return bitboard{1 << c, 1 << (c - 64)} }

func (a bitboard) or(b bitboard) bitboard      { return bitboard{a.low | b.low, a.high | b.high} }
func (a bitboard) and(b bitboard) bitboard     { return bitboard{a.low & b.low, a.high & b.high} }
func (a bitboard) without(b bitboard) bitboard { return bitboard{a.low &^ b.low, a.high &^ b.high} }
func (a bitboard) empty() bool                 { return a.low|a.high == 0 }
func (a bitboard) meets(b bitboard) bool       { return a.low&b.low|a.high&b.high != 0 }
func (a bitboard) count() int32                { return int32(bits.OnesCount64(a.low) + bits.OnesCount64(a.high)) }

// later and earlier move every cell by n, from 1 to 63, in the numbering.
func (a bitboard) later(n uint) bitboard {
	return bitboard{a.low << (n & 63), a.high<<(n&63) | a.low>>(-n&63)}
}

func (a bitboard) earlier(n uint) bitboard {
	return bitboard{a.low>>(n&63) | a.high<<(-n&63), a.high >> (n & 63)}
}
