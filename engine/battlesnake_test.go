package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A judgedTurn is one turn as the official Battlesnake rules played it. Its y
// grows upward.
type judgedTurn struct {
	ID, Ruleset   string
	Width, Height int
	HazardDamage  int `json:"hazard_damage"`
	Food, Hazards [][2]int
	Snakes        []judgedSnake
	After         struct {
		Food   [][2]int
		Snakes []judgedSnake
	}
}

type judgedSnake struct {
	ID, Move, Eliminated, By string
	Health                   int
	Body                     [][2]int
}

func TestBattlesnakeTurns(t *testing.T) {
	path := turnsPath()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("%s is absent; set SNAKE_TURNS to a file of turns judged by the official rules", path)
	} else if err != nil {
		t.Fatal(err)
	}
	cases, passed := 0, 0
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); cases++ {
		var turn judgedTurn
		if err := decoder.Decode(&turn); err != nil {
			t.Fatalf("%s, case %d: %v", path, cases+1, err)
		}
		if err := turn.play(); err != nil {
			t.Errorf("%s: %v", turn.ID, err)
		} else {
			passed++
		}
	}
	if t.Logf("%d of %d", passed, cases); cases == 0 {
		t.Fatalf("%s holds no turns", path)
	}
}

// turnsPath takes a relative path from the project's root, or failing that
// from this folder, where go test runs.
func turnsPath() string {
	path := cmp.Or(os.Getenv("SNAKE_TURNS"), "../shared/battlesnake/turns.jsonl")
	fromRoot := filepath.Join("..", path)
	if _, err := os.Stat(fromRoot); err == nil && !filepath.IsAbs(path) {
		return fromRoot
	}
	return path
}

func (turn *judgedTurn) points(cells [][2]int) (points []Point) {
	for _, c := range cells {
		points = append(points, Point{c[0], turn.Height - 1 - c[1]})
	}
	return points
}

func (turn *judgedTurn) idOf(name string) int {
	return 1 + slices.IndexFunc(turn.Snakes, func(s judgedSnake) bool { return s.ID == name })
}

func (turn *judgedTurn) play() error {
	mode, known := ModeNamed(strings.Replace(turn.Ruleset, "standard", "battlesnake", 1))
	if !known {
		return fmt.Errorf("the ruleset %q is unknown", turn.Ruleset)
	}
	s := mode.Settings
	s.Width, s.Height, s.HazardDamage = turn.Width, turn.Height, turn.HazardDamage
	s.MinFood, s.FoodChance = 0, 0
	position := Position{Hazards: turn.points(turn.Hazards)}
	for _, p := range turn.points(turn.Food) {
		position.Food = append(position.Food, Food{At: p, Size: 1})
	}
	for i, snake := range turn.Snakes {
		position.Snakes = append(position.Snakes, Placed{ID: i + 1, Body: turn.points(snake.Body), Health: snake.Health})
	}
	g, err := Arrange(s, 1, position)
	if err != nil {
		return err
	}
	for i, snake := range turn.Snakes {
		move := slices.Index([]string{"up", "right", "down", "left"}, snake.Move)
		if move < 0 {
			return fmt.Errorf("the move %q is unknown", snake.Move)
		}
		g.Steer(i+1, Dir(move))
	}
	g.Step()
	return turn.compare(g)
}

func (turn *judgedTurn) compare(g *Game) error {
	official := map[Cause]string{
		HitWall: "wall-collision", HitSelf: "snake-self-collision", HitSnake: "snake-collision",
		HitHead: "head-collision", Starved: "out-of-health", Hazard: "hazard",
	}
	if len(turn.After.Snakes) != len(turn.Snakes) {
		return fmt.Errorf("%d snakes are judged, of %d", len(turn.After.Snakes), len(turn.Snakes))
	}
	for _, want := range turn.After.Snakes {
		got := g.Snake(turn.idOf(want.ID))
		death, _ := got.Death()
		if got.Alive() != (want.Eliminated == "") || official[death.Cause] != want.Eliminated || death.By != turn.idOf(want.By) {
			return fmt.Errorf("snake %s has the death %+v, want %q by %q", want.ID, death, want.Eliminated, want.By)
		}
		if body := turn.points(want.Body); got.Alive() && (got.Health() != want.Health || !slices.Equal(bodyOf(got), body)) {
			return fmt.Errorf("snake %s is %v at health %d, want %v at %d", want.ID, bodyOf(got), got.Health(), body, want.Health)
		}
	}
	var food []Point
	for _, f := range g.Food() {
		food = append(food, f.At)
	}
	want := turn.points(turn.After.Food)
	byCell := func(p, q Point) int { return cmp.Or(p.Y-q.Y, p.X-q.X) }
	slices.SortFunc(food, byCell)
	slices.SortFunc(want, byCell)
	if !slices.Equal(food, want) {
		return fmt.Errorf("the food is %v, want %v", food, want)
	}
	return nil
}
