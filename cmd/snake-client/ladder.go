package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"snake.example/snake/client/report"
	"snake.example/snake/server/tournament"
)

// ladder plays the games, unless it is for a final and they have all been played.
func (c *contest) ladder(ctx context.Context, config tournament.Config) (*tournament.Table, error) {
	if c.Final && !c.Restart {
		table, err := c.finishedLadder(ctx, config)
		mismatch, differs := errors.AsType[*tournament.Mismatch](err)
		switch {
		case differs && !exists(config.Journal):
			return nil, errors.New(c.words.mismatch(mismatch, true))
		case !differs && (table != nil || err != nil):
			return table, err
		}
	}
	config.Began = func(played int) error {
		if played == 0 {
			return c.makeRoom()
		}
		c.words.note(c.words.Say("tournament.going_on", "done", played, "total", config.Games))
		return nil
	}
	return tournament.Run(ctx, config)
}

// finishedLadder looks on the shelf for this very tournament. If there are only
// others, the error is the latest one's Mismatch.
func (c *contest) finishedLadder(ctx context.Context, config tournament.Config) (_ *tournament.Table, mismatch error) {
	for _, dir := range c.shelf.all() {
		config.Journal = filepath.Join(dir, finishedJournal)
		config.Began = func(played int) (err error) {
			if c.reusesLadder = true; played == config.Games {
				c.words.note(c.words.Say("final.ladder_kept"))
			}
			if c.site != nil {
				c.Report = dir
				c.site, err = report.Open(dir)
			}
			return err
		}
		table, err := tournament.Run(ctx, config)
		if _, differs := errors.AsType[*tournament.Mismatch](err); !differs {
			return table, err
		}
		mismatch = cmp.Or(mismatch, err)
	}
	return nil, mismatch
}

// makeRoom sets a finished tournament aside, and clears away a stopped one.
func (c *contest) makeRoom() error {
	if c.site == nil {
		_, err := c.shelf.makeRoom(func(string) error { return nil })
		return err
	}
	dir, err := c.shelf.makeRoom(c.site.MoveTo)
	if err != nil {
		return c.words.cannotWrite("report", err)
	} else if dir != "" {
		c.words.note(c.words.Say("tournament.set_aside", "path", filepath.Join(dir, "index.html")))
	}
	return c.site.Clear()
}
