package tournament_test

import (
	"context"
	"fmt"
	"log"

	"snake.example/snake/engine/bot"
	"snake.example/snake/server/tournament"
)

func ExampleRun() {
	table, err := tournament.Run(context.Background(), tournament.Config{
		Entrants: []tournament.Entrant{{Name: "rookie", Level: bot.Easy}, {Name: "regular", Level: bot.Normal}},
		Mode:     "battlesnake", Seed: 1, Games: 10, Seats: 2, Jobs: 2, MaxTicks: 5000,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(table)
	// Output:
	// Bot      Games  Wins  Draws  Win rate  95% interval  Score  Timeouts  Crashes  Bad
	// regular     10     9      0     90.0%    59.6-98.2%    3.9         0        0    0
	// rookie      10     1      0     10.0%     1.8-40.4%    3.9         0        0    0
}
