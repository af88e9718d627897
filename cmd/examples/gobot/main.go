// Command gobot is a bot on package client. It heads for the nearest food, tries
// not to hit anything, and leaves after one round.
//
//	go run ./cmd/examples/gobot localhost/r/otter
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give a server's address, such as localhost or localhost/r/ROOM")
	}
	if err := play(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, link string) error {
	address, err := client.ParseAddress(link)
	if err != nil {
		return err
	}
	session, err := client.Server{Address: address}.Join(ctx, address.Room, protocol.Join{Name: "gopher", Bot: true})
	if err != nil {
		return err
	}
	defer session.Close()
	session.Send(&protocol.Ready{})
	for played := false; ; {
		frame, err := session.Next(ctx)
		if err != nil {
			return err
		}
		me := frame.Snake(session.Joined().You)
		if frame.Phase == protocol.PhaseOver && played {
			fmt.Println("Score:", me.Score)
			return nil
		}
		if me.Alive && (frame.Phase == protocol.PhasePlaying || frame.Phase == protocol.PhaseWaiting) {
			session.Steer(choose(frame, me))
			played = true
		}
	}
}

func choose(frame *protocol.Frame, me *protocol.Snake) protocol.Dir {
	deadly := slices.Concat(frame.Walls, frame.Traps)
	for _, snake := range frame.Snakes {
		deadly = append(deadly, snake.Body...)
	}
	cost := func(dir protocol.Dir) int {
		next := frame.Neighbor(me.Body[0], dir)
		if !frame.Contains(next) || slices.Contains(deadly, next) {
			return 1000
		}
		nearest := 999
		for _, food := range frame.Food {
			nearest = min(nearest, max(food.X-next.X, next.X-food.X)+max(food.Y-next.Y, next.Y-food.Y))
		}
		return nearest
	}
	dirs := []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}
	return slices.MinFunc(dirs, func(a, b protocol.Dir) int { return cost(a) - cost(b) })
}
