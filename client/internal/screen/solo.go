package screen

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A catalog is a server with its modes and maps.
type catalog struct {
	server client.Server
	protocol.Info
}

// withCatalog calls then with what a server offers, or reports why it can't.
func (a *App) withCatalog(find Finder, then func(catalog)) {
	attempt(a, a.say("common.connecting"), func(ctx context.Context) (c catalog, err error) {
		if c.server, err = find(ctx); err == nil {
			c.Info, err = c.server.Info(ctx)
		}
		return c, err
	}, func(c catalog, err error) {
		switch {
		case err != nil:
			a.report(err)
		case len(c.Modes) == 0:
			a.alert("", a.say("setup.no_games"))
		default:
			then(c)
		}
	})
}

func (c catalog) modeNames() []string {
	var names []string
	for _, mode := range c.Modes {
		names = append(names, mode.Name)
	}
	return names
}

// mapNames begins with no map.
func (c catalog) mapNames() []string {
	names := []string{""}
	for _, m := range c.Maps {
		names = append(names, m.Name)
	}
	return names
}

// preview shows a map if one is named, and else the mode's look, above its rules.
func (c catalog) preview(canvas *ui.Canvas, r grid.Rect, modeName, mapName string, speed protocol.Speed) {
	const maxCells, maxRows, leastRulesRows = 22, 12, 4
	mode := c.Modes[max(slices.Index(c.modeNames(), modeName), 0)]
	goal := goalAt(mode.Goals, speed)
	rules := canvas.Sentences(canvas.Rules(mode.Name), canvas.GoalRules(goal))
	rulesRows := max(len(grid.Wrap(rules, min(r.W, 2*maxCells+2)))+1, leastRulesRows)
	picture := r
	if canvas.Roomy() {
		picture.H -= rulesRows
	}
	sample := scene.Sample(mode, min((r.W-4)/2, maxCells), min(r.H-rulesRows-2, maxRows))
	if i := slices.Index(c.mapNames(), mapName); i > 0 {
		sample = scene.MapSample(c.Maps[i-1])
		mode.Width, mode.Height = sample.Width, sample.Height
	}
	r = r.Below(picture.H - scene.Preview(canvas, picture, sample).H)
	r.W = min(r.W, 2*maxCells+2)
	edge := canvas.Say("setup.walled")
	if mode.Wrap {
		edge = canvas.Say("setup.wraps")
	}
	r = canvas.Paragraph(r, rules, grid.Style{})
	canvas.Left(r, 0, ui.Dotted(canvas.Goal(goal), fmt.Sprintf("%d×%d", mode.Width, mode.Height), edge), canvas.Quiet())
}

func goalAt(goals protocol.Goals, speed protocol.Speed) protocol.Goal {
	switch speed {
	case protocol.Easy:
		return goals.Easy
	case protocol.Hard:
		return goals.Hard
	}
	return goals.Normal
}

// beside splits a page into a list of some width and a preview, which has no
// width if the page is too narrow for one.
func beside(r grid.Rect, width int) (list, preview grid.Rect) {
	const gap, leastPreview = 3, 24
	if r.W < width+gap+leastPreview {
		return r, grid.Rect{}
	}
	list = r
	list.W = width
	return list, r.After(width + gap)
}

// solo lists the games to play alone.
type solo struct {
	app *App
	catalog
	cursor ui.Cursor
}

func (a *App) openSolo() {
	a.withCatalog(a.Solo, func(c catalog) {
		classics := slices.DeleteFunc(slices.Clone(c.Modes), func(m protocol.ModeInfo) bool { return !m.Solo })
		c.Modes = slices.Concat(classics, slices.DeleteFunc(c.Modes, func(m protocol.ModeInfo) bool { return m.Solo }))
		a.open(&solo{app: a, catalog: c})
	})
}

func (s *solo) key(key string) {
	if key = s.app.moving(key); back(key) {
		s.app.close(s)
	} else if s.cursor.Choose(key, len(s.Modes)) {
		speed := max(slices.Index(speeds(), cmp.Or(s.app.Speed, protocol.Normal)), 0)
		s.app.open(&soloSpeed{app: s.app, catalog: s.catalog, mode: s.Modes[s.cursor.At].Name, cursor: ui.Cursor{At: speed}})
	}
}

func (s *solo) draw(c *ui.Canvas) {
	r := c.Page(c.Say("menu.solo"), "", ui.Hint{Key: "↑↓", Does: c.Say("hint.move")}, ui.Hint{Key: "Enter", Does: c.Say("hint.choose")}, backHint(c))
	var names []string
	for _, mode := range s.Modes {
		if name := c.Mode(mode.Name); mode.Solo || !c.Roomy() {
			names = append(names, name)
		} else {
			names = append(names, grid.Pad(name, 12)+c.Say("setup.against_bots"))
		}
	}
	list, preview := beside(r, ui.MenuWidth(names))
	c.Menu(list, names, &s.cursor)
	if preview.W > 0 {
		s.preview(c, preview, s.Modes[s.cursor.At].Name, "", s.app.Speed)
	}
}

func backHint(c *ui.Canvas) ui.Hint { return ui.Hint{Key: "Esc", Does: c.Say("hint.back")} }

// soloSpeed asks for the speed of the chosen game, and offers the maps.
type soloSpeed struct {
	app *App
	catalog
	mode, mapName string
	cursor        ui.Cursor
}

func (s *soloSpeed) key(key string) {
	switch key = s.app.moving(key); {
	case back(key):
		s.app.close(s)
	case key == "left":
		s.mapName = ui.Cycle(s.mapNames(), s.mapName, -1)
	case key == "right":
		s.mapName = ui.Cycle(s.mapNames(), s.mapName, 1)
	case s.cursor.Choose(key, len(speeds())):
		s.app.travel(trip{find: known(s.server), own: true, join: protocol.Join{
			Mode: s.mode, Speed: speeds()[s.cursor.At], Options: protocol.Options{Private: true, Map: s.mapName},
		}})
	}
}

func (s *soloSpeed) draw(c *ui.Canvas) {
	r := c.Page(ui.Dotted(c.Say("menu.solo"), c.Mode(s.mode)), "", ui.Hint{Key: "Enter", Does: c.Say("hint.play")},
		ui.Hint{Key: "↑↓", Does: c.Say("hint.speed")}, ui.Hint{Key: "←→", Does: c.Say("hint.map")}, backHint(c))
	width := 26
	if !c.Roomy() {
		width = 13
	}
	list, preview := beside(r, width)
	var names []string
	for _, speed := range speeds() {
		names = append(names, c.Speed(speed))
	}
	c.Menu(list, names, &s.cursor)
	list = list.Below(len(names) + 1)
	c.Left(list, 0, c.Say("setup.map"), c.Quiet())
	c.Left(list, 1, "‹ "+c.Map(s.mapName)+" ›", c.Accent().Bolder())
	if s.mapName != "" {
		c.Paragraph(list.Below(3), c.Say("setup.unranked_map"), c.Quiet())
	}
	if preview.W > 0 {
		s.preview(c, preview, s.mode, s.mapName, speeds()[s.cursor.At])
	}
}
