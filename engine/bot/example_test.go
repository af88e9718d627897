package bot_test

import (
	"fmt"
	"log"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
)

func Example() {
	duel, _ := engine.ModeNamed("battlesnake")
	game, err := engine.New(duel.Settings, 1, []int{1, 2})
	if err != nil {
		log.Fatal(err)
	}
	easy, normal := bot.New(bot.Easy), bot.New(bot.Normal)
	for !game.Over() {
		first, second := easy.Move(game, 1), normal.Move(game, 2)
		game.Steer(1, first)
		game.Steer(2, second)
		game.Step()
	}
	fmt.Println("winners:", game.Winners())
	// Output: winners: [2]
}
