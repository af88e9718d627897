package sparring

import (
	"context"
	"slices"
	"sync"

	"snake.example/snake/client"
	"snake.example/snake/client/bots"
	"snake.example/snake/protocol"
)

// MaxMoves is how many of a bot's latest moves are kept.
const MaxMoves = 1000

// A Move comes with the board that the bot saw.
type Move struct {
	bots.Move
	Frame *protocol.Frame
}

// A Bout is the person's seat in a private room, which lasts for one round. Its
// program is read and started for that round alone.
type Bout struct {
	*client.Session
	programs *bots.Contest
	stop     context.CancelFunc
	playing  sync.WaitGroup
	// botSeat is nil against a built-in bot.
	botSeat *client.Session
	moved   chan struct{}

	mu    sync.Mutex
	moves []Move
}

// Begin seats the person of join and the bot of spec, and starts their round, which
// doesn't rank. The bot plays until ctx ends or the bout is closed.
func Begin(ctx context.Context, server client.Server, join protocol.Join, spec string) (*Bout, error) {
	b := &Bout{programs: bots.NewContest(), moved: make(chan struct{}, 1)}
	ctx, b.stop = context.WithCancel(ctx)
	o, err := prepare(ctx, b.programs, spec)
	if err == nil {
		err = b.seat(ctx, server, join, o)
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *Bout) seat(ctx context.Context, server client.Server, join protocol.Join, o opponent) (err error) {
	join.Options = protocol.Options{Private: true, MaxPlayers: new(2), Bots: new(0)}
	if o.bot == nil {
		join.Options.Bots, join.Options.BotLevel = new(2), o.level
	}
	if b.Session, err = server.Join(ctx, "", join); err != nil {
		return err
	}
	if o.bot != nil {
		if b.botSeat, err = server.Join(ctx, b.Joined().Room, protocol.Join{Name: o.name, Bot: true}); err != nil {
			return err
		}
		b.playing.Go(func() { _ = o.bot.PlayRound(ctx, b.botSeat, b.keep) }) // the person's session tells of a lost server
		b.botSeat.Send(&protocol.Ready{})
	}
	b.Send(&protocol.Ready{})
	return nil
}

func (b *Bout) keep(frame *protocol.Frame, move bots.Move) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.moves = append(b.moves[max(len(b.moves)+1-MaxMoves, 0):], Move{move, frame})
	select {
	case b.moved <- struct{}{}:
	default:
	}
}

// Moves returns the bot's latest moves, oldest first, to be read only.
func (b *Bout) Moves() []Move {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clip(b.moves)
}

// Moved receives after Moves has grown. It serves one reader.
func (b *Bout) Moved() <-chan struct{} { return b.moved }

// Close returns once the program has ended.
func (b *Bout) Close() {
	b.stop()
	b.playing.Wait()
	for _, session := range []*client.Session{b.Session, b.botSeat} {
		if session != nil {
			session.Close()
		}
	}
	_ = b.programs.Close() // they are temporary files
}
