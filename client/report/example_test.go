package report_test

import (
	"fmt"
	"io/fs"
	"log"
	"os"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/report"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func Example() {
	dir, err := os.MkdirTemp("", "report")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	site, err := report.Open(dir)
	if err != nil {
		log.Panic(err)
	}

	// In a tournament, a bots.Game makes the first call and Config.Finished the second.
	site.Recorder(1, 1)(bots.Move{Tick: 0, Answer: protocol.Up, Notes: "going for the food"})
	if err := site.AddGame(1, new(replay.Recorder).File()); err != nil {
		log.Panic(err)
	}
	err = site.Finish(report.Results{
		Mode: "battlesnake", Planned: 1, Ladder: []report.Standing{{Name: "ada", Games: 1, Wins: 1}},
		Games: []report.Game{{Number: 1, Results: []report.Result{{Place: 1}}}},
	})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(fs.Glob(os.DirFS(dir), "*"))
	// Output: [games index.html results.js] <nil>
}
