package screen

import (
	"path/filepath"
	"slices"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// help lists the keys of the screen below it, and a round's bonuses.
type help struct{ app *App }

func (*help) floats() {}

func (h *help) controls() controls {
	return controls{commands: []command{tip(h.app.say("hint.back"), "esc"), on("help/close", "", func() { h.app.close(h) }, anyKey)}}
}

func helpCommand(a *App) command {
	return on("help/open", a.say("hint.help"), func() { openHelp(a) }, "?")
}

func openHelp(a *App) {
	if a.room != nil {
		a.room.pauseIfAlone()
	}
	a.open(&help{a})
}

func (h *help) draw(c *ui.Canvas) {
	t := ui.Table{Columns: make([]ui.Column, 2)}
	// The bonuses come first, since a window too small for all this has no other legend.
	if r := h.app.room; r != nil {
		if t.Rows = scene.BonusKey(c, r.view.Frame); t.Rows != nil {
			t.Rows = append(t.Rows, make([]ui.Line, 2))
		}
	}
	for _, hint := range h.hints(c) {
		t.Rows = append(t.Rows, []ui.Line{ui.Styled(hint.Key, c.Accent().Bolder()), ui.Plain(hint.Does)})
	}
	c.Table(c.Dialog(c.Bounds(), c.Say("keys.title"), t.Width(), len(t.Rows), h.app.hintsOf(h)...), t, nil)
}

func (h *help) hints(c *ui.Canvas) []ui.Hint {
	a := h.app
	if slices.ContainsFunc(a.stack, func(s screen) bool { _, viewing := s.(*viewer); return viewing }) {
		return []ui.Hint{
			{Key: c.Say("keys.space"), Does: c.Say("keys.pause")}, {Key: ", .", Does: c.Say("keys.step")},
			{Key: "← →", Does: c.Say("keys.seek")}, {Key: "0-9", Does: c.Say("keys.jump")},
			{Key: "↑ ↓", Does: c.Say("keys.pace")}, {Key: "N", Does: c.Say("replay.next_crash")},
			{Key: "Tab", Does: c.Say("keys.follow")}, {Key: "Esc", Does: c.Say("common.back")},
		}
	}
	hints := []ui.Hint{{Key: strings.Join(a.steeringSets(), " "), Does: c.Say("keys.steer")}}
	for action := settings.Pause; action < settings.Actions; action++ {
		hints = append(hints, ui.Hint{Key: a.keysOf(a.settings.Keys[action]), Does: a.actionTitle(action)})
	}
	return append(hints, []ui.Hint{
		{Key: "Enter", Does: c.Say("keys.choose")}, {Key: "Enter", Does: c.Say("keys.restart")}, {Key: "T", Does: c.Say("keys.chat")},
		{Key: "M", Does: c.Say("keys.manage")}, {Key: "C", Does: c.Say("keys.copy")}, {Key: "Tab", Does: c.Say("keys.follow")},
		{Key: "O", Does: c.Say("keys.color")}, {Key: "G", Does: c.Say("keys.start_now")}, {Key: "B", Does: c.Say("keys.big_screen")},
		{Key: "Esc", Does: c.Say("common.back")}, {Key: "Ctrl-C", Does: c.Say("keys.quit")},
	}...)
}

type about struct{ app *App }

func (s *about) controls() controls {
	back := s.app.back("about/back", s)
	back.keys = append(back.keys, "enter")
	return controls{commands: []command{back}}
}

func (s *about) draw(c *ui.Canvas) {
	const width = 60
	r := c.Page(c.Say("menu.about"), "", s.app.hintsOf(s)...)
	r = r.Center(width, r.H)
	var lines []ui.Line
	if c.Roomy() {
		lines = append(logo(c, false), nil)
	}
	lines = append(lines, ui.Wrapped(c.Say("about.summary"), r.W, grid.Style{})...)
	lines = append(lines, nil, ui.Styled(ui.Dotted(strings.TrimSpace("snake-client "+s.app.Version), protocol.Subprotocol), c.Accent()))
	if file := s.app.SettingsFile; file != "" {
		lines = slices.Concat(lines, []ui.Line{nil, ui.Styled(c.Say("about.files"), c.Quiet())}, ui.Wrapped(filepath.Dir(file), r.W, c.Quiet()))
	}
	c.Stack(r.Center(r.W, len(lines)), lines...)
}
