package screen

import (
	"slices"
	"time"

	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// finishMS of play, slowed down, leave half of a series' pause for its standings.
const finishMS = 1200

// finishOf picks one frame for each of the last ticks of a round that somebody won.
func finishOf(recent []*protocol.Frame, end *protocol.Frame) []*protocol.Frame {
	if len(end.Winners) == 0 {
		return nil
	}
	moments := []*protocol.Frame{end}
	for _, f := range slices.Backward(recent) {
		if f.Round == end.Round && f.Tick < moments[len(moments)-1].Tick && (end.Tick-f.Tick)*f.TickMS <= finishMS {
			moments = append(moments, f)
		}
	}
	slices.Reverse(moments)
	return moments
}

// decidingCell is where a round's last point was won, or else where its last crash was.
func decidingCell(moments []*protocol.Frame) (at protocol.Cell, crashes []scene.Crash) {
	before, end := moments[len(moments)-2], moments[len(moments)-1]
	crashes = scene.CrashesBetween(before, end)
	if len(crashes) > 0 && end.Goal.Kind == protocol.GoalOutlast {
		return crashes[0].Snake.Death.At, crashes
	}
	at = protocol.Cell{X: end.Width / 2, Y: end.Height / 2}
	for _, id := range end.Winners {
		if was, is := before.Snake(id), end.Snake(id); was != nil && is != nil && len(is.Body) > 0 {
			if at = is.Body[0]; is.Score > was.Score {
				break
			}
		}
	}
	return at, crashes
}

// onWall reports whether the room is shown as its big screen.
func (r *room) onWall() bool {
	return r.wall && r.you == 0 && (&ui.Canvas{Grid: r.app.grid}).Scale() > 1
}

// wallCommands show no hints until a key is pressed.
func (r *room) wallCommands() []command {
	a := r.app
	commands := []command{
		on("wall/controls", a.say("hint.controls"), func() { r.wall = false }, "tab"),
		on("wall/leave", a.say("hint.leave"), r.exit.leave, "esc"),
	}
	return append(commands, on("wall/hints", "", func() {
		var said []string
		for _, hint := range a.hints(commands...) {
			said = append(said, hint.Key+" "+hint.Does)
		}
		a.tell(ui.Dotted(said...))
	}, anyKey))
}

func (r *room) drawWall(c *ui.Canvas) {
	if r.fonts == nil && r.app.FontDirs != nil {
		r.fonts = ui.NewFonts(r.app.FontDirs)
	}
	c.Fonts = r.fonts
	w := scene.Wall{Scene: *r.scene(c)}
	w.Followed, w.Distant, w.Details, w.Marks = 0, true, nil, nil
	if waiting := len(r.session.Audience().Line); waiting > 0 {
		w.Marks = []string{c.Say("series.line_count", "count", waiting)}
	}
	if !r.app.settings.HideInvitation {
		w.Link = r.invitation().URL
	}
	switch {
	case !r.between() || r.round.lingering(c.Now):
		c.RedrawAt(r.round.endedAt.Add(lastLook))
		w.Frame, w.Note = r.round.last, ui.Line{}
		w.Play(c)
		if w.WriteAddress(c); w.Frame.Phase == protocol.PhaseCountdown {
			w.Countdown(c)
		} else if w.Frame.Phase == protocol.PhasePaused {
			w.Banner(c, c.Big(c.Say("game.paused"), c.Scale()-1, c.Bounds().W/2, c.Gold())...)
		}
	case !r.drawFinish(c, &w):
		w.Draw(c)
	}
}

// drawFinish replays the deciding moment slowly and from close by. It reports
// false once that is over.
func (r *room) drawFinish(c *ui.Canvas, w *scene.Wall) bool {
	const heldBeats = 2
	moments, since := r.round.finish, r.round.endedAt.Add(lastLook)
	period := time.Duration(max(w.Frame.TickMS, protocol.MinTickMS)) * time.Millisecond * slowMotion
	if len(moments) < 2 || w.Frame.Phase != protocol.PhaseOver || c.Now.Sub(since) >= time.Duration(len(moments)+heldBeats)*period {
		return false
	}
	at := min(c.Beat(since, period), len(moments)-1)
	focus, crashes := decidingCell(moments)
	w.Frame, w.Focus, w.Crashes, w.CloseUp = moments[at], focus, nil, true
	if w.Status, w.Note = c.Say("why.slow_motion"), (ui.Line{}); at == len(moments)-1 {
		w.Crashes = crashes
	}
	w.Play(c)
	w.WriteAddress(c)
	return true
}
