package room

import (
	"slices"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

func (c *Core) unusedBotName() string {
	names := []string{"Viper", "Cobra", "Mamba", "Python", "Adder", "Boa", "Krait", "Taipan", "Asp", "Racer", "Garter", "Coral"}
	for _, name := range names {
		if c.unusedName(name) == name {
			return name
		}
	}
	return names[c.lastID%len(names)]
}

// seatsOpen reports whether bots can come and go without spoiling a round or
// its standings.
func (c *Core) seatsOpen() bool {
	return c.phase == protocol.PhaseLobby || c.running() && c.rules.LateEntry
}

// fillWithBots adds or removes bots until the room has the snakes it wants.
func (c *Core) fillWithBots() {
	if !c.seatsOpen() {
		return
	}
	for len(c.seats) > max(c.rules.Bots, c.people()) {
		c.removeWeakestBot()
	}
	for len(c.seats) < c.rules.Bots {
		s := c.addSeat(c.unusedBotName())
		s.bot = true
		c.enterLate(s)
	}
}

func (c *Core) makeWayForPerson() {
	if len(c.seats) >= c.rules.MaxPlayers || c.seatsOpen() && len(c.seats) >= c.rules.Bots {
		c.removeWeakestBot()
	}
}

// removeWeakestBot removes the bot that will be missed least, if there is any.
func (c *Core) removeWeakestBot() {
	var weakest *seat
	strength := func(s *seat) int {
		if !c.alive(s) {
			return -1
		}
		return c.snake(s).Score()
	}
	for _, s := range slices.Backward(c.seats) {
		if s.bot && (weakest == nil || strength(s) < strength(weakest)) {
			weakest = s
		}
	}
	if weakest != nil {
		c.removeSeat(weakest)
	}
}

// planMoves queues a turn for each snake that no person steers. It runs before
// any turn is applied, so a bot knows no more than a player does.
func (c *Core) planMoves() {
	game := c.round.game
	for _, s := range c.seats {
		switch {
		case s.member != nil || len(s.turns) > 0 || !c.alive(s):
		case s.bot:
			s.turns = append(s.turns, queuedTurn{dir: c.quickBot().Move(game, s.id)})
		default:
			s.turns = append(s.turns, queuedTurn{dir: bot.Dodge(game, s.id)})
		}
	}
}

// quickBot thinks within the tick. It stands in for a hard bot that is late.
func (c *Core) quickBot() *bot.Bot {
	level := min(c.rules.botLevel, bot.Normal)
	if c.bots[level] == nil {
		c.bots[level] = bot.New(level)
	}
	return c.bots[level]
}

// A Question asks for the hard bots' next moves, which take too long to find
// within a tick.
type Question struct {
	// Game is a copy, for the asker to read at leisure.
	Game *engine.Game
	IDs  []int
	of   *engine.Game
}

// Question returns the question about the next tick, once, or nil.
func (c *Core) Question() *Question {
	if c.asked || c.ended || c.rules.botLevel != bot.Hard || c.phase != protocol.PhasePlaying {
		return nil
	}
	c.asked = true
	q := &Question{of: c.round.game}
	for _, s := range c.seats {
		if s.bot && c.alive(s) {
			q.IDs = append(q.IDs, s.id)
		}
	}
	if len(q.IDs) == 0 {
		return nil
	}
	q.Game = c.round.game.Clone()
	return q
}

// Open reports whether an answer to q would still be in time.
func (c *Core) Open(q *Question) bool {
	return !c.ended && q.of == c.round.game && q.Game.Tick() == c.tick()
}

// Answer gives a hard bot its move, unless the tick has passed.
func (c *Core) Answer(q *Question, id int, dir engine.Dir) {
	if s := c.seatWithID(id); s != nil && c.Open(q) {
		s.turns = append(s.turns[:0], queuedTurn{dir: dir})
	}
}
