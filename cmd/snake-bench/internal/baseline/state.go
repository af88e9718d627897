package baseline

import "snake.example/snake/protocol"

const (
	boardWidth, boardHeight = 64, 40
	snakeLength             = 30
)

// hubState is a room of the hub: snakes that move and never die.
type hubState struct {
	Type   string         `json:"type"`
	Tick   int            `json:"tick"`
	Phase  protocol.Phase `json:"phase"`
	Snakes []*hubSnake    `json:"snakes"`
}

type hubSnake struct {
	ID   int          `json:"id"`
	Dir  protocol.Dir `json:"dir"`
	Body []hubCell    `json:"body"`
}

type hubCell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func newHubState() *hubState { return &hubState{Type: "frame", Phase: protocol.PhasePlaying} }

func (s *hubState) addSnake() *hubSnake {
	snake := &hubSnake{ID: len(s.Snakes) + 1, Dir: protocol.Right}
	for i := range snakeLength {
		snake.Body = append(snake.Body, hubCell{snakeLength - i, 4 * snake.ID % boardHeight})
	}
	s.Snakes = append(s.Snakes, snake)
	return snake
}

func (s *hubState) step() {
	board := protocol.Frame{Status: protocol.Status{Width: boardWidth, Height: boardHeight, Wrap: true}}
	s.Tick++
	for _, snake := range s.Snakes {
		head := board.Neighbor(protocol.Cell(snake.Body[0]), snake.Dir)
		copy(snake.Body[1:], snake.Body)
		snake.Body[0] = hubCell(head)
	}
}
