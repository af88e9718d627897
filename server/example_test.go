package server_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// A server is an http.Handler, so any program can host rooms beside its own routes.
func Example() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "snake")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)

	rooms, err := server.New(ctx, server.Config{DataDir: folder})
	if err != nil {
		panic(err)
	}
	site := httptest.NewServer(rooms.Handler())
	defer site.Close()
	defer func() { _ = rooms.Shutdown(ctx) }()

	address, _ := client.ParseAddress(site.URL)
	seat, err := client.Server{Address: address}.Join(ctx, "Friday Fun", protocol.Join{Name: "ada"})
	if err != nil {
		panic(err)
	}
	defer seat.Close()
	frame, _ := seat.Next(ctx)
	fmt.Println(seat.Joined().Room, frame.Mode, frame.Phase, len(frame.Snakes))
	// Output: friday-fun race lobby 4
}
