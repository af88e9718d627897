// Package console is the client without a screen: it lists scores, converts
// saves and replays, and keeps the player's tokens. It speaks the same languages
// as package tui.
package console

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/scores"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/tokens"
	"snake.example/snake/client/tui"
	"snake.example/snake/protocol"
)

// A Console is where a command's words go. The errors of its methods read in
// English, and Language.Explain translates them.
type Console struct {
	Language tui.Language
	// Out gets what was asked for, and Notes, unless it is nil, remarks on it.
	Out, Notes io.Writer
	// Doorkeeper, unless it is nil, helps with a link to a server for members.
	Doorkeeper Doorkeeper
}

func (c Console) language() text.Language { return text.Language(c.Language) }

func (c Console) print(words text.Phrase) error {
	_, err := fmt.Fprintln(c.Out, words.In(c.language()))
	return err
}

func (c Console) note(words text.Phrase) {
	if c.Notes != nil {
		fmt.Fprintln(c.Notes, words.In(c.language()))
	}
}

// A ScoreQuery chooses scores. The zero one is a table of all the player's own games.
type ScoreQuery struct {
	// Best asks for each person's best ranked score instead.
	Best  bool
	Mode  string
	Speed protocol.Speed
	// Limit, unless 0, bounds the rows; with Best, those of each mode.
	Limit  int
	Format Format
}

// A Format is how a list is written.
type Format int

// Only a Table is translated.
const (
	Table Format = iota
	JSON
	CSV
)

// Scores prints the whole list, however many pages it has, or none of it.
func (c Console) Scores(ctx context.Context, keeper client.Server, query ScoreQuery) error {
	list, err := scores.Fetch(ctx, keeper, scores.Query{Best: query.Best, Mode: query.Mode, Speed: query.Speed, Limit: query.Limit})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.Out) // it keeps its first error for Flush
	switch query.Format {
	case JSON:
		list.WriteJSON(out)
	case CSV:
		list.WriteCSV(out)
	default:
		list.WriteTable(out, c.language())
	}
	return out.Flush()
}

// Token returns the player's token for a server, which is kept in the folder dir
// and made if there is none. Each server has its own, so that none can pose as
// the player on another. Any number of processes may call it at once.
func Token(dir, server string) (string, error) { return tokens.For(dir, server) }
