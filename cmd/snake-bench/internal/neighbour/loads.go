package neighbour

import (
	"context"
	"fmt"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/protocol"
)

type namedLoad struct {
	name string
	run  func(*hog, context.Context)
}

func loads() []namedLoad {
	return []namedLoad{
		{"locks", (*hog).toggleLocks},
		{"arenas", (*hog).holdArenas},
		{"imports", (*hog).importAndLoad},
		{"idle", (*hog).holdIdleBots},
		{"churn", (*hog).joinAndDrop},
		{"giants", (*hog).runGiants},
		{"thinkers", (*hog).runHardBots},
		{"rounds", (*hog).finishRounds},
	}
}

// LoadNames lists what Hog can do.
func LoadNames() (names []string) {
	for _, l := range loads() {
		names = append(names, l.name)
	}
	return names
}

// room is the shape of a private square room that is full of bots.
func room(mode string, side, bots, tickMS int, level string) shape {
	return shape{
		about: fmt.Sprintf("%s rooms of %d×%d with %d %s bots at %d ms", mode, side, side, bots, level, tickMS),
		join: protocol.Join{Mode: mode, Options: protocol.Options{
			Private: true, Width: &side, Height: &side, Bots: &bots, MaxPlayers: &bots, TickMS: &tickMS, BotLevel: level,
		}},
	}
}

func (h *hog) stayIn(ctx context.Context, count int, shapes ...shape) {
	h.fill(ctx, count, shapes, func(ctx context.Context, _ int, s *seat) { h.stay(ctx, s) })
}

// toggleLocks changes big rooms between their ticks, just within a connection's
// limit on messages.
func (h *hog) toggleLocks(ctx context.Context) {
	const rooms, perSecond = 4, 45
	shapes := []shape{room("arena", 256, 100, 100, "normal"), room("arena", 256, 4, 100, "normal"), room("arena", 96, 20, 100, "normal")}
	h.fill(ctx, rooms, shapes, func(ctx context.Context, _ int, s *seat) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		h.workers.Go(func() {
			locked := false
			every(ctx, time.Second/perSecond, func() {
				locked = !locked
				s.Send(protocol.Encode(&protocol.Lock{Locked: locked}))
				h.got("lock messages sent", 1)
			})
		})
		h.stay(ctx, s)
	})
}

// holdArenas has the server checkpoint and record the largest boards.
func (h *hog) holdArenas(ctx context.Context) {
	h.stayIn(ctx, 16, room("arena", 256, 100, 100, "normal"), room("arena", 256, 4, 100, "normal"), room("arena", 128, 4, 100, "normal"))
}

// holdIdleBots takes the server's bots with lobbies that never start.
func (h *hog) holdIdleBots(ctx context.Context) {
	shapes := []shape{room("race", 64, 100, 120, "normal"), room("race", 64, 20, 120, "normal"), room("race", 64, 4, 120, "normal"), room("race", 64, 1, 120, "normal")}
	h.fill(ctx, 200, shapes, h.stayOrRenew)
}

// stayOrRenew keeps rooms in both ways, since each has a limit of its own.
func (h *hog) stayOrRenew(ctx context.Context, n int, s *seat) {
	if n%10 == 0 {
		h.stay(ctx, s)
	} else {
		h.renew(ctx, s)
	}
}

// joinAndDrop fills an arena with held seats. Where no seat is to be had, it
// comes and goes as a watcher.
func (h *hog) joinAndDrop(ctx context.Context) {
	const loops, perSecond = 4, 400
	bystander, err := h.enter(ctx, load.NewRoomName(), protocol.Join{Mode: "arena", Steps: true})
	if err != nil {
		return
	}
	for loop := range loops {
		h.workers.Go(func() {
			every(ctx, loops*time.Second/perSecond, func() {
				if s, err := h.enter(ctx, bystander.joined.Room, protocol.Join{}); err == nil {
					h.got("seats taken", 1)
					if loop%2 == 1 { // a seat that is given up can be taken again
						s.Send(protocol.Encode(&protocol.Leave{}))
					}
					s.Close()
				} else if s, err := h.enter(ctx, bystander.joined.Room, protocol.Join{Watch: true}); err == nil {
					h.got("visits as a watcher", 1)
					s.Close()
				}
			})
		})
	}
	began := time.Now()
	size := h.read(ctx, bystander, nil)
	h.got("bytes a second to a bystander", int(float64(size)/time.Since(began).Seconds()))
}

// runGiants takes the server's time with the dearest ticks there are.
func (h *hog) runGiants(ctx context.Context) {
	h.stayIn(ctx, 40, room("arena", 256, 100, 20, "normal"), room("arena", 256, 25, 20, "normal"),
		room("arena", 96, 25, 20, "normal"), room("arena", 96, 4, 20, "normal"))
}

// runHardBots takes the server's time with thinking.
func (h *hog) runHardBots(ctx context.Context) {
	h.stayIn(ctx, 40, room("arena", 80, 50, 100, "hard"), room("arena", 80, 12, 100, "hard"), room("arena", 80, 4, 100, "hard"))
}

// finishRounds floods the store with results and replays: a lone snake runs into
// the wall of a tiny board, again and again.
func (h *hog) finishRounds(ctx context.Context) {
	const rooms, perSecond = 30, 165
	tiny := room("tron", protocol.MinSide, 1, protocol.MinTickMS, "normal")
	tiny.join.Options.Countdown = new(0)
	h.fill(ctx, rooms, []shape{tiny}, func(ctx context.Context, _ int, s *seat) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		h.workers.Go(func() {
			every(ctx, rooms*time.Second/perSecond, func() { s.Send(protocol.Encode(&protocol.Ready{})) })
		})
		var last protocol.Phase
		h.read(ctx, s, func(phase protocol.Phase) {
			if phase == protocol.PhaseOver && last != phase {
				h.got("rounds finished", 1)
			}
			last = phase
		})
	})
}
