// Package scores fetches a whole list of scores, page by page, and writes it as
// a table, JSON or CSV.
package scores

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/course"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

const (
	pageSize = 500
	// maxPages ends a list that a server would never end. It allows 5 million rows.
	maxPages = 10_000
	// A server lets one address ask only so often; a long list waits for its turn.
	busyPause = 500 * time.Millisecond
	busyTries = 20
)

// A Query chooses scores. The zero Query is all of the player's own games.
type Query struct {
	// Best asks for each person's best ranked score instead.
	Best  bool
	Mode  string
	Speed protocol.Speed
	// Limit, unless 0, bounds the rows; with Best, those of each mode.
	Limit int
}

// A List holds either a player's games, newest first, or each mode's best
// scores, whose Number is their rank.
type List struct {
	best bool
	rows []protocol.Game
	// course names the mode whose runs are told by their time.
	course string
}

// Fetch returns the whole list or none of it.
func Fetch(ctx context.Context, server client.Server, query Query) (List, error) {
	info, err := server.Info(ctx)
	if err != nil {
		return List{}, err
	}
	modes, err := query.modes(info)
	if err != nil {
		return List{}, err
	}
	list := List{best: query.Best, course: course.Mode(info).Name}
	if !query.Best {
		list.rows, err = query.history(ctx, server)
		return list, err
	}
	for _, mode := range modes {
		rows, err := query.ranking(ctx, server, mode)
		if err != nil {
			return List{}, err
		}
		if mode == list.course {
			sharePlaces(rows)
		}
		list.rows = append(list.rows, rows...)
	}
	return list, nil
}

func (q Query) modes(info protocol.Info) (names []string, err error) {
	for _, mode := range slices.Concat(info.Modes, info.Unlisted) {
		// A mode that is named is asked for all the same, so that the server says why it has no such list.
		if q.Mode != "" || q.Speed != protocol.Rising || mode.Goals.Rising != (protocol.Goal{}) {
			names = append(names, mode.Name)
		}
	}
	switch {
	case q.Mode == "":
		return names, nil
	case !slices.Contains(names, q.Mode):
		return nil, text.NewPhrase("scores.no_such_mode", "mode", strconv.Quote(q.Mode), "known", strings.Join(names, ", "))
	}
	return []string{q.Mode}, nil
}

func (q Query) history(ctx context.Context, server client.Server) ([]protocol.Game, error) {
	return q.collect(ctx, func(page client.Page) ([]protocol.Game, string, error) {
		history, err := server.History(ctx, page)
		return slices.DeleteFunc(history.Games, func(game protocol.Game) bool {
			return q.Mode != "" && game.Mode != q.Mode || q.Speed != "" && game.Speed != q.Speed
		}), history.Next, err
	})
}

func (q Query) ranking(ctx context.Context, server client.Server, mode string) ([]protocol.Game, error) {
	rank := 0
	return q.collect(ctx, func(page client.Page) (rows []protocol.Game, next string, err error) {
		list, err := server.Scores(ctx, mode, q.Speed, page)
		for _, s := range list.Scores {
			rank++
			rows = append(rows, protocol.Game{
				Number: rank, Name: s.Name, Score: s.Score, Mode: s.Mode, Speed: s.Speed, At: s.At, Merit: s.Score, Unit: s.Unit, Millis: s.Millis,
			})
		}
		return rows, list.Next, err
	})
}

// sharePlaces gives equal times one place, as a day's table does.
func sharePlaces(runs []protocol.Game) {
	for i := 1; i < len(runs); i++ {
		if runs[i].Millis == runs[i-1].Millis {
			runs[i].Number = runs[i-1].Number
		}
	}
}

func (q Query) collect(ctx context.Context, fetch func(client.Page) (rows []protocol.Game, next string, err error)) ([]protocol.Game, error) {
	var all []protocol.Game
	page := client.Page{Limit: pageSize}
	for range maxPages {
		rows, next, err := fetch(page)
		for try := 1; try < busyTries && busy(err) && ctx.Err() == nil; try++ {
			time.Sleep(busyPause)
			rows, next, err = fetch(page)
		}
		all = append(all, rows...)
		switch {
		case err != nil:
			return nil, err
		case q.Limit > 0 && len(all) >= q.Limit:
			return all[:q.Limit], nil
		case next == "":
			return all, nil
		}
		page.After = next
	}
	return nil, text.NewPhrase("scores.too_many_pages", "pages", maxPages)
}

func busy(err error) bool {
	refusal, ok := errors.AsType[*protocol.Error](err)
	return ok && refusal.Code == protocol.CodeTooManyRequests
}
