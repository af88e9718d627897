package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"snake.example/snake/client/report"
	"snake.example/snake/server/tournament"
)

func (c *tournamentCommand) keepsGames() bool { return c.Report != "" || c.GamesCSV != "" }

// prepareFiles finds out before the games whether their results can be kept.
func (c *contest) prepareFiles(config *tournament.Config, data string) (err error) {
	if c.Replays != "" {
		if err := os.MkdirAll(c.Replays, 0o777); err != nil {
			return c.words.cannotWrite("replays", err)
		}
	}
	if c.Report != "" {
		if c.site, err = report.Open(c.Report); err != nil {
			return c.words.cannotWrite("report", err)
		}
		config.Finished = func(game tournament.Game, replay []byte) error { return c.site.AddGame(game.Number, replay) }
	}
	if err := errors.Join(c.checkWritable("csv", c.CSV), c.checkWritable("games-csv", c.GamesCSV)); err != nil {
		return err
	}
	config.Journal, config.Restart, config.Settings, config.KeepGames = c.journal(data), c.Restart, c.settings(), c.keepsGames()
	if c.shelf = shelf(c.Report); c.Report == "" && config.Journal != "" {
		c.shelf = shelf(config.Journal + ".finished")
	}
	return nil
}

// checkWritable leaves an older file as it is, until there is a new one.
func (c *contest) checkWritable(flag, path string) error {
	if path == "" {
		return nil
	}
	_, absent := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return c.words.cannotWrite(flag, err)
	}
	if err := file.Close(); err != nil || absent == nil {
		return err
	}
	return os.Remove(path)
}

// journal returns where the games are noted, or "" if they aren't.
func (c *contest) journal(data string) string {
	switch {
	case c.Journal != "":
		return c.Journal
	case c.Report != "":
		return filepath.Join(c.Report, unfinishedJournal)
	case c.BotsFrom == "":
		return ""
	}
	dir := filepath.Join(data, "tournaments")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		c.words.note(c.words.Say("tournament.no_journal", "detail", err))
		return ""
	}
	return filepath.Join(dir, fmt.Sprintf("%.8x.journal", sha256.Sum256([]byte(c.BotsFrom))))
}

// settings are the flags that the games or their files depend on, and that
// package tournament doesn't see.
func (c *tournamentCommand) settings() map[string]string {
	settings := map[string]string{
		"timeout": c.Timeout.String(), "startup": c.Startup.String(), "sandbox": strconv.FormatBool(c.Sandbox), "replays": c.Replays,
	}
	if c.Sandbox {
		settings["memory"] = strconv.Itoa(c.Memory)
	}
	if c.Journal != "" { // otherwise it lies in the report, and moves with it
		settings["report"] = c.Report
	}
	return settings
}

func (c *contest) writeFiles(table *tournament.Table, config *tournament.Config) error {
	err := errors.Join(writeFile(c.CSV, table.WriteCSV), writeFile(c.GamesCSV, table.WriteGamesCSV))
	if c.site == nil {
		return err
	}
	reportErr := errors.Join(
		writeFile(filepath.Join(c.Report, report.StandingsFile), table.WriteCSV),
		writeFile(filepath.Join(c.Report, report.GamesFile), table.WriteGamesCSV),
		c.site.Finish(c.results(table, config)),
	)
	if reportErr == nil {
		c.words.note(c.words.Say("tournament.report_at", "path", filepath.Join(c.Report, "index.html")))
	}
	return errors.Join(err, reportErr)
}

func writeFile(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var content bytes.Buffer
	return errors.Join(write(&content), os.WriteFile(path, content.Bytes(), 0o666))
}

func (c *tournamentCommand) results(table *tournament.Table, config *tournament.Config) report.Results {
	results := report.Results{Mode: config.Mode, Map: c.Map, Seed: c.Seed, Planned: config.Games, TimeoutMS: int(c.Timeout.Milliseconds())}
	for _, s := range table.Standings {
		results.Ladder = append(results.Ladder, report.Standing{
			Entrant: s.Entrant, Name: s.Name, Rating: s.Rating, Margin: s.Margin, Games: s.Games, Wins: s.Wins, MeanPlace: s.MeanPlace,
			MeanSurvival: s.MeanSurvival, Timeouts: s.Timeouts, Crashes: s.Crashes, BadAnswers: s.BadAnswers, Failure: s.Failure,
		})
	}
	for _, game := range table.Played {
		listed := report.Game{Number: game.Number, Ticks: game.Ticks}
		for _, r := range game.Results {
			listed.Results = append(listed.Results, report.Result(r))
		}
		results.Games = append(results.Games, listed)
	}
	return results
}
