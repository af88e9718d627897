package screen

import (
	"cmp"
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// newRoom is the form that makes a room.
type newRoom struct {
	app *App
	catalog

	name, mode, mapName string
	speed               protocol.Speed
	rivals              rivals
	evening             evening
	private             bool
	cursor              ui.Cursor
}

func openNewRoom(a *App, find Finder, name string, plan evening) {
	withCatalog(a, find, func(c catalog) {
		a.open(&newRoom{app: a, catalog: c, name: name, mode: c.Modes[0].Name, speed: a.Speed, evening: plan})
	})
}

func (s *newRoom) items() []ui.Item {
	a, lang := s.app, s.app.language()
	return slices.Concat([]ui.Item{
		{Name: "new-room/open", Label: a.say("setup.open"), Press: s.open},
		{Name: "new-room/name", Label: a.say("common.name"), Value: s.name, Press: s.rename},
		ui.Choice("new-room/mode", a.say("setup.mode"), s.mode, s.modeNames(), lang.Mode, func(mode string) { s.mode = mode }),
	}, s.evening.items(a), []ui.Item{
		ui.Choice("new-room/speed", a.say("setup.speed"), s.chosenSpeed(), speedsOf(s.pacedBy(s.mode, s.evening)), lang.Speed,
			func(speed protocol.Speed) { s.speed = speed }),
		ui.Choice("new-room/map", a.say("setup.map"), s.mapName, s.mapNames(), lang.Map, func(name string) { s.mapName = name }),
		a.toggle("new-room/private", a.say("setup.private"), s.private, func(private bool) { s.private = private }),
	}, s.rivals.items(lang, s.Info, s.modeNamed(s.mode)))
}

func (s *newRoom) chosenSpeed() protocol.Speed { return speedIn(s.pacedBy(s.mode, s.evening), s.speed) }

func (s *newRoom) rename() {
	a := s.app
	a.open(&prompt{
		app: a, title: a.say("common.name"), advice: a.say("setup.name_note"),
		field: ui.Field{Text: s.name, MaxRunes: protocol.MaxRoomRunes}, accept: func(name string) { s.name = cmp.Or(protocol.CleanRoom(name), s.name) },
	})
}

func (s *newRoom) options() protocol.Options {
	options := s.rivals.options(s.modeNamed(s.mode))
	options.Private, options.Map = s.private, s.mapName
	return options
}

func (s *newRoom) open() {
	join := protocol.Join{Mode: s.mode, Speed: s.chosenSpeed(), Options: s.options(), Intent: protocol.IntentNew}
	s.evening.apply(&join.Options)
	travel(s.app, trip{find: known(s.server), room: s.name, from: s, join: join, public: s.evening.planned()})
}

func (s *newRoom) controls() controls {
	return s.app.form(s.items(), &s.cursor, s.app.back("new-room/back", s))
}

func (s *newRoom) draw(c *ui.Canvas) {
	form, preview := beside(c.Page(c.Say("rooms.make"), s.app.places.serverName(s.server), s.app.hintsOf(s)...), formColumns(c))
	items := s.items()
	notes := c.Form(form, items, &s.cursor).Below(1)
	notes = c.Paragraph(notes, eveningNote(c.Language, items[s.cursor.At].Name), c.Quiet())
	if s.evening.planned() && inner(s.server) && s.app.Host != nil {
		notes = c.Paragraph(notes, c.Say("setup.opens_network"), c.Accent())
	}
	if s.private {
		notes = c.Paragraph(notes, c.Say("setup.private_note"), c.Quiet())
	}
	if s.options() != (protocol.Options{Private: s.private}) {
		notes = c.Paragraph(notes, c.Say("setup.unranked"), c.Quiet())
	}
	if note := s.rivals.note(c.Language, s.modeNamed(s.mode)); len(grid.Wrap(note, notes.W)) <= notes.H {
		c.Paragraph(notes, note, c.Quiet())
	}
	if preview.W > 0 {
		s.preview(c, preview, s.mode, s.mapName, s.chosenSpeed())
	}
}
