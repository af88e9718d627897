package bots

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A Final is a series between bots, in a room where people can watch it.
type Final struct {
	finalists []Entry
	seats     []*client.Session
	// referee watches, which keeps the room at a pace for people even while a
	// screen is away.
	referee *client.Session
}

// NewFinal makes a room for the game of join, whose options must give the rounds,
// and fills it with the finalists. The caller must Close it.
func NewFinal(ctx context.Context, server client.Server, room string, join protocol.Join, finalists []Entry) (*Final, error) {
	f := &Final{finalists: finalists}
	join.Bot, join.Options.Bots, join.Options.MaxPlayers = true, new(0), new(len(finalists))
	for _, entry := range finalists {
		join.Name = entry.Name
		seat, err := server.Join(ctx, room, join)
		if err != nil {
			f.Close()
			return nil, err
		}
		f.seats, room = append(f.seats, seat), seat.Joined().Room
		join = protocol.Join{Bot: true}
	}
	var err error
	if f.referee, err = server.Join(ctx, room, protocol.Join{Name: "🏁", Watch: true}); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// AwaitAudience returns once somebody watches.
func (f *Final) AwaitAudience(ctx context.Context) error {
	for f.referee.Audience().Watching < 2 {
		if err := f.referee.View(time.Now()).Err; err != nil {
			return err
		}
		select {
		case <-f.referee.Changed():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Play plays the series, and starts each program anew for each round. The log gets
// the results and the bots' faults, in a language such as "en". The room shows the
// podium until Close.
func (f *Final) Play(ctx context.Context, log io.Writer, language string) error {
	c := &commentary{log: log, lang: text.Language(language)}
	ctx, stop := context.WithCancelCause(ctx)
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop(nil)
	for i, entry := range f.finalists {
		playing.Go(func() {
			for ctx.Err() == nil && !decided(f.seats[i].View(time.Now()).Frame) {
				if err := entry.Bot.PlayRound(ctx, f.seats[i], c.faultsOf(entry)); err != nil {
					stop(err)
				}
			}
		})
		// Only for the first round: the others come by themselves, after the screen
		// has had its time for the replay and the standings.
		f.seats[i].Send(&protocol.Ready{})
	}
	for told := 0; ; {
		frame, err := f.referee.Next(ctx)
		if err != nil {
			stop(err)
			return context.Cause(ctx)
		}
		if frame.Phase == protocol.PhaseOver && frame.Round > told {
			told = frame.Round
			c.round(frame)
		}
		if decided(frame) {
			c.say(c.lang.Say("final.champion", "names", c.namesOf(frame, frame.Series.Champions)))
			playing.Wait() // a program may want the last frame
			return nil
		}
	}
}

func decided(f *protocol.Frame) bool { return f.Series != nil && len(f.Series.Champions) > 0 }

// Close empties the room.
func (f *Final) Close() {
	for _, session := range append(f.seats, f.referee) {
		if session != nil {
			session.Close()
		}
	}
}

// A commentary tells a final's host what happens. Any goroutine may use it.
type commentary struct {
	lang text.Language
	mu   sync.Mutex
	log  io.Writer
}

func (c *commentary) say(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	fmt.Fprintln(c.log, line)
}

// faultsOf tells of a bot's first fault in a round.
func (c *commentary) faultsOf(entry Entry) func(*protocol.Frame, Move) {
	told := false
	return func(_ *protocol.Frame, move Move) {
		if move.Fault != "" && !told {
			told = true
			c.say(c.lang.Say("bot.fault", "tick", move.Tick, "name", entry.Name, "reason", move.Explain(string(c.lang))))
		}
	}
}

func (c *commentary) round(last *protocol.Frame) {
	c.say(c.lang.Say("final.round", "round", last.Round, "winners", c.namesOf(last, last.Winners)))
}

func (c *commentary) namesOf(f *protocol.Frame, ids []int) string {
	var names []string
	for i := range f.Snakes {
		if slices.Contains(ids, f.Snakes[i].ID) {
			names = append(names, f.Snakes[i].Name)
		}
	}
	if names == nil {
		return c.lang.Say("bot.nobody")
	}
	return strings.Join(names, c.lang.Say("common.list_separator"))
}
