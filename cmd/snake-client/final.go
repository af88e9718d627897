package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/console"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
	"snake.example/snake/server/tournament"
)

// finalFlags are the tournament's flags for its live final.
type finalFlags struct {
	Final       bool   `help:"After the ladder, host a live final of the best for the big screen. A ladder that is complete is not played again."`
	Finalists   int    `placeholder:"N" help:"Bots in the final (as many as in each game, and at most 4)."`
	FinalRounds int    `default:"5" placeholder:"N" help:"Rounds in the final (5)."`
	FinalSpeed  string `enum:"easy,normal,hard" default:"normal" placeholder:"easy|normal|hard" help:"Pace of the final (normal)."`
}

func (f *finalFlags) checkRanges(out console.Console) error {
	if f.Finalists != 0 && !f.Final {
		return cli.Usagef("%s", out.Say("usage.finalists"))
	}
	return cmp.Or(
		flagInRange(out, "finalists", cmp.Or(f.Finalists, 2), 2, protocol.Colors),
		flagInRange(out, "final-rounds", f.FinalRounds, 1, protocol.MaxRounds),
	)
}

// finalists are the best of those that have ever moved.
func (c *contest) finalists(table *tournament.Table, seats int) (best []bots.Entry) {
	const usualFinalists = 4
	for _, s := range table.Standings {
		if s.Failure == "" && len(best) < cmp.Or(c.Finalists, min(seats, usualFinalists)) {
			best = append(best, bots.Entry{Name: s.Name, Bot: c.seatable[s.Name]})
		}
	}
	return best
}

// hostFinal returns when it is interrupted, which is how the podium is taken down.
func (c *contest) hostFinal(ctx context.Context, g *globals, table *tournament.Table, config *tournament.Config) (err error) {
	finalists := c.finalists(table, config.Seats)
	if len(finalists) < 2 {
		return errors.New(c.words.Say("final.too_few"))
	}
	servers, err := g.scratchServers()
	if err != nil {
		return err
	}
	defer func() {
		if ctx.Err() != nil && err != nil {
			err = c.words.finalStopped(c.shelf != "")
		}
		err = errors.Join(explained(c.words.Language, err), servers.Close())
	}()
	server, err := servers.Inner(ctx)
	if err != nil {
		return err
	}
	server.Token = ""
	// The seats are taken before anyone else can come.
	final, err := bots.NewFinal(ctx, server, "final", c.finalGame(config), finalists)
	if err != nil {
		return err
	}
	defer final.Close()
	invitation, err := servers.Host(ctx)
	if err != nil {
		return err
	}
	c.announce(finalists, invitation.URL+"/tv/final")
	if err := c.awaitGo(ctx, final); err != nil {
		return err
	}
	if err := final.Play(ctx, c.words.Notes, string(c.words.Language)); err != nil {
		return err
	}
	c.words.note(c.words.Say("final.podium"))
	<-ctx.Done()
	return nil
}

func (c *contest) finalGame(config *tournament.Config) protocol.Join {
	// A tick also ends when its time is up, which must not come before the slowest pace.
	const leastTickMS = 300
	tickMS := min(max(int(c.Timeout.Milliseconds()), leastTickMS), protocol.MaxTickMS)
	// A program is started with the countdown, which so takes the place of --startup.
	const leastCountdown = 3
	countdown := min(max(int(math.Ceil(c.Startup.Seconds())), leastCountdown), protocol.MaxCountdown)
	return protocol.Join{Mode: config.Mode, Speed: protocol.Speed(c.FinalSpeed), Options: protocol.Options{
		Map: c.Map, Rounds: new(c.FinalRounds), Lockstep: new(true), TickMS: new(tickMS), Countdown: new(countdown),
	}}
}

func (c *contest) announce(finalists []bots.Entry, link string) {
	names := make([]string, len(finalists))
	for i, entry := range finalists {
		names[i] = entry.Name
	}
	fmt.Fprintln(c.words.Notes)
	c.words.note(c.words.Say("final.finalists", "names", strings.Join(names, c.words.Say("common.list_separator"))))
	c.words.note(c.words.Say("final.big_screen", "link", link))
	c.words.note(c.words.Say("final.press_enter"))
}

// awaitGo waits for Enter. Where there is no input, a big screen's coming is the go.
func (c *contest) awaitGo(ctx context.Context, final *bots.Final) error {
	// An Enter that was pressed while the ladder was played is no go.
	const typedAhead = 100 * time.Millisecond
	asked, interactive := time.Now(), isTerminal(os.Stdin)
	entered := make(chan bool, 1)
	go func() { // a read can't be cancelled, so this may last as long as the process
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			if !interactive || time.Since(asked) > typedAhead {
				entered <- true
				return
			}
		}
		entered <- false
	}()
	select {
	case pressed := <-entered:
		if pressed {
			return nil
		}
		c.words.note(c.words.Say("final.no_input"))
		return final.AwaitAudience(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}
