package bots

import (
	"context"
	"crypto/sha256"
	"fmt"

	"snake.example/snake/client/internal/botfolder"
	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/sandbox"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/toolchain"
)

// A Contest gets other people's programs ready to play.
type Contest struct{ workshop botfolder.Workshop }

// NewContest returns one whose programs run with all our rights. The caller must
// Close it after their last game.
func NewContest() *Contest { return &Contest{botfolder.Workshop{Tools: new(toolchain.Finder)}} }

// Close removes what was built or copied.
func (c *Contest) Close() error { return c.workshop.Close() }

// UseSandbox has the programs that are entered from now on run under bubblewrap:
// without a network, in that much memory, and with no files but the system's and
// their own. The hidden folders are kept from them even if they lie among the
// system's. An error says what to install.
func (c *Contest) UseSandbox(ctx context.Context, memoryMiB int, hidden ...string) (err error) {
	c.workshop.Sandbox, err = sandbox.New(ctx, c.workshop.Tools, memoryMiB, hidden)
	return err
}

// An Entry is a bot in a Contest.
type Entry struct {
	Bot *Bot
	// Name and File are those of a bot from a folder.
	Name, File string
	// Version changes when the bot's command or its code does.
	Version string
	// Confined says that it runs in the sandbox. A web server never does.
	Confined bool
}

// Enter takes a bot from Parse, Program or Battlesnake.
func (c *Contest) Enter(ctx context.Context, b *Bot) Entry {
	code, own := "", *b
	if source, ok := botfolder.NamedIn(b.command.Args); ok {
		code = source.Version()
	}
	entry := Entry{Bot: &own, Version: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, b.url, b.command.Args, code)))}
	if c.workshop.Sandbox != nil && len(b.command.Args) > 0 {
		own.command, entry.Confined = c.workshop.Confine(ctx, b.command), true
	}
	return entry
}

// EnterSpec takes what Parse reads. A command line that the system can't start,
// but that names a program's file or folder, is taken as EnterPath does.
func (c *Contest) EnterSpec(ctx context.Context, spec string) (Entry, error) {
	b, err := Parse(spec, nil)
	if err != nil {
		return Entry{}, err
	}
	if b.url == nil && !botfolder.Starts(b.command.Args) {
		if entry, ok := c.EnterPath(ctx, spec); ok {
			return entry, nil
		}
	}
	return c.Enter(ctx, b), nil
}

// EnterPath takes one program's file or folder, as EnterFolder would. It
// reports false if path is neither.
func (c *Contest) EnterPath(ctx context.Context, path string) (Entry, bool) {
	found, ok := botfolder.At(path, c.workshop.Sandbox != nil)
	if !ok {
		return Entry{}, false
	}
	return c.prepare(ctx, found), true
}

func (c *Contest) prepare(ctx context.Context, e botfolder.Entry) Entry {
	bot := &Bot{command: c.workshop.Prepare(ctx, e.Source), sieve: botrun.NewSieve()}
	return Entry{Bot: bot, Name: e.Name, File: e.File, Version: e.Version(), Confined: c.workshop.Sandbox != nil}
}

// A Skip is something in a folder that is no bot.
type Skip struct {
	File   string
	reason text.Phrase
}

// Reason says why, in a language such as "en".
func (s Skip) Reason(language string) string { return s.reason.In(text.Language(language)) }

// EnterFolder takes each program file in dir, and each folder with one, as a
// bot that is named after it, but by none of the names that are taken. Python and
// JavaScript get their interpreter, and Go is built. One that can't be run is
// entered all the same, and says why in its games. It fails if there are more than limit.
func (c *Contest) EnterFolder(ctx context.Context, dir string, taken []string, limit int) ([]Entry, []Skip, error) {
	found, passedOver, err := botfolder.Scan(dir, taken, c.workshop.Sandbox == nil)
	if err != nil {
		return nil, nil, err
	} else if len(found) > limit {
		return nil, nil, text.NewPhrase("folder.too_many", "found", len(found), "limit", limit)
	}
	entries, skips := make([]Entry, len(found)), make([]Skip, len(passedOver))
	for i, e := range found {
		entries[i] = c.prepare(ctx, e)
	}
	for i, s := range passedOver {
		skips[i] = Skip{s.File, s.Reason}
	}
	return entries, skips, ctx.Err()
}
