package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
	"snake.example/snake/server/admin"
)

type adminCommand struct {
	Rooms       roomsCommand       `cmd:"" help:"List every room, the private ones too."`
	Close       closeCommand       `cmd:"" help:"Close a room, and tell its members why."`
	Players     playersCommand     `cmd:"" help:"List everyone, with their ids."`
	Rename      renameCommand      `cmd:"" help:"Give someone a name everywhere, and keep it on them."`
	UnlockName  unlockNameCommand  `cmd:"" help:"Let someone who was renamed choose their name again."`
	Ban         banCommand         `cmd:"" help:"Keep someone out, and off the lists."`
	Unban       unbanCommand       `cmd:"" help:"Let someone back in."`
	Scores      scoresCommand      `cmd:"" help:"List someone's games, with their numbers."`
	RemoveScore removeScoreCommand `cmd:"" help:"Delete one game."`
	Export      exportCommand      `cmd:"" help:"Print all that is stored about someone, as JSON."`
	Forget      forgetCommand      `cmd:"" help:"Delete all that is stored about someone."`
	Log         logCommand         `cmd:"" help:"List what these commands have done."`
	Compact     compactCommand     `cmd:"" help:"Write the SQLite file anew, without what was deleted. The server's writes wait meanwhile."`
	Words       wordsCommand       `cmd:"" help:"List the --blocked-words as they are understood, or try a text against them. A server reads the file only as it starts."`
}

func (c *commandLine) administer(ctx context.Context, act func(*admin.Admin) error) error {
	host, err := admin.Open(ctx, c.Data, c.Database)
	if err != nil {
		return fmt.Errorf("%w; give the server's own --data, --database or --config, as a user who may write there (the packaged service has --config /etc/snake/server.toml)", err)
	}
	return errors.Join(act(host), host.Close())
}

// personArg is the argument of a command about one person.
type personArg struct {
	ID string `arg:"" help:"The id from players, or its first 4 characters or more."`
}

func (p *personArg) with(ctx context.Context, c *commandLine, act func(*admin.Admin, admin.Player) error) error {
	return c.administer(ctx, func(host *admin.Admin) error {
		player, err := host.Find(ctx, p.ID)
		if err != nil {
			return err
		}
		return act(host, player)
	})
}

// report prints a sentence unless err says that it is not true.
func report(err error, format string, args ...any) error {
	if err == nil {
		fmt.Printf(format+"\n", args...)
	}
	return err
}

type closeCommand struct {
	Room string `arg:"" help:"The room's name. A private one's ending may be left out."`
}

func (r *closeCommand) Run(ctx context.Context, c *commandLine) error {
	return c.administer(ctx, func(host *admin.Admin) error {
		name, err := host.CloseRoom(ctx, r.Room)
		return report(err, "Closed room %s.", protocol.CleanRoom(name))
	})
}

type renameCommand struct {
	personArg
	Name string `arg:"" help:"The new name, in quotes if it has a space."`
}

func (r *renameCommand) Run(ctx context.Context, c *commandLine) error {
	return r.with(ctx, c, func(host *admin.Admin, p admin.Player) error {
		renamed, err := host.Rename(ctx, p, r.Name)
		return report(err, "%s is now %s, until unlock-name lets them choose again.", p, renamed)
	})
}

type unlockNameCommand struct{ personArg }

func (u *unlockNameCommand) Run(ctx context.Context, c *commandLine) error {
	return u.with(ctx, c, func(host *admin.Admin, p admin.Player) error {
		return report(host.UnlockName(ctx, p), "%s may choose their name again.", p)
	})
}

type banCommand struct{ personArg }

func (b *banCommand) Run(ctx context.Context, c *commandLine) error {
	return b.with(ctx, c, func(host *admin.Admin, p admin.Player) error {
		if p.Guest {
			return report(host.Ban(ctx, p), "Banned %s. A guest is only a name, so they can come back under another.", p)
		}
		return report(host.Ban(ctx, p), "Banned %s, on all their linked devices.", p)
	})
}

type unbanCommand struct{ personArg }

func (u *unbanCommand) Run(ctx context.Context, c *commandLine) error {
	return u.with(ctx, c, func(host *admin.Admin, p admin.Player) error {
		return report(host.Unban(ctx, p), "%s may play again, and is back on the lists.", p)
	})
}

type removeScoreCommand struct {
	Game string `arg:"" help:"The game's number from scores."`
	confirmation
}

func (r *removeScoreCommand) Run(ctx context.Context, c *commandLine) error {
	id, err := strconv.ParseInt(strings.TrimSpace(r.Game), 10, 64)
	if err != nil {
		return cli.Usagef("%q is not a game's number; admin scores ID lists them", r.Game)
	}
	return c.administer(ctx, func(host *admin.Admin) error {
		g, err := host.Score(ctx, id)
		if err == nil {
			err = r.confirm(ctx, fmt.Sprintf("This deletes %s's score of %s in %s, from %s.", g.Name, merit(g), g.Mode, moment(g.At)))
		}
		if err != nil {
			return err
		}
		return report(host.RemoveScore(ctx, id), "Removed game %d.", id)
	})
}

type exportCommand struct{ personArg }

func (e *exportCommand) Run(ctx context.Context, c *commandLine) error {
	return e.with(ctx, c, func(host *admin.Admin, p admin.Player) error { return host.Export(ctx, p, os.Stdout) })
}

type forgetCommand struct {
	personArg
	confirmation
}

func (f *forgetCommand) Run(ctx context.Context, c *commandLine) error {
	return f.with(ctx, c, func(host *admin.Admin, p admin.Player) error {
		what := fmt.Sprintf("This deletes all that is stored about %s, whose games number %d, and takes their name out of other people's replays.", p, p.Games)
		if p.Banned {
			what += " It also lifts their ban."
		}
		if err := f.confirm(ctx, what); err != nil {
			return err
		}
		done, err := host.Forget(ctx, p)
		for _, room := range done.Closed {
			fmt.Printf("Closed room %s, which bore their name.\n", protocol.CleanRoom(room))
		}
		if err == nil && !done.Compacted {
			fmt.Println("If an earlier release has used this file, its free space may hold old copies. Run admin compact once, at a quiet time.")
		}
		return report(err, "Forgot %s. Backups still hold what they held.", p.ID)
	})
}

type compactCommand struct{}

func (compactCommand) Run(ctx context.Context, c *commandLine) error {
	if c.Database != "" {
		return cli.Usagef("compact is for SQLite; in PostgreSQL, VACUUM FULL does the same")
	}
	return c.administer(ctx, func(host *admin.Admin) error { return report(host.Compact(ctx), "Compacted the database.") })
}

type wordsCommand struct {
	Text []string `arg:"" optional:"" help:"A name or a line of chat."`
}

func (w *wordsCommand) Run(c *commandLine) error {
	if c.BlockedWords == "" {
		return cli.Usagef("words needs --blocked-words FILE, or a --config that sets it")
	}
	entries, blocked, err := admin.Words(c.BlockedWords, strings.Join(w.Text, " "))
	switch {
	case len(w.Text) == 0:
		for _, entry := range entries {
			fmt.Println(protocol.CleanText(entry, protocol.MaxChatRunes))
		}
		return err
	case blocked:
		return report(err, "blocked")
	}
	return report(err, "allowed")
}
