package room

import (
	"math/rand/v2"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// A Save is a round that one player can take up again.
type Save struct {
	// ID is the same for every save of one round by one player. SpareID is this
	// room's own, for when that one holds progress which this save lacks.
	ID, SpareID, Player string
	// Round is that of the game's Result.
	Round         string
	Score, Length int
	// Tick and PlayedAt, the time of the player's last turn, tell which of two
	// saves is the newer.
	Tick         int
	PlayedAt, At time.Time
	State        *State
}

// Save answers a member's save message with what is to be stored. It returns
// neither a save nor a refusal if the member has been dismissed.
func (c *Core) Save(m *Member, now time.Time) (*Save, *protocol.Error) {
	if !c.admit(m, &protocol.Save{}, now) {
		return nil, nil
	}
	return c.save(m.seat, now)
}

func (c *Core) save(s *seat, now time.Time) (*Save, *protocol.Error) {
	switch {
	case s != nil && s.identity.player == "":
		return nil, protocol.Errorf(protocol.CodeBadToken, "Guests can't save. Join with a token of %d characters or more.", protocol.MinTokenBytes)
	case s == nil || !c.running() || c.snake(s) == nil:
		return nil, protocol.Errorf(protocol.CodeNotAllowed, "You are not in a round, so there is nothing to save.")
	case c.people() > 1:
		return nil, protocol.Errorf(protocol.CodeNotAllowed, "A game can be saved only while no other person is seated.")
	}
	snake, player := c.snake(s), s.identity.player
	return &Save{
		ID: Hash(c.round.id + player)[:secretLength], Player: player,
		SpareID: Hash(c.name + player)[:secretLength], Round: c.round.id, Tick: c.tick(), PlayedAt: now,
		Score: snake.Score(), Length: snake.Len(), At: now, State: c.state(),
	}, nil
}

// Picture shows a stored room as it would look once loaded.
func Picture(state *State, maps []engine.Map) (*protocol.Frame, error) {
	c, err := Restore("", state, Env{Maps: maps}, time.Time{})
	if err != nil {
		return nil, err
	}
	frame := &protocol.Frame{}
	c.picture(frame, time.Time{})
	for i := range frame.Snakes {
		frame.Snakes[i].Away = false
	}
	return frame, nil
}

// Import makes an unranked save from the picture of a solo game.
func Import(f *protocol.Frame, player string, random *rand.Rand, now time.Time) (*Save, *protocol.Error) {
	rules, refusal := Resolve(f.Mode, f.Speed, protocol.Options{Private: true}, nil)
	if refusal != nil {
		return nil, refusal
	}
	board := rules.Settings
	switch {
	case !rules.Solo:
		return nil, badOption("Only the solo games can be imported, and %s is not one.", rules.Name)
	case f.Width != board.Width || f.Height != board.Height:
		return nil, badOption("The board of %s is %d×%d, not %d×%d.", rules.Name, board.Width, board.Height, f.Width, f.Height)
	case len(f.Snakes) != 1 || !f.Snakes[0].Alive:
		return nil, protocol.Errorf(protocol.CodeBadSave, "A game to import must have exactly one snake, and a living one.")
	}
	c := New("", rules, Env{})
	s := c.addSeat(protocol.CleanName(f.Snakes[0].Name))
	s.identity.player = player
	game, err := engine.Arrange(board, random.Uint64(), position(f, s.id))
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadSave, "This game can't be imported: %v.", err)
	}
	c.phase, c.round = protocol.PhaseWaiting, round{number: 1, id: NewSecret(random), game: game, imported: true}
	return c.save(s, now)
}

func position(f *protocol.Frame, id int) engine.Position {
	points := func(cells []protocol.Cell) (points []engine.Point) {
		for _, cell := range cells {
			points = append(points, engine.Point(cell))
		}
		return points
	}
	snake := &f.Snakes[0]
	heading, _ := engineDir(snake.Dir) // a valid frame's living snakes have one
	p := engine.Position{
		Snakes: []engine.Placed{{ID: id, Body: points(snake.Body), Heading: heading, Score: snake.Score, Health: fullHealth}},
		Traps:  points(f.Traps),
	}
	for _, food := range f.Food {
		p.Food = append(p.Food, engine.Food{At: engine.Point{X: food.X, Y: food.Y}, Size: food.Size})
	}
	return p
}
