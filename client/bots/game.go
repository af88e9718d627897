package bots

import (
	"context"
	"time"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/protocol"
)

// A Game is one that waits for its bots, as a tournament's does.
type Game struct {
	// ID tells the game from the others that the bot plays, and You is its snake.
	ID  string
	You int
	// Timeout is the time for a move, and Startup for a program's first.
	Timeout, Startup time.Duration
	// Report, unless nil, gets the end of a sentence that begins with the bot's
	// name. Of a bot's many faults, in all of its games, it gets only a few.
	Report func(tick int, fault string)
}

// A Player is a bot in one Game. It is what package tournament calls a Player.
type Player struct {
	game   Game
	driver botrun.Driver
	faults map[botrun.Kind]int
}

// Start readies the bot for a game. The caller must Close the player.
func (b *Bot) Start(ctx context.Context, game Game) (*Player, error) {
	player, err := b.open(ctx)
	if player == nil { // if a web server is down, its first move says so
		return nil, err
	}
	p := &Player{game: game, faults: map[botrun.Kind]int{}}
	p.driver = botrun.Driver{Player: player, You: game.You, Series: game.ID, Report: func(tick int, fault *botrun.Fault) {
		if p.faults[fault.Kind]++; game.Report != nil {
			b.sieve.Pass(fault, func() { game.Report(tick, fault.Reason) })
		}
	}}
	return p, nil
}

// Move takes each frame of the game in turn, the last one too. It returns the
// snake's next heading, or "" if it has no move to make.
func (p *Player) Move(ctx context.Context, frame *protocol.Frame) protocol.Dir {
	shown := *frame
	shown.TickMS = int(p.game.Timeout.Milliseconds()) // which is how a bot knows its time
	if !p.driver.Follow(ctx, &shown) {
		return ""
	}
	now := time.Now()
	return p.driver.Move(ctx, &shown, now.Add(p.game.Timeout), now.Add(max(p.game.Timeout, p.game.Startup)))
}

// Faults counts what the bot has done wrong in this game.
func (p *Player) Faults() (timeouts, crashes, badAnswers int) {
	return p.faults[botrun.Timeout], p.faults[botrun.Crash], p.faults[botrun.Nonsense]
}

// Close ends a program, and all the processes that it has started.
func (p *Player) Close() { p.driver.Player.Close() }
