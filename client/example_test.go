package client_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server" //nolint:depguard // the examples need someone to talk to
)

// practiceServer runs a server in this process. For a distant one, set
// client.Server's Address in place of its Dial.
func practiceServer(ctx context.Context) (_ client.Server, stop func()) {
	dir, err := os.MkdirTemp("", "snake")
	if err != nil {
		log.Fatal(err)
	}
	game, err := server.New(ctx, server.Config{DataDir: dir, Ephemeral: true})
	if err != nil {
		log.Fatal(err)
	}
	dial := func(ctx context.Context) (net.Conn, error) { return game.Dial(ctx, nil) }
	return client.Server{Dial: dial}, func() {
		_ = game.Shutdown(ctx)
		os.RemoveAll(dir)
	}
}

// A bot reads every frame and steers. This one only ever goes up.
func Example() {
	ctx := context.Background()
	practice, stop := practiceServer(ctx)
	defer stop()

	options := protocol.Options{Lockstep: new(true), Countdown: new(0)}
	session, err := practice.Join(ctx, "otter", protocol.Join{Name: "ada", Mode: "traps", Options: options})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer session.Close()
	session.Send(&protocol.Ready{})
	for {
		frame, err := session.Next(ctx)
		if err != nil {
			fmt.Println(err)
			return
		}
		if frame.Phase == protocol.PhaseOver {
			me := frame.Snake(session.Joined().You)
			fmt.Println(me.Name, "hit the", me.Death.Cause)
			return
		}
		session.Steer(protocol.Up)
	}
	// Output: ada hit the wall
}

func ExampleServer_Info() {
	ctx := context.Background()
	practice, stop := practiceServer(ctx)
	defer stop()

	info, err := practice.Info(ctx)
	fmt.Println(info.Protocol, info.Modes[0].Name, err)
	// Output: snake.v1 race <nil>
}

func ExampleParseAddress() {
	address, _ := client.ParseAddress("https://example.org/games/snake/r/otter")
	fmt.Println(address.Host, address.Prefix, address.Room)

	_, err := client.ParseAddress("example.org:76540")
	fmt.Println(err)
	// Output:
	// example.org:443 /games/snake otter
	// "example.org:76540" is not an address: the port must be a number from 1 to 65535. Write host, host:port or a link such as https://example.org/r/otter.
}
