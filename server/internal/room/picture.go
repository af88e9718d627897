package room

import (
	"slices"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

const fullHealth = 100

// picture writes the room into f, reusing f's memory.
func (c *Core) picture(f *protocol.Frame, now time.Time) {
	f.Tick, f.Status = c.tick(), c.status(now)
	f.Winners = append(f.Winners[:0], c.round.winners...)
	f.Snakes = slices.Grow(f.Snakes[:0], len(c.seats))[:len(c.seats)]
	for i, s := range c.seats {
		c.pictureSnake(&f.Snakes[i], s)
	}
	f.Food, f.Traps, f.Hazards = f.Food[:0], f.Traps[:0], f.Hazards[:0]
	game := c.round.game
	if game == nil {
		f.Walls = appendCells(f.Walls[:0], c.rules.Settings.Walls)
		return
	}
	for _, food := range game.Food() {
		f.Food = append(f.Food, protocol.Food{X: food.At.X, Y: food.At.Y, Size: food.Size})
	}
	f.Traps, f.Hazards = appendCells(f.Traps, game.Traps()), appendCells(f.Hazards, game.Hazards())
	f.Walls = appendCells(f.Walls[:0], game.Walls())
}

func (c *Core) status(now time.Time) protocol.Status {
	r, board := &c.rules, &c.rules.Settings
	status := protocol.Status{
		Phase: c.phase, Mode: r.Name, Speed: r.Speed, TickMS: r.TickMS, Lockstep: r.Lockstep,
		Width: board.Width, Height: board.Height, Wrap: board.Wrap, Map: r.Options.Map,
		Target: board.Target, TimeLimit: board.TimeLimit, HazardDamage: board.HazardDamage,
		MaxPlayers: r.MaxPlayers, Private: r.Options.Private, Locked: c.locked, Ranked: c.ranked(),
		Round: c.round.number, Replay: c.round.replay, Countdown: c.countdown(now),
		Filled: c.phase == protocol.PhaseOver && c.round.game.Filled(),
	}
	if host := c.host(); host != nil {
		status.Host = host.id
	}
	return status
}

func (c *Core) pictureSnake(p *protocol.Snake, s *seat) {
	snake := c.snake(s)
	*p = protocol.Snake{
		Seat: protocol.Seat{
			ID: s.id, Name: s.name, Color: s.color, Wins: s.wins, Bot: s.bot, Ready: s.ready,
			Away: s.away(), Benched: snake == nil && c.round.game != nil,
		},
		Health: fullHealth, Dir: protocol.Right, Body: p.Body[:0], Entry: p.Entry[:0],
	}
	if snake == nil {
		return
	}
	p.Alive, p.Score, p.Health, p.Dir = snake.Alive(), snake.Score(), snake.Health(), headings()[snake.Heading()]
	for i := range snake.Len() {
		p.Body = append(p.Body, protocol.Cell(snake.At(i)))
	}
	p.Entry = appendCells(p.Entry, snake.Entry())
	if death, dead := snake.Death(); dead {
		p.Death = protocol.Death{Cause: protocol.Cause(death.Cause), By: death.By, At: protocol.Cell(death.At)}
	}
}

func appendCells(cells []protocol.Cell, points []engine.Point) []protocol.Cell {
	for _, p := range points {
		cells = append(cells, protocol.Cell(p))
	}
	return cells
}

func headings() [4]protocol.Dir {
	return [...]protocol.Dir{engine.Up: protocol.Up, engine.Right: protocol.Right, engine.Down: protocol.Down, engine.Left: protocol.Left}
}

func engineDir(d protocol.Dir) (engine.Dir, bool) {
	all := headings()
	i := slices.Index(all[:], d)
	return engine.Dir(i), i >= 0
}
