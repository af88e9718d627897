package engine_test

import (
	"fmt"
	"log"

	"snake.example/snake/engine"
)

// A snake that turns once and then goes straight on ends at the wall.
func Example() {
	mode, _ := engine.ModeNamed("garden")
	game, err := engine.New(mode.Settings, 1, []int{1})
	if err != nil {
		log.Fatal(err)
	}
	game.Steer(1, engine.Up)
	for !game.Over() {
		game.Step()
	}
	death, _ := game.Snake(1).Death()
	fmt.Println(death.Cause, "at", death.At, "on tick", game.Tick())
	// Output: wall at {9 -1} on tick 15
}

func ExampleArrange() {
	game, err := engine.Arrange(engine.Settings{Width: 7, Height: 1, StartLength: 1, LastAlive: true}, 1, engine.Position{
		Snakes: []engine.Placed{
			{ID: 1, Body: []engine.Point{{X: 2}, {X: 1}, {X: 0}}, Heading: engine.Right},
			{ID: 2, Body: []engine.Point{{X: 4}, {X: 5}}, Heading: engine.Left},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	game.Step()
	death, _ := game.Snake(2).Death()
	fmt.Println("snake 2 hit the", death.Cause, "of snake", death.By)
	fmt.Println("winners:", game.Winners())
	// Output:
	// snake 2 hit the head of snake 1
	// winners: [1]
}

// The round ends when one team is left, and all of that team have won.
func ExampleNewInTeams() {
	mode, _ := engine.ModeNamed("tron")
	game, err := engine.NewInTeams(mode.Settings, 1, []int{1, 2, 3, 4}, []int{1, 2, 1, 2})
	if err != nil {
		log.Fatal(err)
	}
	game.Leave(2)
	game.Leave(4)
	game.Step()
	fmt.Println("winners:", game.Winners())
	// Output: winners: [1 3]
}

func ExampleRestore() {
	mode, _ := engine.ModeNamed("battlesnake")
	game, err := engine.New(mode.Settings, 7, []int{1})
	if err != nil {
		log.Fatal(err)
	}
	restored, err := engine.Restore(game.Snapshot())
	if err != nil {
		log.Fatal(err)
	}
	for range 6 {
		game.Step()
		restored.Step()
	}
	fmt.Println("the same food:", fmt.Sprint(game.Food()) == fmt.Sprint(restored.Food()))
	// Output: the same food: true
}

func ExampleParseMap() {
	m, err := engine.ParseMap("rock", []byte(`
>......
.......
...#...
.......
......<`))
	fmt.Println(m.Width, m.Height, m.Walls, len(m.Starts), err)

	_, err = engine.ParseMap("typo", []byte("..#..\n..O.."))
	fmt.Println(err)
	// Output:
	// 7 5 [{3 2}] 2 <nil>
	// map "typo", line 2, column 3: 'O' means nothing here; use # for a wall, . for floor, or ^ > v < for a start
}
