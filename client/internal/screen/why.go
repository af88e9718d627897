package screen

import (
	"slices"
	"time"

	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const (
	fatalMS    = 2000
	slowMotion = 3
)

// lastMoments picks one frame for each tick of the two seconds up to a snake's
// latest crash. The last has the wreck.
func lastMoments(recent []*protocol.Frame, id int) []*protocol.Frame {
	var moments []*protocol.Frame
	for i, f := range slices.Backward(recent) {
		if len(moments) == 0 {
			if i > 0 && slices.ContainsFunc(scene.CrashesBetween(recent[i-1], f), func(c scene.Crash) bool { return c.Snake.ID == id }) {
				moments = append(moments, scene.WithWrecks(recent[i-1], f))
			}
			continue
		}
		if crash := moments[0]; f.Round != crash.Round || (crash.Tick-f.Tick)*f.TickMS > max(fatalMS, f.TickMS) {
			break
		}
		if f.Tick < moments[len(moments)-1].Tick {
			moments = append(moments, f)
		}
	}
	slices.Reverse(moments)
	return moments
}

// why shows the moments before the player's crash in slow motion.
type why struct {
	room    *room
	moments []*protocol.Frame
	victim  int
	late    bool
	since   time.Time
	motion  board.Motion
}

func (r *room) explainCrash() {
	if len(r.round.fatal) > 0 {
		r.pauseIfAlone()
		r.app.open(&why{room: r, moments: r.round.fatal, victim: r.round.victim, late: r.round.lateTurn, since: time.Now()})
	}
}

func (w *why) controls() controls {
	a := w.room.app
	return controls{commands: []command{
		on("why/again", a.say("hint.again"), func() { w.since = time.Now() }, w.room.keys(settings.Why)...),
		tip(a.say("hint.back"), "esc"),
		{name: "why/back", keys: []string{anyKey}, press: func(key string) {
			a.close(w)
			// With others playing on, a snake that is back needs that key.
			w.room.steer(key)
		}},
	}}
}

func (w *why) draw(c *ui.Canvas) {
	you, last := w.victim, len(w.moments)-1
	crash := w.moments[last]
	period := time.Duration(max(crash.TickMS, protocol.MinTickMS)) * time.Millisecond * slowMotion
	at := last
	if c.Now.Before(w.since.Add(time.Duration(last) * period)) {
		at = max(c.Beat(w.since, period), 0)
	}
	cam := camera{followed: you}
	cam.track(w.moments[at], you)
	s := scene.Scene{Frame: w.moments[at], You: you, Followed: you, Focus: cam.focus, Motion: &w.motion, Title: c.Say("why.title")}
	s.Details = []ui.Line{c.Bar(12, at, last, c.Accent()), ui.Styled(c.Say("why.slow_motion"), c.Quiet())}
	if at == last {
		s.Crashes = []scene.Crash{{Frame: crash, Snake: crash.Snake(you)}}
	} else if at < 2 {
		s.Label = c.Say("badge.you")
	}
	s.Note = ui.Styled(c.OwnCrash(crash, crash.Snake(you)), c.Danger().Bolder())
	if w.late {
		s.Note = s.Note.Add(" "+c.Say("why.late_turn"), grid.Style{})
	}
	s.Note = c.Beside(s.Note, w.since, w.room.app.hintsOf(w)...)
	s.Play(c)
}
