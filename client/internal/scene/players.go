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

// The columns of the table of players. A narrow one loses its figures from the right.
const (
	placeColumn = iota
	nameColumn
	rolesColumn
	meritColumn
	ratingColumn
	foodColumn
	crashesColumn
	knockOutsColumn
	winsColumn
	stateColumn
	playerColumns
)

// players lists the last round's results as they were announced, and then
// whoever has a seat and is not in them.
func (g *Gathering) players(c *ui.Canvas, r grid.Rect) {
	figure, spare := ui.Column{Number: true}, ui.Column{Number: true, Spare: true}
	table := ui.Table{Columns: []ui.Column{figure, {}, {Spare: true}, figure, spare, spare, spare, spare, figure, figure}}
	listed, placed := g.listed()
	for i, player := range listed {
		table.Rows = append(table.Rows, g.playerRow(c, player, i < placed))
	}
	title, fit := c.Say("rooms.players"), r.H-2
	if g.Frame.Phase == protocol.PhaseOver {
		title, fit = c.Say("result.round", "round", g.roundNumber()), fit-1
		for column, title := range map[int]string{
			meritColumn: MeritTitle(c, g.Frame.Goal.Unit), ratingColumn: c.Say("result.rating"), foodColumn: c.Say("result.food"),
			crashesColumn: c.Say("result.crashes"), knockOutsColumn: c.Say("result.knock_outs"), winsColumn: c.Say("result.wins"),
		} {
			if slices.ContainsFunc(table.Rows, func(row []ui.Line) bool { return row[column] != nil }) {
				table.Columns[column].Title = title
			}
		}
	}
	// In a list too long to show, one's own rows take the last places.
	for i, free := len(listed)-1, fit-1; i > free && free >= 0; i-- {
		if g.yours(listed[i].ID) {
			table.Rows[free], free = table.Rows[i], free-1
		}
	}
	inside := c.Panel(r, title, c.Faint())
	if c.Scale() > 1 && 2*len(listed) < fit {
		table.Rows = spacedOut(table.Rows)
	}
	widen(table, inside.W-table.Width())
	c.Table(inside, table, nil)
	if hidden := len(listed) - fit; hidden > 0 {
		c.Right(r.Inset(2, 0), r.H-1, " "+c.Say("lobby.and_more", "count", hidden)+" ", c.Quiet())
	}
}

func spacedOut(rows [][]ui.Line) (spaced [][]ui.Line) {
	for _, row := range rows {
		spaced = append(spaced, make([]ui.Line, playerColumns), row)
	}
	return spaced
}

// widen moves the figures to the right, by padding the widest text before them.
func widen(table ui.Table, by int) {
	for column := rolesColumn; column >= nameColumn && by > 0 && len(table.Rows) > 0; column-- {
		widest := slices.MaxFunc(table.Rows, func(a, b []ui.Line) int { return a[column].Width() - b[column].Width() })
		if widest[column].Width() > 0 {
			widest[column] = widest[column].Add(strings.Repeat(" ", by), grid.Style{})
			return
		}
	}
}

// seatOf finds whoever has made a result, even if they have left and come back since.
func (g *Gathering) seatOf(player protocol.Result) *protocol.Snake {
	if seat := g.Frame.Snake(player.ID); seat != nil {
		return seat
	}
	for i := range g.Frame.Snakes {
		seat := &g.Frame.Snakes[i]
		placed := slices.ContainsFunc(g.Frame.Results, func(row protocol.Result) bool { return row.ID == seat.ID })
		if seat.Name == player.Name && seat.Bot == player.Bot && !placed {
			return seat
		}
	}
	return nil
}

// listed returns the table's rows, of which the first few are results.
func (g *Gathering) listed() (rows []protocol.Result, results int) {
	if g.Frame.Phase == protocol.PhaseOver {
		rows = slices.Clone(standings.Of(g.Frame))
	}
	results = len(rows)
	for i := range g.Frame.Snakes {
		s := &g.Frame.Snakes[i]
		if !slices.ContainsFunc(rows[:results], func(row protocol.Result) bool { return g.seatOf(row) == s }) {
			rows = append(rows, protocol.Result{ID: s.ID, Name: s.Name, Color: s.Color, Bot: s.Bot, Wins: s.Wins})
		}
	}
	return rows, results
}

func (g *Gathering) playerRow(c *ui.Canvas, player protocol.Result, played bool) []ui.Line {
	f, row := g.Frame, make([]ui.Line, playerColumns)
	snake := g.seatOf(player)
	switch {
	case snake == nil:
		snake = &protocol.Snake{Seat: protocol.Seat{ID: player.ID, Color: player.Color, Bot: player.Bot, Level: player.Level}}
		if !player.Bot {
			row[stateColumn] = ui.Styled(c.Say("badge.left"), c.Quiet())
		}
	case snake.Away:
		row[stateColumn] = ui.Line{g.tag(c, snake)}
	case snake.Ready:
		row[stateColumn] = ui.Styled("✓ "+c.Say("hint.ready"), c.Accent().Bolder())
	}
	row[nameColumn] = g.swatch(c, snake).Add(" "+player.Name, grid.Style{Bold: g.yours(snake.ID)})
	row[rolesColumn] = g.roles(c, snake)
	if played {
		if row[meritColumn] = ui.Plain(c.Merit(Merit(f, player), f.Goal.Unit)); f.Goal.Course {
			row[meritColumn] = ui.Plain(c.CourseRun(player.Millis, player.Score))
		}
		g.addFigures(c, row, player)
	} else if snake.Rating > 0 {
		row[ratingColumn] = ui.Styled(c.Say("badge.rating", "rating", snake.Rating), c.Quiet())
		if f.Phase == protocol.PhaseOver {
			row[ratingColumn] = ui.Styled(strconv.Itoa(snake.Rating), c.Quiet())
		}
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

func (g *Gathering) addFigures(c *ui.Canvas, row []ui.Line, player protocol.Result) {
	if player.Rating > 0 {
		row[ratingColumn] = ui.Plain(strconv.Itoa(player.Rating) + " ").Add(ratingChange(c, player))
	}
	for _, count := range counts(c, g.Frame) {
		row[count.column] = ui.Styled(strconv.Itoa(count.of(player)), c.Quiet())
	}
}

func (g *Gathering) roles(c *ui.Canvas, snake *protocol.Snake) ui.Line {
	var roles ui.Line
	otherPerson := func(s protocol.Snake) bool { return g.Frame.Phase == protocol.PhaseLobby || !s.Bot && s.ID != snake.ID }
	if tag := g.tag(c, snake); tag.Text != "" && !snake.Away {
		roles = ui.Line{tag}
	}
	if snake.ID == g.Frame.Host && slices.ContainsFunc(g.Frame.Snakes, otherPerson) {
		roles = roles.Add(strings.Repeat(" ", len(roles))+c.Say("badge.host"), c.Quiet())
	}
	return roles
}
