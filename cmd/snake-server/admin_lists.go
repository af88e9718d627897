package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"snake.example/snake/protocol"
	"snake.example/snake/server/admin"
)

// listFormat is the flag of the commands that print a list.
type listFormat struct {
	JSON bool `env:"-" help:"Print a JSON list."`
}

// printList prints items as JSON, or as a table under a header of words.
func printList[T any](format listFormat, items []T, none, header string, row func(T) []string) error {
	switch {
	case format.JSON:
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(items)
	case len(items) == 0:
		return report(nil, "%s", none)
	}
	rows := [][]string{strings.Fields(header)}
	for _, item := range items {
		rows = append(rows, row(item))
	}
	// text/tabwriter counts characters, and a Chinese one takes two columns.
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = protocol.CleanText(cell, len(cell))
			widths[i] = max(widths[i], uniseg.StringWidth(cells[i]))
		}
	}
	var table strings.Builder
	for _, cells := range rows {
		line := ""
		for i, cell := range cells {
			line += cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2)
		}
		table.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	_, err := os.Stdout.WriteString(table.String())
	return err
}

func moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Local().Format("2006-01-02 15:04")
}

func merit(g admin.Game) string {
	if g.Day != "" && g.Millis > 0 {
		return fmt.Sprintf("%.2f s for %s", float64(g.Millis)/1000, g.Day)
	}
	text := strings.TrimSpace(fmt.Sprint(g.Merit, " ", g.Unit))
	if g.Merit == 1 {
		return strings.TrimSuffix(text, "s")
	}
	return text
}

type roomsCommand struct{ listFormat }

func (r *roomsCommand) Run(ctx context.Context, c *commandLine) error {
	return c.administer(ctx, func(host *admin.Admin) error {
		rooms, err := host.Rooms(ctx)
		if err != nil {
			return err
		}
		return printList(r.listFormat, rooms, "There are no rooms.", "ROOM MODE PHASE PEOPLE", func(r admin.Room) []string {
			return []string{r.Name, r.Mode, r.Phase, strings.Join(r.People, ", ")}
		})
	})
}

type playersCommand struct{ listFormat }

func (p *playersCommand) Run(ctx context.Context, c *commandLine) error {
	return c.administer(ctx, func(host *admin.Admin) error {
		players, err := host.Players(ctx)
		if err != nil {
			return err
		}
		return printList(p.listFormat, players, "Nobody has played here.", "ID NAME GAMES LAST NOTES", func(p admin.Player) []string {
			return []string{p.ID, p.Name, strconv.Itoa(p.Games), moment(p.LastPlayed), strings.Join(notesOn(p), ", ")}
		})
	})
}

func notesOn(p admin.Player) (notes []string) {
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	note(p.Guest, "guest")
	note(p.Banned, "banned")
	note(p.Renamed, "renamed")
	note(p.Forgetting, "half forgotten: run forget again")
	note(len(p.Rooms) > 0, "in "+strings.Join(p.Rooms, " and "))
	return notes
}

type scoresCommand struct {
	personArg
	listFormat
}

func (s *scoresCommand) Run(ctx context.Context, c *commandLine) error {
	return s.with(ctx, c, func(host *admin.Admin, p admin.Player) error {
		games, err := host.Scores(ctx, p)
		if err != nil {
			return err
		}
		return printList(s.listFormat, games, "They have no games.", "GAME MODE SPEED SCORE WHEN NOTES", func(g admin.Game) []string {
			note := ""
			if g.Listed {
				note = "on the list"
			} else if !g.Ranked {
				note = "unranked"
			}
			return []string{strconv.FormatInt(g.ID, 10), g.Mode, string(g.Speed), merit(g), moment(g.At), note}
		})
	})
}

type logCommand struct{ listFormat }

func (l *logCommand) Run(ctx context.Context, c *commandLine) error {
	return c.administer(ctx, func(host *admin.Admin) error {
		actions, err := host.Log(ctx)
		if err != nil {
			return err
		}
		return printList(l.listFormat, actions, "Nothing has been done.", "WHEN ACTION ID DETAIL", func(a admin.Action) []string {
			if a.ID == "" && a.Detail == "" && a.Action != "compact" {
				a.Detail = "(forgotten)"
			}
			return []string{moment(a.At), a.Action, a.ID, a.Detail}
		})
	})
}
