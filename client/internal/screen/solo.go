package screen

import (
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// solo lists the games to play alone.
type solo struct {
	app *App
	catalog
	cursor ui.Cursor
}

func openSolo(a *App) {
	withCatalog(a, a.Solo, func(c catalog) {
		classics := slices.DeleteFunc(slices.Clone(c.Modes), func(m protocol.ModeInfo) bool { return !m.Solo })
		c.Modes = slices.Concat(classics, slices.DeleteFunc(c.Modes, func(m protocol.ModeInfo) bool { return m.Solo }))
		a.open(&solo{app: a, catalog: c})
	})
}

func (s *solo) controls() controls {
	a := s.app
	var games []ui.Item
	for _, mode := range s.Modes {
		games = append(games, ui.Item{Name: "solo/game", Label: a.language().Mode(mode.Name), Press: func() {
			choice := recallChoice(a, s.catalog, mode)
			cursor := ui.Cursor{At: slices.Index(speedsOf(mode), choice.speed)}
			a.open(&soloSetup{app: a, catalog: s.catalog, mode: mode, soloChoice: choice, cursor: cursor, bests: map[bestOf]protocol.Best{}})
		}})
	}
	return controls{rows: games, cursor: &s.cursor, numbered: len(games), commands: []command{
		tip(a.say("hint.move"), "up", "down"), tip(a.say("hint.choose"), "enter"), a.back("solo/back", s),
	}}
}

func (s *solo) draw(c *ui.Canvas) {
	r := c.Page(c.Say("menu.solo"), "", s.app.hintsOf(s)...)
	games := s.controls().rows
	for i, mode := range s.Modes {
		if !mode.Solo && c.Roomy() {
			games[i].Label = grid.Pad(games[i].Label, 12) + c.Say("setup.against_bots")
		}
	}
	list, preview := beside(r, ui.MenuWidth(games)+6*(c.Scale()-1))
	c.Menu(list, games, &s.cursor)
	if preview.W > 0 {
		mode := s.Modes[s.cursor.At]
		s.preview(c, preview, mode.Name, "", recallChoice(s.app, s.catalog, mode).speed)
	}
}

// soloSetup starts the chosen game at one of the speeds, and has its options under them.
type soloSetup struct {
	app *App
	catalog
	soloChoice
	mode   protocol.ModeInfo
	cursor ui.Cursor
	// bests holds those that have been asked for.
	bests map[bestOf]protocol.Best
}

func (s *soloSetup) options() protocol.Options {
	options := s.rivals.options(s.mode)
	options.Private, options.Map = true, s.mapName
	return options
}

// shownSpeed is the one under the cursor. Among the options it is the last played,
// since the way down to them passes the others.
func (s *soloSetup) shownSpeed() protocol.Speed {
	if speeds := speedsOf(s.mode); s.cursor.At < len(speeds) {
		return speeds[s.cursor.At]
	}
	return s.speed
}

func (s *soloSetup) play(speed protocol.Speed) {
	s.speed = speed
	s.remember(s.app, s.mode)
	travel(s.app, trip{find: known(s.server), own: true, join: protocol.Join{Mode: s.mode.Name, Speed: speed, Options: s.options()}})
}

// bestAtStake reports false if the game as it is set would count for none.
func (s *soloSetup) bestAtStake() (of bestOf, counts bool) {
	of = bestOf{mode: s.mode.Name, speed: s.shownSpeed(), mapName: s.mapName}
	if i := slices.Index(s.mapNames(), s.mapName); i > 0 {
		of.layout = s.Maps[i-1].Layout
	}
	return of, s.options() == protocol.Options{Private: true, Map: s.mapName} && (of.mapName == "" || of.layout != "")
}

// best is zero until the server has answered.
func (s *soloSetup) best(of bestOf) protocol.Best {
	if _, asked := s.bests[of]; !asked {
		s.bests[of] = protocol.Best{}
		of.lookUp(s.app, s.server, func(best protocol.Best) { s.bests[of] = best })
	}
	return s.bests[of]
}

func (s *soloSetup) controls() controls {
	a, lang := s.app, s.app.language()
	var rows []ui.Item
	for _, speed := range speedsOf(s.mode) {
		rows = append(rows, ui.Item{Name: "setup/play", Label: lang.Speed(speed), Press: func() { s.play(speed) }})
	}
	onSpeed := s.cursor.At < len(rows)
	maps := ui.Choice("setup/map", a.say("setup.map"), s.mapName, s.mapNames(), lang.Map, func(name string) { s.mapName = name })
	return controls{
		rows: slices.Concat(rows, []ui.Item{maps}, s.rivals.items(lang, s.Info, s.mode)), cursor: &s.cursor, numbered: len(rows),
		commands: []command{
			on("setup/play-as-set", a.say("hint.play_at", "speed", lang.Speed(s.shownSpeed())), func() { s.play(s.shownSpeed()) }, "enter").when(!onSpeed),
			tip(a.say("hint.play"), "enter").when(onSpeed), tip(a.say("hint.change"), "left", "right").when(!onSpeed),
			tip(a.say("hint.move"), "up", "down"),
			either("setup/next-map", a.say("hint.map"), maps.Step, "left", "right").when(onSpeed),
			a.back("setup/back", s),
		},
	}
}

func (s *soloSetup) draw(c *ui.Canvas) {
	list, preview := beside(c.Page(ui.Dotted(c.Say("menu.solo"), c.Mode(s.mode.Name)), "", s.app.hintsOf(s)...), formColumns(c))
	rows, count := s.controls().rows, len(speedsOf(s.mode))
	list = c.Menu(list, rows[:count], s.cursor.Part(&ui.Cursor{}, 0, count)).Below(1)
	list = c.Form(list, rows[count:], s.cursor.Part(&ui.Cursor{}, count, len(rows)-count)).Below(1)
	list = c.Paragraph(list, s.rivals.note(c.Language, s.mode), c.Quiet())
	if of, counts := s.bestAtStake(); !counts {
		c.Paragraph(list, c.Say("setup.unranked"), c.Quiet())
	} else if best := bestLine(c.Language, s.best(of), s.mode.Goals.Normal.Unit, s.mapName != ""); best != "" {
		c.Paragraph(list, best, c.Gold())
	} else if s.mapName != "" {
		c.Paragraph(list, c.Say("setup.unranked_map"), c.Quiet())
	}
	if preview.W > 0 {
		s.preview(c, preview, s.mode.Name, s.mapName, s.shownSpeed())
	}
}
