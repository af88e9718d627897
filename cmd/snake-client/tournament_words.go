package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/console"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
	"snake.example/snake/server/tournament"
)

// tournamentWords says what a tournament has to say, in the user's language.
type tournamentWords struct{ console.Console }

func (w tournamentWords) note(line string) { fmt.Fprintln(w.Notes, line) }

func (w tournamentWords) Progress(done, total int, left time.Duration) string {
	if left == 0 {
		return w.Say("tournament.progress", "done", done, "total", total)
	}
	return w.Say("tournament.progress_left", "done", done, "total", total, "left", left)
}

func (w tournamentWords) Fault(game, tick int, name, fault string) string {
	return w.Say("tournament.fault", "game", game, "tick", tick, "name", name, "reason", fault)
}

func (w tournamentWords) Headings() (headings []string) {
	for _, id := range []string{
		"ladder.bot", "ladder.games", "ladder.wins", "ladder.draws", "ladder.win_rate", "ladder.interval", "ladder.score",
		"ladder.timeouts", "ladder.crashes", "ladder.bad", "ladder.rating", "ladder.margin", "ladder.place", "ladder.survival",
	} {
		headings = append(headings, w.Say(id))
	}
	return headings
}

// notesOf returns a function that logs a bot's notes under its name. A bot that is
// one of a class gets only a few lines.
func (w tournamentWords) notesOf(name string, oneOfMany bool) func(tournament.Seat, bots.Move) {
	const maxLines = 10
	var lines atomic.Int64
	return func(seat tournament.Seat, move bots.Move) {
		for line := range strings.Lines(move.Notes) {
			if count := lines.Add(1); !oneOfMany || count <= maxLines {
				seat.Log(w.Say("tournament.note", "game", seat.Number, "tick", move.Tick, "name", name, "line", strings.TrimSuffix(line, "\n")))
			} else if count == maxLines+1 {
				seat.Log(w.Say("tournament.more_notes", "name", name))
			}
		}
	}
}

func (w tournamentWords) listFolder(entries []bots.Entry, skips []bots.Skip) {
	var reasons []string
	files := map[string][]string{}
	for _, skip := range skips {
		reason := skip.Reason(string(w.Language))
		if files[reason] == nil {
			reasons = append(reasons, reason)
		}
		files[reason] = append(files[reason], strconv.Quote(skip.File))
	}
	for _, reason := range reasons {
		w.note(w.Say("tournament.passed_over", "reason", reason, "files", strings.Join(files[reason], w.Say("common.list_separator"))))
	}
	for _, e := range entries {
		if e.Name != filepath.Dir(e.File) && e.Name != strings.TrimSuffix(e.File, filepath.Ext(e.File)) && e.Name != e.File {
			w.note(w.Say("tournament.renamed", "file", strconv.Quote(e.File), "name", e.Name))
		}
	}
	w.note(w.Say("tournament.entered", "count", len(entries)))
}

func (w tournamentWords) cannotWrite(flag string, err error) error {
	return errors.New(w.Say("tournament.cannot_write", "flag", flag, "detail", w.Language.Explain(err)))
}

// refusal explains why no game could begin.
func (w tournamentWords) refusal(err error, journal string) error {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.CodeBadOption {
		return cli.Usagef("%w", explained(w.Language, err))
	}
	switch mismatch, differs := errors.AsType[*tournament.Mismatch](err); {
	case differs:
		return errors.New(w.mismatch(mismatch, false))
	case errors.Is(err, tournament.ErrJournalInUse):
		return errors.New(w.Say("tournament.journal_in_use", "path", journal))
	case errors.Is(err, tournament.ErrForeignJournal) && exists(journal):
		return errors.New(w.Say("tournament.foreign_journal", "path", journal))
	}
	return explained(w.Language, err)
}

func (w tournamentWords) mismatch(m *tournament.Mismatch, complete bool) string {
	var cause string
	switch {
	case m.Setting == "rules":
		cause = w.Say("tournament.other_rules")
	case m.Setting != "":
		cause = w.Say("tournament.other_setting", "flag", m.Setting, "was", strconv.Quote(m.Was), "is", strconv.Quote(m.Is))
	case m.Was == "":
		cause = w.Say("tournament.bot_added", "name", m.Bot)
	case m.Is == "":
		cause = w.Say("tournament.bot_missing", "name", m.Bot)
	default:
		cause = w.Say("tournament.bot_changed", "name", m.Bot)
	}
	if complete {
		return w.Say("final.other_ladder", "cause", cause)
	}
	return w.Say("tournament.cannot_go_on", "cause", cause)
}

// stopped is nil if the stop came after the last game.
func (w tournamentWords) stopped(played int, config *tournament.Config) error {
	switch {
	case played == config.Games:
		return nil
	case config.Journal == "":
		return errors.New(w.Say("tournament.stopped", "done", played, "total", config.Games))
	}
	return errors.New(w.Say("tournament.stopped_for_now", "done", played, "total", config.Games))
}

func (w tournamentWords) finalStopped(ladderKept bool) error {
	if ladderKept {
		return errors.New(w.Say("final.stopped_for_now"))
	}
	return errors.New(w.Say("final.stopped"))
}

// printTable keeps all but the table off standard output, which scripts read.
func (w tournamentWords) printTable(table *tournament.Table, config *tournament.Config) error {
	title := w.Say("tournament.title", "mode", config.Mode, "seed", config.Seed, "games", table.Games)
	_, err := fmt.Fprintf(w.Out, "%s\n\n%s", title, table.In(w))
	gap := "\n"
	for _, s := range table.Standings {
		if s.Failure != "" {
			w.note(gap + w.Say("tournament.never_moved", "name", s.Name, "reason", s.Failure))
			gap = ""
		}
	}
	return err
}
