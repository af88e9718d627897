package room

import (
	"slices"
	"strconv"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// A seat belongs to a bot or a person, and outlives the person's connection.
type seat struct {
	id, color int
	name      string
	bot       bool
	wins      int
	best      int // the highest score of this round
	ready     bool
	turns     []queuedTurn

	identity   identity
	resumeHash string
	member     *Member
	heldUntil  time.Time
}

// An identity is a person as they joined. Several people may share a token.
type identity struct {
	player, name string
}

func (s *seat) away() bool { return !s.bot && s.member == nil }

// snake returns the seat's snake, or nil if it has no part in this round.
func (c *Core) snake(s *seat) *engine.Snake {
	if c.round.game == nil {
		return nil
	}
	return c.round.game.Snake(s.id)
}

func (c *Core) alive(s *seat) bool {
	snake := c.snake(s)
	return snake != nil && snake.Alive()
}

func (c *Core) count(counts func(*seat) bool) int {
	n := 0
	for _, s := range c.seats {
		if counts(s) {
			n++
		}
	}
	return n
}

// people counts the seats that are not bots', held ones included.
func (c *Core) people() int { return c.count(func(s *seat) bool { return !s.bot }) }

// present counts the seated people who are connected.
func (c *Core) present() int { return c.count(func(s *seat) bool { return s.member != nil }) }

// host returns whoever has been seated longest, or nil.
func (c *Core) host() *seat {
	for _, s := range c.seats {
		if !s.bot {
			return s
		}
	}
	return nil
}

func (c *Core) seatWithID(id int) *seat {
	for _, s := range c.seats {
		if s.id == id {
			return s
		}
	}
	return nil
}

func (c *Core) addSeat(name string) *seat {
	c.lastID++
	s := &seat{id: c.lastID, name: c.unusedName(name)}
	for slices.ContainsFunc(c.seats, func(other *seat) bool { return other.color == s.color }) {
		s.color++
	}
	c.seats = append(c.seats, s)
	c.changed = true
	return s
}

// unusedName numbers a name that is taken, as when three terminals share a login.
func (c *Core) unusedName(wanted string) string {
	name := wanted
	for n := 2; slices.ContainsFunc(c.seats, func(s *seat) bool { return s.name == name }); n++ {
		number := " " + strconv.Itoa(n)
		name = protocol.CleanText(wanted, protocol.MaxNameRunes-len(number)) + number
	}
	return name
}

func (c *Core) removeSeat(s *seat) {
	if c.snake(s) != nil {
		c.round.game.Leave(s.id)
	}
	c.seats = slices.DeleteFunc(c.seats, func(other *seat) bool { return other == s })
	c.changed = true
}

// enterLate puts s into the running round, where the mode allows that.
func (c *Core) enterLate(s *seat) bool {
	if !c.running() || !c.rules.LateEntry {
		return false
	}
	c.round.game.Join(s.id)
	return true
}
