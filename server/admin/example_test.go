package admin_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"snake.example/snake/server"
	"snake.example/snake/server/admin"
)

func Example() {
	ctx := context.Background()
	folder, _ := os.MkdirTemp("", "snake")
	defer os.RemoveAll(folder)
	running, err := server.New(ctx, server.Config{DataDir: folder})
	if err != nil {
		log.Print(err)
		return
	}
	defer func() { _ = running.Shutdown(ctx) }()

	host, err := admin.Open(ctx, folder, "")
	if err != nil {
		log.Print(err)
		return
	}
	defer host.Close()
	player, err := host.Find(ctx, "3fa9c2d1")
	if err == nil {
		err = host.Ban(ctx, player)
	}
	fmt.Println(err)
	// Output: nobody has the id "3fa9c2d1"; the command players lists them
}
