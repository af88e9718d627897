package botrun

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"snake.example/snake/protocol"
)

// An apiRequest is the body of /start, /move and /end.
type apiRequest struct {
	Game  apiGame  `json:"game"`
	Turn  int      `json:"turn"`
	Board apiBoard `json:"board"`
	You   apiSnake `json:"you"`
}

type apiGame struct {
	ID      string `json:"id"`
	Ruleset struct {
		Name     string      `json:"name"`
		Version  string      `json:"version"`
		Settings apiSettings `json:"settings"`
	} `json:"ruleset"`
	Map     string `json:"map"`
	Timeout int    `json:"timeout"`
	Source  string `json:"source"`
}

type apiSettings struct {
	FoodSpawnChance     int    `json:"foodSpawnChance"`
	MinimumFood         int    `json:"minimumFood"`
	HazardDamagePerTurn int    `json:"hazardDamagePerTurn"`
	HazardMap           string `json:"hazardMap"`
	HazardMapAuthor     string `json:"hazardMapAuthor"`
	Royale              struct {
		ShrinkEveryNTurns int `json:"shrinkEveryNTurns"`
	} `json:"royale"`
	Squad struct {
		AllowBodyCollisions bool `json:"allowBodyCollisions"`
		SharedElimination   bool `json:"sharedElimination"`
		SharedHealth        bool `json:"sharedHealth"`
		SharedLength        bool `json:"sharedLength"`
	} `json:"squad"`
}

type apiBoard struct {
	Height  int        `json:"height"`
	Width   int        `json:"width"`
	Snakes  []apiSnake `json:"snakes"`
	Food    []apiPoint `json:"food"`
	Hazards []apiPoint `json:"hazards"`
}

type apiSnake struct {
	ID      string     `json:"id"`
	Name    string     `json:"name"`
	Latency string     `json:"latency"`
	Health  int        `json:"health"`
	Body    []apiPoint `json:"body"`
	Head    apiPoint   `json:"head"`
	Length  int        `json:"length"`
	Shout   string     `json:"shout"`
	Squad   string     `json:"squad"`
	Looks   apiLooks   `json:"customizations"`
}

type apiLooks struct {
	Color string `json:"color"`
	Head  string `json:"head"`
	Tail  string `json:"tail"`
}

func defaultLooks() apiLooks { return apiLooks{Color: "#888888", Head: "default", Tail: "default"} }

// An apiPoint counts y from the bottom.
type apiPoint struct {
	X int `json:"x"`
	Y int `json:"y"`
}

const (
	fullHealth = 100
	// No snake of the official game is shorter, and bots count on that.
	shortestBody = 3
	// maxHazards keeps a request under the 100 KB at which Express refuses it.
	maxHazards = 4000
)

func (b *bridge) request(q Question) []byte {
	f := q.Frame
	r := apiRequest{Game: gameOf(q), Turn: f.Tick}
	b.remember(f.Snake(q.You))
	r.Board = apiBoard{
		Height: f.Height, Width: f.Width, Snakes: []apiSnake{},
		Food: flipped(f, foodCells(f)), Hazards: flipped(f, hazardCells(f, b.last.Body[0])),
	}
	r.You = snakeOf(f, &b.last)
	r.You.Latency, r.You.Looks = strconv.FormatInt(b.latency.Milliseconds(), 10), b.looks
	for i := range f.Snakes {
		if s := &f.Snakes[i]; s.Alive && s.ID == q.You {
			r.Board.Snakes = append(r.Board.Snakes, r.You)
		} else if s.Alive {
			r.Board.Snakes = append(r.Board.Snakes, snakeOf(f, s))
		}
	}
	body, _ := json.Marshal(r) // strings, integers and lists always marshal
	return body
}

// remember keeps the bot's snake. Once dead, it lies where its last move took it.
func (b *bridge) remember(me *protocol.Snake) {
	switch {
	case me.Alive:
		b.last = *me
		b.last.Body = slices.Clone(me.Body) // the frame's memory may be used again
	case b.last.Alive && me.Death.Cause != "":
		body := append([]protocol.Cell{me.Death.At}, b.last.Body[:len(b.last.Body)-1]...)
		b.last = *me
		b.last.Body = body
	}
}

func gameOf(q Question) apiGame {
	const usualHazardDamage, usualShrinkTurns = 14, 25
	f := q.Frame
	game := apiGame{ID: q.Game, Map: "standard", Timeout: f.TickMS, Source: "custom"}
	rules := &game.Ruleset
	rules.Name, rules.Version = "standard", protocol.Subprotocol
	rules.Settings = apiSettings{MinimumFood: 1, HazardDamagePerTurn: cmp.Or(f.HazardDamage, usualHazardDamage)}
	rules.Settings.Royale.ShrinkEveryNTurns = usualShrinkTurns
	switch f.Mode {
	case "battlesnake", "wrapped":
		rules.Settings.FoodSpawnChance = 15
	case "survival":
		rules.Name = "royale"
	case "tron", "constrictor":
		rules.Name, rules.Settings.MinimumFood = "constrictor", 0
	}
	if f.Wrap && rules.Name == "constrictor" {
		rules.Name = "wrapped_constrictor"
	} else if f.Wrap {
		rules.Name = "wrapped"
	}
	if len(f.Walls)+len(f.Traps) > 0 {
		rules.Settings.HazardDamagePerTurn = fullHealth
	}
	return game
}

func snakeOf(f *protocol.Frame, s *protocol.Snake) apiSnake {
	body := flipped(f, s.Body)
	for len(body) < shortestBody {
		body = append(body, body[len(body)-1])
	}
	return apiSnake{
		ID: "snake-" + strconv.Itoa(s.ID), Name: s.Name, Latency: "0", Health: s.Health,
		Body: body, Head: body[0], Length: len(body), Looks: defaultLooks(),
	}
}

// foodCells lists every cell of big food, as the API knows only single cells.
func foodCells(f *protocol.Frame) []protocol.Cell {
	var cells []protocol.Cell
	for _, food := range f.Food {
		for i := range food.Size * food.Size {
			c := protocol.Cell{X: food.X + i%food.Size, Y: food.Y + i/food.Size}
			if f.Wrap || f.Contains(c) {
				cells = append(cells, protocol.Cell{X: c.X % f.Width, Y: c.Y % f.Height})
			}
		}
	}
	return cells
}

// hazardCells adds the walls and traps, which the API lacks, as hazards; gameOf
// then calls every hazard deadly. Of very many, it keeps those nearest to head.
func hazardCells(f *protocol.Frame, head protocol.Cell) []protocol.Cell {
	solid, cells := map[protocol.Cell]bool{}, slices.Concat(f.Walls, f.Traps)
	for _, c := range cells {
		solid[c] = true
	}
	for _, c := range f.Hazards {
		if !solid[c] {
			cells = append(cells, c)
		}
	}
	if len(cells) <= maxHazards {
		return cells
	}
	gap := func(a, b, side int) int {
		direct := max(a-b, b-a)
		if f.Wrap {
			return min(direct, side-direct)
		}
		return direct
	}
	distance := func(c protocol.Cell) int { return gap(c.X, head.X, f.Width) + gap(c.Y, head.Y, f.Height) }
	slices.SortFunc(cells, func(a, b protocol.Cell) int { return distance(a) - distance(b) })
	return cells[:maxHazards]
}

func flipped(f *protocol.Frame, cells []protocol.Cell) []apiPoint {
	points := make([]apiPoint, len(cells))
	for i, c := range cells {
		points[i] = apiPoint{X: c.X, Y: f.Height - 1 - c.Y}
	}
	return points
}
