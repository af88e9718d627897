package bots

import (
	"context"
	"regexp"
	"strings"
	"time"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/text"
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
	// Language is that of such sentences, such as "zh". Without it they are in English.
	Language string
	// Moved, unless nil, gets every move as it is made.
	Moved func(Move)
}

// A Player is a bot in one Game. It is what package tournament calls a Player.
type Player struct {
	game     Game
	driver   botrun.Driver
	faults   map[botrun.Kind]int
	answered bool
	failure  Move // the first
	tick     int
}

// Start readies the bot for a game. The caller must Close the player.
func (b *Bot) Start(ctx context.Context, game Game) (*Player, error) {
	player, err := b.open(ctx)
	if err != nil && b.url == nil { // if a web server is down, its first move says so
		return nil, err
	}
	return b.seat(player, game), nil
}

// Enter is Start for a game that goes on without a program that won't start.
// That counts as a crash on its first move.
func (b *Bot) Enter(ctx context.Context, game Game) *Player {
	player, _ := b.open(ctx)
	return b.seat(player, game)
}

func (b *Bot) seat(player botrun.Player, game Game) *Player {
	p := &Player{game: game, faults: map[botrun.Kind]int{}}
	report := func(tick int, fault *botrun.Fault) {
		if p.faults[fault.Kind]++; game.Report != nil {
			b.sieve.Pass(fault, func() { game.Report(tick, fault.Reason.In(text.Language(game.Language))) })
		}
	}
	p.driver = botrun.Driver{Player: player, You: game.You, Series: game.ID, Report: report, Moved: p.moved}
	return p
}

func (p *Player) moved(m botrun.Move) {
	move := moveOf(m)
	if p.answered = p.answered || move.Answer != ""; p.failure.Fault == "" {
		p.failure = move
	}
	if p.game.Moved != nil {
		p.game.Moved(move)
	}
}

// Move takes each frame of the game in turn, the last one too. It returns the
// snake's next heading, or "" if it has no move to make.
func (p *Player) Move(ctx context.Context, frame *protocol.Frame) protocol.Dir {
	shown := *frame
	shown.TickMS, shown.MoveMS = int(p.game.Timeout.Milliseconds()), 0 // which is how a bot knows its time
	if p.tick = frame.Tick; !p.driver.Follow(ctx, &shown) {
		return ""
	}
	now := time.Now()
	return p.driver.Move(ctx, &shown, now.Add(p.game.Timeout), now.Add(max(p.game.Timeout, p.game.Startup)))
}

// Faults counts what the bot has done wrong in this game.
func (p *Player) Faults() (timeouts, crashes, badAnswers int) {
	return p.faults[botrun.Timeout], p.faults[botrun.Crash], p.faults[botrun.Nonsense]
}

// LatestFault returns the Fault of its latest move.
func (p *Player) LatestFault() protocol.Cause { return moveOf(p.driver.Latest()).Fault }

// Failure says why the bot has not made one move in this game, with its own
// error if it left one. It is empty if it has made a move.
func (p *Player) Failure() string {
	if p.answered {
		return ""
	}
	return p.failure.Explain(p.game.Language)
}

// Python and node end their complaint with the error's name, and compilers begin a line with its place.
var errorLine = regexp.MustCompile(`(?m)^(?:[\w.]*(?:Error|Exception)\b|panic: |\S.*:\d+:\d+: ).*`)

// errorIn picks the line of a program's last words that says the most.
func errorIn(notes string) string {
	const maxRunes = 200
	line := notes[strings.LastIndexByte(notes, '\n')+1:]
	if found := errorLine.FindAllString(notes, -1); found != nil {
		line = found[len(found)-1]
	}
	return protocol.CleanText(line, maxRunes)
}

// Close ends a program, once it has had time to finish, and all the processes
// that it has started.
func (p *Player) Close() {
	p.driver.Player.Close()
	if notes := p.driver.Player.Notes(); notes != "" && p.game.Moved != nil {
		p.game.Moved(Move{Tick: p.tick, Notes: notes})
	}
}
