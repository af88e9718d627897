package screen

import (
	"cmp"
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// placeInLine counts from 1, and is 0 for whoever waits for no seat.
func placeInLine(s session) int {
	if joined := s.Joined(); joined.Queued {
		return slices.Index(s.Audience().Line, joined.Watcher) + 1
	}
	return 0
}

// status says why someone at the keyboard is not steering.
func (r *room) status(c *ui.Canvas) string {
	about := func(name, news string) string { return c.Say("pair.about", "name", name, "news", news) }
	switch second := r.second; {
	case placeInLine(r.session) > 0:
		return c.InLine(placeInLine(r.session))
	case !r.between() && !r.lateEntry() && r.either(func(s protocol.Snake) bool { return s.Benched }):
		return c.Say("series.enter_next")
	case r.runs.active() && r.view.Frame.Phase == protocol.PhasePlaying && !r.own().Alive:
		return c.Say("game.back_soon")
	case second == nil || r.view.Reconnecting:
		return ""
	case second.firstAway:
		return about(r.trip.join.Name, c.Say("game.reconnecting"))
	case second.view.Reconnecting:
		return about(second.name, c.Say("game.reconnecting"))
	case placeInLine(second.session) > 0:
		return about(second.name, c.InLine(placeInLine(second.session)))
	}
	return ""
}

func (r *room) storageAlert(c *ui.Canvas) string {
	switch {
	case r.round.notStored != nil && r.between():
		return r.app.explain(r.round.notStored)
	case r.view.Frame.StorageDown:
		return c.Say("game.storage_down")
	}
	return ""
}

func (r *room) marks(c *ui.Canvas) []string {
	const playColumns = 28
	var standing string
	if f := r.view.Frame; f.Layout != "" {
		standing = cmp.Or(r.round.record.mark(c.Language, f), c.Say("scores.counts_on_map"))
	} else if !f.Ranked && !f.Pending && !eveningOf(f).planned() { // a series or teams count among the leaders instead
		standing = scene.UnrankedMark(c, f.Unranked)
	}
	columns := playColumns
	if r.between() {
		columns = c.Stage().W - grid.Width(standing) - len(" · ") - 2
	}
	audience, line := r.session.Audience(), ""
	if len(audience.Line) > 0 {
		line = c.Say("series.line_count", "count", len(audience.Line))
	}
	return []string{standing, line, scene.Watchers(c, audience, columns-grid.Width(line))}
}

// pointOut labels the own snakes whenever they have to be found, and a pair's with their keys.
func (r *room) pointOut(c *ui.Canvas, s *scene.Scene) {
	f, lasts := r.view.Frame, labelMS
	if len(f.Snakes) > theme.Skins {
		lasts *= 2
	}
	label := func(id int, keys string) string {
		switch own := f.Snake(id); {
		case own == nil || len(f.Snakes) == 1 && len(own.Entry) == 0 || f.Phase == protocol.PhasePlaying && own.Alive && (f.Tick-r.round.enteredAt)*f.TickMS >= lasts:
			return ""
		case r.partner == 0:
			return c.Say("badge.you")
		default:
			return ui.Dotted(grid.Cut(own.Name, 8), keys)
		}
	}
	s.Label, s.Second.Label = label(r.you, r.app.letterKeys()), label(r.partner, c.Say("keys.arrows"))
}

// briefing says what a round is about, since in a mix each has other rules.
func (r *room) briefing(c *ui.Canvas) ui.Line {
	f, team := r.view.Frame, ""
	if own := r.own(); own != nil && own.Team > 0 && r.partner == 0 {
		team = c.Say("team.yours", "team", c.Team(own.Team))
	}
	return ui.Styled(ui.Dotted(c.Mode(f.Mode), c.RoomGoal(f.Status), team), c.Gold())
}

// crashNote is nil unless the own snake is dead, or of two the one that crashed last.
func (r *room) crashNote(c *ui.Canvas) ui.Line {
	own := r.view.Frame.Snake(cmp.Or(r.round.victim, r.you))
	if own == nil || own.Death.Cause == "" {
		return nil
	}
	note := ui.Styled(c.OwnCrash(r.view.Frame, own), c.Danger().Bolder())
	if r.partner != 0 {
		note[0].Text = c.Crash(r.view.Frame, own)
	}
	if r.round.lateTurn {
		note = note.Add(" "+c.Say("why.late_turn"), grid.Style{})
	}
	if r.between() {
		return note
	}
	return c.Beside(note, r.round.crashedAt, r.app.hints(r.restartCommand(), r.whyCommand())...)
}
