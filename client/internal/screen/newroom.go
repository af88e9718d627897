package screen

import (
	"cmp"
	"slices"

	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// noBots is the bot level of a room without any.
const noBots protocol.Speed = "none"

// newRoom is the form that makes a room.
type newRoom struct {
	app *App
	catalog

	name, mode, mapName string
	speed, bots         protocol.Speed
	private             bool
	cursor              ui.Cursor
}

func (a *App) openNewRoom(find Finder, name string) {
	a.withCatalog(find, func(c catalog) {
		a.open(&newRoom{app: a, catalog: c, name: name, mode: c.Modes[0].Name, speed: protocol.Normal, bots: protocol.Normal})
	})
}

func (s *newRoom) hasBots() bool { return s.Modes[slices.Index(s.modeNames(), s.mode)].Bots > 0 }

func (s *newRoom) items() []ui.Item {
	a, lang := s.app, s.app.language()
	level := func(level protocol.Speed) string {
		if level == noBots {
			return a.say("common.none")
		}
		return lang.Speed(level)
	}
	bots := ui.Item{Label: a.say("setup.bots"), Value: level(noBots)}
	if s.hasBots() {
		bots = ui.Choice(bots.Label, s.bots, append(speeds(), noBots), level, func(level protocol.Speed) { s.bots = level })
	}
	return []ui.Item{
		{Label: a.say("setup.open"), Press: s.open},
		{Label: a.say("common.name"), Value: s.name, Press: s.rename},
		ui.Choice(a.say("setup.mode"), s.mode, s.modeNames(), lang.Mode, func(mode string) { s.mode = mode }),
		ui.Choice(a.say("setup.speed"), s.speed, speeds(), lang.Speed, func(speed protocol.Speed) { s.speed = speed }),
		ui.Choice(a.say("setup.map"), s.mapName, s.mapNames(), lang.Map, func(name string) { s.mapName = name }),
		bots,
		a.toggle(a.say("setup.private"), s.private, func(private bool) { s.private = private }),
	}
}

func (s *newRoom) rename() {
	a := s.app
	a.open(&prompt{
		app: a, title: a.say("common.name"), advice: a.say("setup.name_note"),
		field: ui.Field{Text: s.name, MaxRunes: protocol.MaxRoomRunes}, accept: func(name string) { s.name = cmp.Or(protocol.CleanRoom(name), s.name) },
	})
}

// open names only the options that differ, since any option unranks a room.
func (s *newRoom) open() {
	options := protocol.Options{Private: s.private, Map: s.mapName}
	switch {
	case !s.hasBots() || s.bots == protocol.Normal:
	case s.bots == noBots:
		options.Bots = new(0)
	default:
		options.BotLevel = string(s.bots)
	}
	join := protocol.Join{Mode: s.mode, Speed: s.speed, Options: options, Intent: protocol.IntentNew}
	s.app.travel(trip{find: known(s.server), room: s.name, from: s, join: join})
}

func (s *newRoom) key(key string) {
	if key = s.app.moving(key); back(key) {
		s.app.close(s)
	} else {
		s.cursor.Operate(key, s.items())
	}
}

func (s *newRoom) draw(c *ui.Canvas) {
	const width = 29
	r := c.Page(c.Say("rooms.make"), s.app.serverName(s.server),
		ui.Hint{Key: "Enter", Does: c.Say("hint.choose")}, ui.Hint{Key: "←→", Does: c.Say("hint.change")}, backHint(c))
	form, preview := beside(r, width)
	items := s.items()
	c.Form(form, items, &s.cursor)
	notes := form.Below(len(items) + 1)
	if s.private {
		notes = c.Paragraph(notes, c.Say("setup.private_note"), c.Quiet())
	}
	if s.mapName != "" || s.hasBots() && s.bots != protocol.Normal {
		c.Paragraph(notes, c.Say("setup.unranked"), c.Quiet())
	}
	if preview.W > 0 {
		s.preview(c, preview, s.mode, s.mapName, s.speed)
	}
}

func (a *App) toggle(label string, on bool, set func(bool)) ui.Item {
	return ui.Choice(label, on, []bool{false, true}, func(on bool) string {
		if on {
			return a.say("common.yes")
		}
		return a.say("common.no")
	}, set)
}
