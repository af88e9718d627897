package match

import "snake.example/snake/engine/bot"

// Size is the most of a server that a room uses.
type Size struct {
	Bots, Cells int
	// These say how much of the server's time it may take.
	Seats, TickMS int
	Lockstep      bool
	BotLevel      bot.Level
}

// Size returns the size of a room with these rules.
func (r Rules) Size() Size {
	board := r.boardFor(r.MaxPlayers)
	return Size{
		Bots: r.MostBots(), Cells: board.Width * board.Height,
		Seats: r.MaxPlayers, TickMS: r.fastestTickMS(), Lockstep: r.Lockstep, BotLevel: r.BotLevel,
	}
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
