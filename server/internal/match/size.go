package match

// Size is the most of a server that a room uses.
type Size struct {
	Bots, Cells int
}

// Size returns the size of a room with these rules.
func (r Rules) Size() Size {
	board := r.boardFor(r.MaxPlayers)
	return Size{Bots: r.MostBots(), Cells: board.Width * board.Height}
}

// Overflow counts the things that the board holds beyond one for each cell. Only
// an old imported save has any.
func (m *Match) Overflow() int {
	things := len(m.game.Food()) + len(m.game.Traps())
	for _, snake := range m.game.Snakes() {
		things += snake.Len()
	}
	return max(things-len(m.game.Cells()), 0)
}
