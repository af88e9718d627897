package scene

import (
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// The columns of the table of players.
const (
	placeColumn = iota
	nameColumn
	rolesColumn
	meritColumn
	winsColumn
	stateColumn
	playerColumns
)

// players lists the last round's results as they were announced, and then
// whoever has a seat and is not in them.
func (g *Gathering) players(c *ui.Canvas, r grid.Rect) {
	table := ui.Table{Columns: []ui.Column{{Number: true}, {}, {Spare: true}, {Number: true}, {Number: true}, {Number: true}}}
	title, fit := c.Say("rooms.players"), r.H-2
	if g.Frame.Phase == protocol.PhaseOver {
		title, fit = c.Say("result.round", "round", g.Frame.Round), fit-1
		table.Columns[meritColumn].Title, table.Columns[winsColumn].Title = MeritTitle(c, g.Frame.Goal.Unit), c.Say("result.wins")
	}
	listed, placed := g.listed()
	for i, player := range listed {
		table.Rows = append(table.Rows, g.playerRow(c, player, i < placed))
	}
	// In a list too long to show, one's own row takes the last place.
	if own := slices.IndexFunc(listed, func(row protocol.Result) bool { return row.ID == g.You }); fit > 0 && own >= fit {
		table.Rows[fit-1] = table.Rows[own]
	}
	c.Table(c.Panel(r, title, c.Faint()), table, nil)
	if hidden := len(listed) - fit; hidden > 0 {
		c.Right(r.Inset(2, 0), r.H-1, " "+c.Say("lobby.and_more", "count", hidden)+" ", c.Quiet())
	}
}

// listed returns the table's rows, of which the first few are results.
func (g *Gathering) listed() (rows []protocol.Result, results int) {
	if g.Frame.Phase == protocol.PhaseOver {
		rows = slices.Clone(standings.Of(g.Frame))
	}
	results = len(rows)
	for _, s := range g.Frame.Snakes {
		if !slices.ContainsFunc(rows[:results], func(row protocol.Result) bool { return row.ID == s.ID }) {
			rows = append(rows, protocol.Result{ID: s.ID, Name: s.Name, Color: s.Color, Bot: s.Bot, Wins: s.Wins})
		}
	}
	return rows, results
}

func (g *Gathering) playerRow(c *ui.Canvas, player protocol.Result, played bool) []ui.Line {
	f, row := g.Frame, make([]ui.Line, playerColumns)
	snake := f.Snake(player.ID)
	switch {
	case snake == nil:
		snake = &protocol.Snake{Seat: protocol.Seat{ID: player.ID, Color: player.Color, Bot: player.Bot}}
		if !player.Bot {
			row[stateColumn] = ui.Styled(c.Say("badge.left"), c.Quiet())
		}
	case snake.Away:
		row[stateColumn] = ui.Line{g.tag(c, snake)}
	case snake.Ready:
		row[stateColumn] = ui.Styled("✓ "+c.Say("hint.ready"), c.Accent().Bolder())
	}
	row[nameColumn] = g.swatch(c, snake).Add(" "+player.Name, grid.Style{Bold: player.ID == g.You})
	row[rolesColumn] = g.roles(c, snake)
	if played {
		row[meritColumn] = ui.Plain(c.Merit(Merit(f, player), f.Goal.Unit))
	}
	if slices.Contains(f.Winners, player.ID) {
		row[placeColumn] = ui.Styled("★", c.Gold())
	} else if player.Place > 0 {
		row[placeColumn] = ui.Styled(strconv.Itoa(player.Place), c.Quiet())
	}
	if player.Wins > 0 {
		row[winsColumn] = ui.Styled("★"+strconv.Itoa(player.Wins), c.Gold())
	}
	return row
}

func (g *Gathering) roles(c *ui.Canvas, snake *protocol.Snake) ui.Line {
	var roles ui.Line
	if tag := g.tag(c, snake); tag.Text != "" && !snake.Away {
		roles = ui.Line{tag}
	}
	if snake.ID == g.Frame.Host && g.Frame.Phase == protocol.PhaseLobby {
		roles = roles.Add(strings.Repeat(" ", len(roles))+c.Say("badge.host"), c.Quiet())
	}
	return roles
}
