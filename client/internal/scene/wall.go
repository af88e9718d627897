package scene

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A Wall is a room between rounds as its big screen shows it: to be read across a
// room, with no controls.
type Wall struct {
	Scene
	// Link leads into the room. It is empty if it is to be hidden, or there is none.
	Link string
}

// Address is a link as it is shortest to type.
func Address(link string) string {
	link = strings.TrimPrefix(strings.TrimPrefix(link, "http://"), "https://")
	if readable, err := url.PathUnescape(link); err == nil {
		return protocol.CleanText(readable, len(readable))
	}
	return link
}

// Draw fills the window.
func (w *Wall) Draw(c *ui.Canvas) {
	c.Header(c.Bounds(), w.Title, ui.Styled(ui.Dotted(w.Marks...), c.Quiet()))
	c.Foot(c.Bounds(), nil)
	r := c.Bounds().Inset(2, 1).Below(1)
	switch {
	case w.decided():
		w.drawChampion(c, r)
	case w.Frame.Phase == protocol.PhaseOver || w.inSeries():
		w.drawStandings(c, r)
	default:
		w.drawLobby(c, r)
	}
}

// above centres lines at the top of r, and below at its bottom. Each returns what is left.
func above(c *ui.Canvas, r grid.Rect, lines ...ui.Line) grid.Rect {
	return c.Stack(r, lines...).Below(1)
}

func below(c *ui.Canvas, r grid.Rect, lines ...ui.Line) grid.Rect {
	c.Stack(r.Below(r.H-len(lines)), lines...)
	r.H = max(r.H-len(lines)-1, 0)
	return r
}

// code puts the QR code in the first columns of r, and returns what is left beside it.
func (w *Wall) code(c *ui.Canvas, r grid.Rect, columns int) grid.Rect {
	if w.Link == "" {
		return r
	}
	// A phone that has scanned it is a controller, since the board is on the wall.
	lines := c.QR(w.Link+"?pad", columns, r.H-1)
	if lines == nil {
		return r
	}
	lines = append(lines, ui.Styled(c.Say("wall.scan"), c.Strong()))
	side := grid.Rect{X: r.X, Y: r.Y, W: ui.Widest(lines), H: r.H}
	c.Stack(side.Center(side.W, len(lines)), lines...)
	return r.After(side.W + 4)
}

func (w *Wall) drawLobby(c *ui.Canvas, r grid.Rect) {
	f := w.Frame
	if address := Address(w.Link); address != "" {
		lines := c.Big(address, c.Scale()-1, r.W, c.Accent())
		if len(lines) > 1 && c.Scale() > 2 {
			lines = append(lines, ui.Styled(address, c.Quiet()))
		}
		r = above(c, r, lines...)
	}
	r = w.code(c, r, r.W*2/5)
	if f.Pending {
		lines := append(c.Big(c.Say("lobby.pending"), 1, r.W, grid.Style{}), nil, ui.Styled(c.Say("lobby.pending_note"), c.Quiet()))
		c.Stack(r.Center(r.W, len(lines)), lines...)
		return
	}
	facts := ui.Dotted(c.Say("rooms.players")+" "+strconv.Itoa(len(f.Snakes)), w.facts(c))
	r = above(c, r.Below(1), append(ui.Wrapped(c.Sentences(c.Rules(f.Mode), c.RoomRules(f.Status)), r.W, c.Strong()), ui.Styled(facts, c.Quiet()))...)
	if legend := w.legend(c, r.W); legend != nil {
		r = above(c, r, legend...)
	}
	w.drawPeople(c, w.drawNext(c, r), w.seats())
}

// drawNext says at the bottom of r what is awaited, and returns what is left.
func (w *Wall) drawNext(c *ui.Canvas, r grid.Rect) grid.Rect {
	next := w.whatNext(c)
	switch {
	case w.Frame.TooFew:
		return below(c, r, ui.Wrapped(c.Say("error.too_few_players"), r.W, c.Danger().Bolder())...)
	case next == "":
		return r
	}
	lines := c.Big(next, 1, r.W, c.Gold())
	if len(lines) == 1 && w.Frame.Countdown > 0 {
		lines = append(c.Big(strconv.Itoa(w.Frame.Countdown), 1, r.W, c.Gold()), lines...)
	}
	return below(c, r, lines...)
}

func (w *Wall) drawStandings(c *ui.Canvas, r grid.Rect) {
	w.WriteAddress(c)
	r = above(c, w.drawNext(c, r), w.bigVerdict(c, r.W)...)
	groups, title := w.roster(c, false)
	if c.Scale() > 2 {
		r = w.code(c, r, r.W/5)
	}
	w.drawPeople(c, above(c, r, ui.Styled(title, c.Strong())), groups)
}

// WriteAddress keeps the way in on the bottom row, for late-comers.
func (w *Wall) WriteAddress(c *ui.Canvas) {
	c.WriteMiddle(c.Footer, 0, ui.Styled(Address(w.Link), c.Accent().Bolder()))
}

// bigVerdict has at least the winner's name in large letters, in a language whose own are not in the font.
func (w *Wall) bigVerdict(c *ui.Canvas, width int) []ui.Line {
	names, scale := standings.Winners(w.Frame, c.Team), c.Scale()
	if len(names) != 1 {
		return []ui.Line{w.Verdict(c)}
	}
	if lines := c.Big(c.Say("result.winner", "name", names[0]), scale, width, c.Gold()); len(lines) > 1 {
		return lines
	}
	if lines := c.Big(names[0], scale, width, c.Gold()); len(lines) > 1 {
		return append(lines, w.Verdict(c))
	}
	return []ui.Line{w.Verdict(c)}
}

func (w *Wall) drawChampion(c *ui.Canvas, r grid.Rect) {
	series, groups := w.Frame.Series, w.standings()
	w.WriteAddress(c)
	rest := r.Below(r.H - min(groups.leastRows(r.W), r.H/3))
	w.drawRoster(c, rest, groups)
	r.H -= rest.H + 1
	lines := []ui.Line{ui.Styled("★  "+c.Champion(series, 0)+"  ★", c.Gold())}
	if tieBreak := c.TieBreak(series.TieBreak); tieBreak != "" {
		lines = append(lines, ui.Styled(tieBreak, c.Quiet()))
	}
	if trophy := c.Enlarged(ui.Trophy, c.Scale()-1, ui.AllIn(c.Gold())); r.H-len(trophy)-len(lines)-2 >= podiumRows(c.Scale()) {
		lines = slices.Concat(trophy, []ui.Line{nil}, lines)
	}
	w.podium(c, above(c, r, lines...))
}
