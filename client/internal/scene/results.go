package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// drawResults gives the table the rows that it needs, then the viewer's own
// figures, and the chat and the invitation what is left.
func (g *Gathering) drawResults(c *ui.Canvas) {
	const tableFrame, leastChat, mostColumns = 3, 3, 116
	stage := c.Stage()
	stage = stage.Center(mostColumns, stage.H)
	g.frame(c, stage)
	r, gap := stage.Inset(1, 1), 0
	if c.Roomy() {
		r, gap = r.Inset(0, c.Scale()/2).Below(1), 1
	}
	headline, invitation := g.headline(c, r.W), Invitation(c, g.Invitation, g.Hidden, r.W-4)
	listed, _ := g.listed()
	table, chat := len(listed)+tableFrame, 0
	if c.Scale() > 1 && 5*len(listed) < r.H {
		table += len(listed) + 1
	}
	if g.Typing != nil || len(g.Chat) > 0 {
		chat = leastChat
	}
	figures := g.ownResult(c, r.W, r.H-len(headline)-table-chat-2*gap-1)
	above := slices.Concat(headline, make([]ui.Line, min(len(figures), gap)), figures, make([]ui.Line, gap))
	if len(invitation)+chat == 0 { // with nobody to talk to, a winner gets the room
		trophy := append(c.Enlarged(ui.Trophy, max(c.Scale()-1, 1), ui.AllIn(c.Gold())), nil)
		if slices.Contains(g.Frame.Winners, g.You) && len(trophy)+len(above)+table+2 <= r.H {
			above = append(trophy, above...)
		}
		r = r.Center(r.W, len(above)+table+2)
	}
	c.WriteMiddle(r, r.H-1, g.prompt(c))
	r.H--
	r = c.Stack(r, above...)
	table = min(table, r.H-chat)
	g.players(c, grid.Rect{X: r.X, Y: r.Y, W: r.W, H: table})
	r = r.Below(table)
	if rows := len(invitation) + 2; len(invitation) > 0 && rows+chat <= r.H {
		r = g.invite(c, r, rows, invitation)
	}
	if r.H >= leastChat && !g.Frame.NoChat {
		g.chat(c, c.Panel(r, c.Say("chat.title"), c.Faint()))
	}
}

// A count is something that a result says of every snake.
type count struct {
	title  string
	column int
	of     func(protocol.Result) int
}

// counts leaves out what can't happen in this round, and all on a server too old to count.
func counts(c *ui.Canvas, f *protocol.Frame) (all []count) {
	if len(f.Results) == 0 {
		return nil
	}
	if !f.Goal.Trails {
		all = append(all, count{c.Say("result.food"), foodColumn, func(r protocol.Result) int { return r.Food }})
	}
	if f.Goal.Returns {
		all = append(all, count{c.Say("result.crashes"), crashesColumn, func(r protocol.Result) int { return r.Crashes }})
	}
	if !f.Goal.Harmless {
		all = append(all, count{c.Say("result.knock_outs"), knockOutsColumn, func(r protocol.Result) int { return r.KnockOuts }})
	}
	return all
}

func ratingChange(c *ui.Canvas, r protocol.Result) (string, grid.Style) {
	style := c.Accent()
	if r.RatingChange < 0 {
		style = c.Danger()
	}
	return fmt.Sprintf("%+d", r.RatingChange), style.Bolder()
}

// A figure is a number of the viewer's own: a value, or large digits with a detail below them.
type figure struct {
	title, digits string
	value, detail ui.Line
	style         grid.Style
}

func (g *Gathering) figures(c *ui.Canvas, own protocol.Result) []figure {
	placeStyle, total := c.Strong(), len(g.Frame.Results)
	if slices.Contains(g.Frame.Winners, own.ID) {
		placeStyle = c.Gold()
	}
	place := ui.Styled(c.Say("result.place_of", "place", own.Place, "total", total), placeStyle)
	all := []figure{{c.Say("scores.place"), strconv.Itoa(own.Place), place, place, placeStyle}}
	if own.Rating > 0 {
		points, style := ratingChange(c, own)
		rating, change := strconv.Itoa(own.Rating), ui.Styled(points, style)
		all = append(all, figure{c.Say("result.rating"), rating, slices.Concat(ui.Styled(rating+" ", c.Strong()), change), change, grid.Style{FG: style.FG}})
	}
	if own.Millis > 0 {
		took := ui.Styled(c.RaceTime(own.Millis), c.Strong())
		all = append(all, figure{c.Say("game.time"), strconv.Itoa(own.Millis / 1000), took, took, grid.Style{}})
	}
	for _, count := range counts(c, g.Frame) {
		n := strconv.Itoa(count.of(own))
		all = append(all, figure{title: count.title, digits: n, value: ui.Styled(n, c.Strong())})
	}
	return all
}

// ownResult is the viewer's figures side by side, as large as fit in w by h.
func (g *Gathering) ownResult(c *ui.Canvas, w, h int) []ui.Line {
	const leastGap = 2
	own := slices.IndexFunc(g.Frame.Results, func(row protocol.Result) bool { return row.ID == g.You })
	if own < 0 {
		return nil
	}
	figures := g.figures(c, g.Frame.Results[own])
	for scale := c.Scale() - 1; scale >= 0; {
		var blocks [][]ui.Line
		spare := w
		for _, f := range figures {
			blocks = append(blocks, f.lines(c, scale))
			spare -= ui.Widest(blocks[len(blocks)-1])
		}
		switch gap := min(spare/len(blocks), 4+3*c.Scale()); {
		case gap >= leastGap && len(blocks[0]) <= h:
			return sideBySide(blocks, gap)
		case scale == 0 && len(figures) > 1:
			figures = figures[:len(figures)-1]
		default:
			scale--
		}
	}
	return nil
}

// sideBySide joins blocks of one height, and centres each one's lines.
func sideBySide(blocks [][]ui.Line, gap int) []ui.Line {
	blank := func(columns int) ui.Line { return ui.Plain(strings.Repeat(" ", columns)) }
	lines := make([]ui.Line, len(blocks[0]))
	for _, block := range blocks {
		width := ui.Widest(block) + gap
		for row, line := range block {
			spare := width - line.Width()
			lines[row] = slices.Concat(lines[row], blank(spare/2), line, blank(spare-spare/2))
		}
	}
	return lines
}

func (f figure) lines(c *ui.Canvas, scale int) []ui.Line {
	lines := []ui.Line{ui.Styled(f.title, c.Quiet())}
	if scale == 0 || c.ASCII {
		return append(lines, f.value)
	}
	spacing := make([]ui.Line, scale-1)
	return slices.Concat(lines, spacing, c.Enlarged(ui.Number(f.digits), scale, ui.AllIn(f.style)), spacing, []ui.Line{f.detail})
}
