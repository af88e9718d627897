package scene

import (
	"slices"
	"strconv"
	"time"

	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A Ghost is an earlier run of a course, beside the viewer's.
type Ghost struct {
	board.Ghost
	// Millis is its whole time.
	Millis int
	// BehindMS is how far the viewer trails it, if they can be Compared yet.
	BehindMS int
	Compared bool
}

// GhostOf returns an earlier run at a tick. The player's own is not called by their name.
func GhostOf(c *ui.Canvas, run protocol.Ghost, tick int) board.Ghost {
	g := board.Ghost{Role: run.Role, Name: run.Name}
	if run.Role == protocol.GhostBest {
		g.Name = c.Say("course.your_best")
	}
	if tick <= run.Ticks {
		g.Body = run.Body(tick)
	}
	return g
}

// elapsedMS goes by the tick at which the viewer's snake is drawn.
func (s *Scene) elapsedMS() int { return (s.Frame.Tick + s.Ahead) * s.Frame.TickMS }

// farFromLimit reports whether a run's own clock is the only one worth showing.
func farFromLimit(f *protocol.Frame) bool {
	const warningMS = 30_000
	return f.Goal.Course && (f.TimeLimit-f.Tick)*f.TickMS > warningMS
}

func (s *Scene) foodsEaten(own *protocol.Snake) string {
	return strconv.Itoa(own.Score) + "/" + strconv.Itoa(s.Frame.Goal.Points)
}

// bigTime is nil where there are no large digits that fit.
func bigTime(c *ui.Canvas, millis, scale, width int, style grid.Style) []ui.Line {
	if lines := c.Big(strconv.FormatFloat(float64(millis)/1000, 'f', 1, 64), scale, width, style); len(lines) > 1 {
		return lines
	}
	return nil
}

func (g Ghost) gap(c *ui.Canvas) ui.Line {
	switch {
	case !g.Compared:
		return ui.Styled(c.RaceTime(g.Millis), c.Quiet())
	case g.BehindMS > 0:
		return ui.Styled(c.Gap(g.BehindMS), c.Danger())
	}
	return ui.Styled(c.Gap(g.BehindMS), c.Accent().Bolder())
}

// courseSidebar has the clock, the foods, and how the run stands against each ghost.
func (s *Scene) courseSidebar(c *ui.Canvas, r grid.Rect, own *protocol.Snake) {
	const factRows, clockColumns = 4, 13
	r.W = min(r.W, sidebarColumns+11*(c.Scale()-1)) - 1
	// The digits keep their size as the tens come.
	scale := min(c.Scale(), r.W/clockColumns)
	for scale > 0 && digitRows(scale)+factRows+2*len(s.Ghosts) >= r.H {
		scale--
	}
	clock := bigTime(c, s.elapsedMS(), scale, r.W, c.Accent())
	for row, line := range clock {
		c.WriteRight(r, row, line)
	}
	r = r.Below(len(clock) + min(len(clock), c.Scale()-1, 1))
	for row, fact := range [...][2]string{{c.Say("game.time"), c.RaceTime(s.elapsedMS())}, {c.Say("result.food"), s.foodsEaten(own)}} {
		c.Left(r, row, fact[0], c.Quiet())
		c.Right(r, row, fact[1], c.Strong())
	}
	c.Write(r, 2, c.Bar(r.W, own.Score, s.Frame.Goal.Points, c.Accent()))
	r = r.Below(factRows)
	pitch := 2
	if 3*len(s.Ghosts)-1 <= r.H {
		pitch++
	}
	for _, g := range s.Ghosts {
		c.Write(r, 0, ui.Styled(board.GhostSwatch(c.Theme, g.Role)).Add(" "+g.Name, grid.Style{}))
		c.WriteRight(r, 1, g.gap(c))
		r = r.Below(pitch)
	}
}

// shortCourse stands in for the sidebar, with the slowest ghost that compares.
func (s *Scene) shortCourse(c *ui.Canvas, own *protocol.Snake) string {
	var gap string
	for _, g := range s.Ghosts {
		if g.Compared {
			gap = grid.Cut(g.Name, 10) + " " + c.Gap(g.BehindMS)
		}
	}
	return ui.Dotted(c.RaceTime(s.elapsedMS()), s.foodsEaten(own), gap)
}

// CourseColumns head a day's table.
func CourseColumns(c *ui.Canvas) []ui.Column {
	return []ui.Column{{Title: "#", Number: true}, {Title: c.Say("common.name")}, {Title: c.Say("game.time"), Number: true}, {Spare: true}}
}

// CourseRow is a row of a day's table.
func CourseRow(c *ui.Canvas, row protocol.DailyRow) []ui.Line {
	const podium = 3
	place, name, you := c.Quiet(), grid.Style{}, ""
	if row.Place <= podium {
		place = c.Gold()
	}
	if row.You {
		name, you = c.Accent().Bolder(), c.Say("badge.you")
	}
	return []ui.Line{ui.Styled(strconv.Itoa(row.Place), place), ui.Styled(row.Name, name), ui.Styled(c.RaceTime(row.Millis), c.Strong()), ui.Styled(you, name)}
}

// CourseRows is a day's table, with the player after it if they are further down.
func CourseRows(day protocol.Daily, name string) []protocol.DailyRow {
	if day.You.Place == 0 || slices.ContainsFunc(day.Table, func(row protocol.DailyRow) bool { return row.You }) {
		return day.Table
	}
	return append(slices.Clip(day.Table), protocol.DailyRow{Place: day.You.Place, Name: name, Millis: day.You.Millis, You: true})
}

// NextCourse says how long it is until then, and asks for a picture when that changes.
func NextCourse(c *ui.Canvas, at time.Time) string {
	left := at.Sub(c.Now)
	if left > 0 {
		c.RedrawAt(c.Now.Add((left-1)%time.Minute + 1))
	}
	return c.NextCourse(left)
}

// A CourseEnding is how a run has ended, and what its server says of the day.
type CourseEnding struct {
	Ending
	// Day is zero until it is known, and Next is when it ends.
	Day  protocol.Daily
	Next time.Time
	// Note says why there is no table, or no place on it.
	Note string
}

// CourseOver puts a run's result over area. Without a finish it is brief, since another try is all that is wanted.
func (s *Scene) CourseOver(c *ui.Canvas, area grid.Rect, e CourseEnding, hints ...ui.Hint) {
	const width, mostRows, margins, dialogMargins = 40, 6, 4, 8
	w, finished := min(width, c.DialogWidth()), len(s.Frame.Results) > 0 && s.Frame.Results[0].Ticks > 0
	above, table := s.unfinished(c, e, w), ui.Table{}
	below := slices.Concat(ui.Wrapped(e.Note, w, c.Quiet()), ui.Wrapped(s.Alert, w, c.Danger()))
	if finished {
		if above = s.finish(c, e, w); e.NewBest {
			confetti(c, area.Inset(1, 1), e.Sparkle)
		}
		if e.Day.Day != "" {
			below = append(below, nil, ui.Styled(NextCourse(c, e.Next), c.Quiet()))
		}
		table.Columns = CourseColumns(c)
		for i := range table.Columns {
			table.Columns[i].Title = ""
		}
		rows := min(c.DialogHeight()-len(above)-len(below)-1-min(c.Bounds().H/20, 1)*margins, mostRows*c.Scale())
		for _, row := range firstFew(CourseRows(e.Day, e.Snake.Name), rows, func(row protocol.DailyRow) bool { return row.You }) {
			table.Rows = append(table.Rows, CourseRow(c, row))
		}
	}
	if len(table.Rows) > 0 {
		above = append(above, nil)
	}
	if max(w, c.Hints(c.Bounds().W, hints...).Width())+dialogMargins > area.W { // the sidebar's words would be cut
		c.Fill(grid.Rect{X: area.Right(), Y: area.Y, W: c.Bounds().W, H: c.Footer.Y - area.Y}, " ", grid.Style{})
	}
	r := c.Stack(c.Dialog(area, "", w, len(above)+len(table.Rows)+len(below), hints...), above...)
	if len(table.Rows) > 0 {
		c.Table(r.Center(table.Width(), r.H), table, nil)
	}
	c.Stack(r.Below(len(table.Rows)), below...)
}

func (s *Scene) finish(c *ui.Canvas, e CourseEnding, width int) []ui.Line {
	millis, style := s.Frame.Results[0].Millis, c.Accent().Bolder()
	headline := ui.Styled(c.Say("course.finished", "time", c.RaceTime(millis)), c.Strong())
	if e.NewBest {
		headline, style = headline.Add("  ★ "+c.Say("result.new_best"), c.Gold()), c.Gold()
	}
	var lines []ui.Line
	if c.Roomy() {
		if lines = bigTime(c, millis, min(c.Scale(), 2), width, style); c.Scale() > 1 {
			lines = append(lines, nil)
		}
	}
	lines = append(lines, headline)
	if crashes := s.crashCount(c); crashes != "" {
		lines = append(lines, ui.Styled(crashes, c.Quiet()))
	}
	return append(lines, e.standing(c, millis, width)...)
}

func (s *Scene) crashCount(c *ui.Canvas) string {
	if len(s.Frame.Results) == 0 {
		return ""
	}
	return c.Crashes(s.Frame.Results[0].Crashes)
}

func (s *Scene) unfinished(c *ui.Canvas, e CourseEnding, width int) []ui.Line {
	cause := c.Say("result.ended")
	if f := s.Frame; f.TimeLimit > 0 && f.Tick >= f.TimeLimit {
		cause = c.Say("course.out_of_time")
	}
	lines := ui.Wrapped(cause, width, c.Danger().Bolder())
	lines = append(lines, ui.Styled(ui.Dotted(c.Say("result.food")+" "+s.foodsEaten(e.Snake), s.crashCount(c)), c.Strong()))
	return append(lines, e.standing(c, 0, width)...)
}

// standing is the player's place and streak, and their best if this run is not it.
func (e CourseEnding) standing(c *ui.Canvas, millis, width int) []ui.Line {
	var best []ui.Line
	var place string
	if you := e.Day.You; you.Ticks > 0 && you.Millis != millis {
		best = []ui.Line{ui.Styled(c.Say("game.best_is", "score", c.RaceTime(you.Millis)), c.Quiet())}
	}
	if e.Day.You.Place > 0 {
		place = c.Say("course.place", "place", e.Day.You.Place, "total", e.Day.Players)
	}
	return append(best, ui.Wrapped(ui.Dotted(place, c.Streak(e.Day.Streak)), width, c.Accent())...)
}

// CoursePreview draws a day's course, on which its ghosts race once from since.
func CoursePreview(c *ui.Canvas, r grid.Rect, mode protocol.ModeInfo, day protocol.Daily, since time.Time) {
	f := MapSample(protocol.MapInfo{Width: mode.Width, Height: mode.Height, Walls: day.Walls})
	f.Mode = mode.Name
	p, fit := board.Picture{Frame: f, Theme: c.Theme}, board.Choose(f, c.Theme, r.W, r.H)
	if fit.Follows {
		return
	}
	period := time.Duration(max(day.TickMS, protocol.MinTickMS)) * time.Millisecond
	for _, run := range day.Ghosts {
		if c.Now.Sub(since) <= time.Duration(run.Ticks)*period {
			p.Ghosts = append(p.Ghosts, GhostOf(c, run, c.Beat(since, period)))
		}
	}
	p.Draw(c.Grid, r.Right()-fit.W, r.Y, fit)
}
