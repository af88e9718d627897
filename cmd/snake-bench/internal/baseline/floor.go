// Package baseline holds the two servers that snake-server is measured against.
// Neither is fit for players: they have no limits and no rules.
package baseline

import (
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/link"
	"snake.example/snake/cmd/snake-bench/internal/load"
)

// Floor is the least that any server must do: one small write to each client
// for each tick, on bare TCP, and reading their turns.
func Floor(listener net.Listener, tick time.Duration) error {
	var room *floorRoom
	for i := 0; ; i++ {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		if i%load.RoomSize == 0 {
			room = &floorRoom{}
			go room.run(tick)
		}
		room.mu.Lock()
		room.conns = append(room.conns, conn)
		room.mu.Unlock()
		go room.listenTo(conn)
	}
}

type floorRoom struct {
	mu    sync.Mutex
	conns []net.Conn
}

func (r *floorRoom) run(tick time.Duration) {
	frame := make([]byte, link.FloorFrameBytes)
	for range spreadTicks(tick) {
		r.mu.Lock()
		for _, conn := range r.conns {
			_, _ = conn.Write(frame) // its reader notices a broken connection
		}
		r.mu.Unlock()
	}
}

func (r *floorRoom) listenTo(conn net.Conn) {
	defer conn.Close()
	for turn := make([]byte, 64); ; {
		if _, err := conn.Read(turn); err != nil {
			break
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conns = slices.DeleteFunc(r.conns, func(other net.Conn) bool { return other == conn })
}

// spreadTicks starts at a random point of a tick, so that rooms don't all tick at once.
func spreadTicks(tick time.Duration) <-chan time.Time {
	time.Sleep(rand.N(tick))
	return time.Tick(tick)
}
