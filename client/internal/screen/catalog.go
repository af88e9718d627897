package screen

import (
	"context"
	"fmt"
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/course"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A catalog is a server with its modes and maps.
type catalog struct {
	server client.Server
	protocol.Info
	// course is the daily one, which has a page of its own and is in no list of games.
	course protocol.ModeInfo
}

// withCatalog calls then with what a server offers, or reports why it can't.
func withCatalog(a *App, find Finder, then func(catalog)) {
	attempt(a, a.say("common.connecting"), func(ctx context.Context) (c catalog, err error) {
		if c.server, err = find(ctx); err == nil {
			c.Info, err = c.server.Info(ctx)
		}
		c.course = course.Mode(c.Info)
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

// modeNamed returns the zero mode for one that is not offered.
func (c catalog) modeNamed(name string) protocol.ModeInfo {
	if i := slices.Index(c.modeNames(), name); i >= 0 {
		return c.Modes[i]
	}
	return protocol.ModeInfo{}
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
	r.W = min(r.W, (2*maxCells+2)*canvas.Scale())
	mode := c.modeNamed(modeName)
	goal := goalAt(mode.Goals, speedIn(mode, speed))
	rules := canvas.Sentences(canvas.Rules(mode.Name), canvas.GoalRules(goal))
	rulesRows := max(len(grid.Wrap(rules, r.W))+1, leastRulesRows)
	picture := r
	if canvas.Roomy() {
		picture.H -= rulesRows
	}
	cellRows := min(canvas.Scale(), 2)
	sample := scene.Sample(mode, min((r.W-4)/(2*cellRows), maxCells), min((r.H-rulesRows-2)/cellRows, maxRows+2*(canvas.Scale()-1)))
	if i := slices.Index(c.mapNames(), mapName); i > 0 {
		sample = scene.MapSample(c.Maps[i-1])
		mode.Width, mode.Height = sample.Width, sample.Height
	}
	r = r.Below(picture.H - scene.Preview(canvas, picture, sample).H)
	edge := canvas.Say("setup.walled")
	if mode.Wrap {
		edge = canvas.Say("setup.wraps")
	}
	r = canvas.Paragraph(r, rules, grid.Style{})
	canvas.Left(r, 0, ui.Dotted(canvas.Goal(goal), fmt.Sprintf("%d×%d", mode.Width, mode.Height), edge), canvas.Quiet())
}

// formColumns is the width of a form beside a preview.
func formColumns(c *ui.Canvas) int { return 30 + 4*c.Scale() }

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
