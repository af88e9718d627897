package screen

import (
	"cmp"
	"context"
	"slices"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/course"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A courseDay is a server's word on one day's course. It is zero until that has come.
type courseDay struct {
	protocol.Daily
	ends time.Time
}

func fetchDay(ctx context.Context, server client.Server, day string, rows int) (courseDay, error) {
	answer, err := server.Daily(ctx, day, rows)
	if err != nil {
		return courseDay{}, err
	}
	return courseDay{answer, time.Now().Add(time.Duration(answer.SecondsLeft) * time.Second)}, nil
}

// courseRefresh is how often a table on show, or the ghosts of a run that waits, are fetched anew.
const courseRefresh = 10 * time.Second

// A poll spaces the requests that keep a day fresh.
type poll struct {
	// asked counts the requests, of which only the latest matters.
	asked int
	// next is zero while one is under way.
	next time.Time
}

// ask returns a function for the answer to call, which reports whether it still matters.
func (p *poll) ask() (answered func() bool) {
	p.asked++
	p.next = time.Time{}
	request := p.asked
	return func() bool {
		if request == p.asked {
			p.next = time.Now().Add(courseRefresh)
		}
		return request == p.asked
	}
}

// due is called while drawing, so nothing is fetched for a screen that is not seen.
func (p *poll) due(c *ui.Canvas) bool {
	if c.Now.Before(p.next) {
		c.RedrawAt(p.next)
		return false
	}
	return !p.next.IsZero()
}

// courseServer finds the server for rooms, since that is where the others' times are.
// If that is down or has no course, it finds the one for solo games.
func (p *places) courseServer() Finder {
	shared, own := p.roomServer(), p.config.Solo
	return func(ctx context.Context) (client.Server, error) {
		if server, err := shared(ctx); err == nil {
			if info, err := server.Info(ctx); err == nil && course.Mode(info).Daily {
				return server, nil
			}
		}
		return own(ctx)
	}
}

// ownGameServer finds where to play a mode alone. A course is run where the menu runs it.
func (p *places) ownGameServer(mode string) Finder {
	own, forCourses := p.config.Solo, p.courseServer()
	return func(ctx context.Context) (client.Server, error) {
		server, err := own(ctx)
		if err == nil && inner(server) && mode != "" {
			if info, _ := server.Info(ctx); course.Mode(info).Name == mode {
				return forCourses(ctx)
			}
		}
		return server, err
	}
}

// lookUpToday lets the menu show the streak. Without an answer it shows none.
func lookUpToday(a *App) {
	find, answered := a.places.courseServer(), a.todayPoll.ask()
	background(a.tasks.life, a, func(ctx context.Context) (courseDay, error) {
		server, err := find(ctx)
		if err != nil {
			return courseDay{}, err
		}
		return fetchDay(ctx, server, "", 1)
	}, func(today courseDay, _ error) {
		if answered() {
			a.today = today
		}
	})
}

// forgetToday also drops an answer that is on its way, which the server may have given before it had erased all.
func forgetToday(a *App) {
	a.todayPoll.ask()
	a.today, a.result = courseDay{}, ""
}

// courseEntry is the main menu's. It has a letter, so that the other entries have the digits.
func courseEntry(a *App) ui.Item {
	today, label := a.today.Daily, a.say("course.title")
	if !time.Now().Before(a.today.ends) {
		today = protocol.Daily{}
	}
	if today.Streak > 0 {
		label = ui.Dotted(label, a.say("course.days", "count", today.Streak))
	}
	if today.You.Ticks > 0 {
		label += " ✓"
	}
	return ui.Item{Name: "menu/course", Key: cmp.Or(a.free("t", "0")...), Label: label, Value: a.language().CourseStatus(today), Press: func() {
		openCourse(a, a.places.courseServer())
	}}
}

// resultLine is what the player can paste into a chat, or "".
func resultLine(a *App, server client.Server, day courseDay) string {
	site := day.URL
	if inner(server) {
		site = a.places.hosting.URL
	}
	return a.language().CourseResult(day.Daily, course.Link(site))
}

// keepResult has the line printed when the client ends, for terminals without a clipboard.
func keepResult(a *App, server client.Server, day courseDay) {
	line := resultLine(a, server, day)
	if a.settings.HideInvitation {
		line = a.language().CourseResult(day.Daily, "")
	}
	a.result = cmp.Or(line, a.result)
}

// renewResult keeps a line that is to be printed as true as the table last seen.
func renewResult(a *App, server client.Server, day courseDay) {
	if a.result != "" {
		keepResult(a, server, day)
	}
}

func copyResultCommand(a *App, server client.Server, day courseDay) command {
	line := resultLine(a, server, day)
	return on("course/copy", a.say("course.copy_hint"), func() {
		keepResult(a, server, day)
		(&share{a, a.say("course.your_result"), a.say("course.copied"), []string{line}}).copy()
	}, a.free("c", "y")...).when(line != "")
}

// coursePage has the table of today or yesterday, and starts a run.
type coursePage struct {
	app    *App
	server client.Server
	mode   protocol.ModeInfo
	// today stays while yesterday is on show.
	today, shown courseDay
	yesterday    bool
	table        *list[protocol.DailyRow]
	since        time.Time
	poll         poll
	saves        []protocol.SaveInfo
}

func openCourse(a *App, find Finder) {
	withCatalog(a, find, func(c catalog) {
		if !c.course.Daily {
			a.alert(a.say("course.title"), a.say("course.none"))
			return
		}
		s := &coursePage{app: a, server: c.server, mode: c.course}
		s.reload()
		if a.room == nil && c.server.Token != "" {
			background(a.tasks.life, a, c.server.Saves, func(saves []protocol.SaveInfo, _ error) { s.saves = saves })
		}
		a.open(s)
	})
}

func (s *coursePage) reload() {
	s.table, s.shown = &list[protocol.DailyRow]{loading: true}, courseDay{}
	s.refresh()
}

// refresh leaves what is on show until there is something better.
func (s *coursePage) refresh() {
	a, server, table, day, answered := s.app, s.server, s.table, "", s.poll.ask()
	if today, err := time.Parse(time.DateOnly, s.today.Day); err == nil && s.yesterday {
		day = today.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	background(a.tasks.life, a, func(ctx context.Context) (courseDay, error) {
		return fetchDay(ctx, server, day, protocol.MaxDailyRows)
	}, func(answer courseDay, err error) {
		first := s.shown.Day == ""
		if !answered() || err != nil && !first {
			return
		}
		if !slices.EqualFunc(s.shown.Ghosts, answer.Ghosts, func(a, b protocol.Ghost) bool { return a.Moves == b.Moves }) {
			s.since = time.Now()
		}
		if s.shown = answer; day == "" && err == nil {
			s.today, a.today = answer, answer
			renewResult(a, server, answer)
		}
		table.rows, table.loading, table.loaded, table.err = scene.CourseRows(answer.Daily, a.playerName()), false, true, err
		if first {
			table.cursor.At = slices.IndexFunc(table.rows, func(row protocol.DailyRow) bool { return row.You })
		}
		table.cursor.At = max(min(table.cursor.At, len(table.rows)-1), 0)
	})
}

func (s *coursePage) play() {
	if r := s.app.room; r != nil {
		s.app.close(s)
		r.request(&protocol.Ready{})
		return
	}
	travel(s.app, trip{find: known(s.server), own: true, join: protocol.Join{Mode: s.mode.Name, Options: protocol.Options{Private: true}}})
}

// continueCommand takes up the latest run that was left today.
func (s *coursePage) continueCommand() command {
	var left protocol.SaveInfo
	for _, save := range s.saves {
		if save.Mode == s.mode.Name && !save.Practice && save.At.UTC().Format(time.DateOnly) == s.today.Day && save.At.After(left.At) {
			left = save
		}
	}
	a := s.app
	return on("course/continue", a.say("course.continue_hint", "foods", a.language().CourseRun(0, left.Score)), func() {
		travel(a, trip{find: known(s.server), own: true, join: protocol.Join{Load: left.ID}})
	}, a.free("r", "g")...).when(left.ID != "")
}

func (s *coursePage) controls() controls {
	a := s.app
	return s.table.controls("", nil,
		on("course/play", a.say("course.play_hint"), s.play, "enter"),
		s.continueCommand(),
		either("course/day", a.say("course.day_hint"), func(int) {
			s.yesterday = !s.yesterday
			s.reload()
		}, "left", "right").when(s.today.Day != ""),
		copyResultCommand(a, s.server, s.today),
		a.back("course/back", s))
}

func (s *coursePage) draw(c *ui.Canvas) {
	const tableColumns = 41
	// At midnight the page turns to the new day.
	if s.shown.Day != "" && s.today.SecondsLeft > 0 && !c.Now.Before(s.today.ends) {
		s.yesterday = false
		s.reload()
	} else if s.poll.due(c) {
		s.refresh()
	}
	r := c.Page(c.Say("course.title"), s.app.places.serverName(s.server), s.app.hintsOf(s)...)
	day, empty := c.Say("course.today"), c.Say("course.nobody_yet")
	if s.yesterday {
		day, empty = c.Say("course.yesterday"), c.Say("course.nobody")
	}
	gap := min(c.Bounds().H/20, 1)
	c.Write(r.After(2), 0, ui.Stepper(ui.Dotted(day, s.shown.Day), c.Strong()))
	c.Right(r, 0, c.Streak(s.today.Streak), c.Gold())
	r = r.Below(1 + gap)
	if s.today.Day != "" {
		r.H -= 2
		foot := r.After(2)
		foot.Y, foot.H = r.Bottom(), 2
		c.Left(foot, 0, c.CourseStatus(s.today.Daily), c.Accent())
		c.Left(foot, 1, scene.NextCourse(c, s.today.ends), c.Quiet())
		r.H -= gap
	}
	table, preview := beside(r, tableColumns)
	s.table.draw(s.app, c, table, empty, scene.CourseColumns(c), func(_ int, row protocol.DailyRow) []ui.Line { return scene.CourseRow(c, row) })
	if preview.W > 0 && s.shown.Day != "" {
		scene.CoursePreview(c, preview, s.mode, s.shown.Daily, s.since)
	}
}
