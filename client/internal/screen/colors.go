package screen

import (
	"slices"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const colorColumns = 8

// colors is a dialog in which a snake's colour is chosen.
type colors struct {
	floating
	app *App
	// cursor is on a colour's number.
	cursor ui.Cursor
	// owner names the other person who has a colour, if any does.
	owner  func(color int) string
	choose func(color int)
}

func (r *room) mayChooseColor() bool {
	return r.own() != nil && r.between() && r.view.Frame.Teams == 0 && r.current()
}

// openColors remembers the choice for the player whose settings these are.
func (r *room) openColors(of session) {
	a, you := r.app, of.Joined().You
	s := &colors{app: a}
	if own := r.view.Frame.Snake(you); own != nil {
		s.cursor.At = own.Color % protocol.Colors
	}
	s.owner = func(color int) string {
		for _, other := range r.view.Frame.Snakes {
			if other.Color == color && other.ID != you && joinedSeat(other) {
				return other.Name
			}
		}
		return ""
	}
	s.choose = func(color int) {
		r.requests.add(of.Request(&protocol.Color{Color: color}), func(answer client.Answer) {
			if r.warnIfRefused(answer); answer.Err != nil {
				return
			}
			if a.close(s); of == r.session && r.trip.join.Name == a.playerName() {
				a.change(func(s *settings.Settings) { s.Color = color + 1 })
			}
		})
	}
	a.open(s)
}

func colorSetting(a *App) ui.Item {
	value := a.say("settings.automatic")
	if color := a.color(); color != nil {
		value = a.say("color.number", "number", *color+1)
	}
	set := func(color int) { a.change(func(s *settings.Settings) { s.Color = color }) }
	step := func(by int) { set((a.settings.Color + by + protocol.Colors + 1) % (protocol.Colors + 1)) }
	return ui.Item{Name: "settings/color", Label: a.say("color.title"), Value: value, Step: step, Press: func() {
		s := &colors{app: a, owner: func(int) string { return "" }, cursor: ui.Cursor{At: max(a.settings.Color-1, 0)}}
		s.choose = func(color int) {
			a.close(s)
			set(color + 1)
		}
		a.open(s)
	}}
}

func (s *colors) controls() controls {
	a, rows := s.app, make([]ui.Item, protocol.Colors)
	for color := range rows {
		rows[color] = ui.Item{Name: "colors/choose", Press: func() { s.choose(color) }}
	}
	move := func(places int) func(int) {
		return func(by int) { s.cursor.At = (s.cursor.At + by*places + len(rows)) % len(rows) }
	}
	return controls{rows: rows, cursor: &s.cursor, commands: []command{
		either("colors/across", a.say("hint.move"), move(1), "left", "right"), either("colors/down", "", move(colorColumns), "up", "down"),
		tip(a.say("hint.choose"), "enter"), a.back("colors/back", s),
	}}
}

func (s *colors) draw(c *ui.Canvas) {
	const rows = protocol.Colors / colorColumns
	cells := min(max((c.Bounds().W-8)/colorColumns/2-1, 1), 3)
	width := 2*cells + 1
	inside := c.Dialog(c.Bounds(), c.Say("color.title"), colorColumns*width+1, 2*rows+1, s.app.hintsOf(s)...)
	for color := range protocol.Colors {
		place := grid.Rect{X: inside.X + color%colorColumns*width + 1, Y: inside.Y + color/colorColumns*2, W: 2 * cells, H: 1}
		skin := c.Skin(color)
		sample := scene.Swatch(skin)
		if cells > 1 {
			sample = slices.Concat(ui.Styled(skin.Body, skin.Style), ui.Styled(skin.Body, skin.Banded().Style))[3-cells:].Add(":>", skin.Face)
		}
		c.Write(place, 0, sample)
		if place.H = 2; color == s.cursor.At {
			c.Left(place, 1, strings.Repeat(c.Pick("▲", "^"), place.W), c.Strong())
		} else if s.owner(color) != "" {
			c.Left(place, 1, s.owner(color), c.Quiet())
		}
		c.Targets = append(c.Targets, ui.Target{Rect: place, Row: color, Key: "enter"})
	}
	note := c.Say("color.number", "number", s.cursor.At+1)
	if owner := s.owner(s.cursor.At); owner != "" {
		note = c.Say("color.taken_by", "name", owner)
	}
	c.Middle(inside, 2*rows, note, c.Quiet())
}
