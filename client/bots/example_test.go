package bots_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"snake.example/snake/client/bots"
	"snake.example/snake/protocol"
)

// This asks a Battlesnake bot, which only ever goes up, for one move.
func ExampleBot_Start() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"move":"up"}`) }))
	defer site.Close()
	ctx := context.Background()

	bot, err := bots.Battlesnake(site.URL)
	if err != nil {
		log.Panic(err)
	}
	player, err := bot.Start(ctx, bots.Game{ID: "first", You: 1, Timeout: time.Minute})
	if err != nil {
		log.Panic(err)
	}
	defer player.Close()
	frame := &protocol.Frame{
		Status: protocol.Status{Phase: protocol.PhasePlaying, Width: 11, Height: 11},
		Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 1}, Alive: true, Dir: protocol.Right, Body: []protocol.Cell{{X: 5, Y: 5}}}},
	}
	fmt.Println(player.Move(ctx, frame))
	// Output: up
}
