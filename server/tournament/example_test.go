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
	for _, s := range table.Standings {
		fmt.Printf("%s won %d of %d, and is rated %.0f ± %.0f\n", s.Name, s.Wins, s.Games, s.Rating, s.Margin)
	}
	// Output:
	// regular won 9 of 10, and is rated 1671 ± 302
	// rookie won 1 of 10, and is rated 1329 ± 302
}
