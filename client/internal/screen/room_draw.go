package screen

import (
	"slices"
	"strings"
	"time"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// The own snake is pointed out for this long after it appears.
const labelMS = 1000

func (r *room) draw(c *ui.Canvas) {
	c.RedrawAt(r.view.Until)
	s := r.scene(c)
	switch {
	case !r.between():
		r.drawPlay(c, s)
	case r.round.lingering(c.Now):
		c.RedrawAt(r.round.endedAt.Add(lastLook))
		s.Frame, s.Note = r.round.last, r.crashNote(c)
		s.Play(c)
	case r.view.Frame.Phase == protocol.PhaseOver && r.solitaire():
		r.drawGameOver(c, s)
	default:
		r.drawGathering(c, s)
	}
	if r.view.Reconnecting && r.app.top() == screen(r) {
		r.drawReconnecting(c)
	}
}

func (r *room) drawReconnecting(c *ui.Canvas) {
	advice := c.Say("game.seat_held", "count", int(protocol.SeatHold.Seconds()))
	hints := []ui.Hint{{Key: "Esc", Does: c.Say("hint.leave")}}
	if r.exit.saving {
		advice, hints = c.Say("saves.awaiting_server"), []ui.Hint{{Key: "Esc", Does: c.Say("hint.cancel")}}
	} else if r.exit.soloGame() {
		hints = []ui.Hint{r.saveHint(c), {Key: "Esc", Does: c.Say("hint.menu")}}
	}
	lines := append([]ui.Line{ui.Styled(c.Say("game.reconnecting"), c.Gold())}, ui.Wrapped(advice, c.DialogWidth(), c.Quiet())...)
	c.Message(c.Bounds(), "", lines, hints...)
}

func (r *room) scene(c *ui.Canvas) *scene.Scene {
	f := r.view.Frame
	mode, where := c.Mode(f.Mode), c.Speed(f.Speed)
	if f.Pending {
		mode, where = "", ""
	}
	if !r.closed() && !r.app.settings.HideInvitation {
		where = c.Say("lobby.room", "room", shortName(r.session.Joined().Room, f.Private))
	}
	return &scene.Scene{
		Frame: f, You: r.you, Followed: r.camera.followed, Focus: r.camera.focus, Crashes: r.round.crashes, Best: r.round.bestScore(f),
		Title: ui.Dotted(mode, where), Goal: scene.Goal(c, f), Details: []ui.Line{r.roundTrip(c)},
		Alert: r.storageAlert(c), Marks: r.marks(c),
	}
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
	var unranked string
	if f := r.view.Frame; !f.Ranked && !f.Pending {
		unranked = scene.UnrankedMark(c, f.Unranked)
	}
	columns := playColumns
	if r.between() {
		columns = c.Stage().W - grid.Width(unranked) - len(" · ") - 2
	}
	return []string{unranked, scene.Watchers(c, r.session.Audience(), columns)}
}

// closed reports whether the room is the player's alone, so that its name is of no use.
func (r *room) closed() bool {
	return r.alone() && (r.trip.own || inner(r.server) && r.app.hosting.URL == "")
}

// shortName drops a private room's secret ending.
func shortName(name string, private bool) string {
	if i := strings.LastIndex(name, "--"); private && i > 0 {
		return name[:i]
	}
	return name
}

func (r *room) roundTrip(c *ui.Canvas) ui.Line {
	const slow = 250 * time.Millisecond
	if inner(r.server) && r.server.ScreenLag == nil {
		return nil
	}
	style := c.Quiet()
	if r.view.RTT > slow {
		style = c.Danger()
	}
	return ui.Styled(c.Say("game.round_trip_ms", "ms", r.view.RTT.Milliseconds()), style)
}

func (r *room) drawPlay(c *ui.Canvas, s *scene.Scene) {
	a, f, own := r.app, r.view.Frame, r.own()
	s.Hints, s.Note = r.playHints(c), r.crashNote(c)
	if own != nil && len(f.Snakes) > 1 &&
		(f.Phase != protocol.PhasePlaying || !own.Alive || (f.Tick-r.round.enteredAt)*f.TickMS < labelMS) {
		s.Label = c.Say("badge.you")
	}
	s.Play(c)
	switch {
	case a.top() != screen(r) || r.view.Reconnecting:
	case r.exit.saving:
		s.Banner(c, ui.Styled(c.Say("saves.saving"), c.Strong()))
	case f.Phase == protocol.PhaseCountdown:
		s.Countdown(c)
	case f.Phase == protocol.PhasePaused:
		s.Banner(c, ui.Styled(c.Say("game.paused"), c.Gold()))
	case f.Phase == protocol.PhaseWaiting && r.restored():
		s.Banner(c, ui.Styled(c.Say("saves.restored"), c.Gold()), s.Restored(c), ui.Plain(c.Say("saves.press_to_go_on")))
	case f.Phase == protocol.PhaseWaiting && own != nil:
		s.Banner(c, ui.Styled(c.Say("game.press_to_start"), c.Strong()))
	}
}

// restored reports whether the round on show came from a save.
func (r *room) restored() bool { return r.trip.join.Load != "" && r.view.Frame.Round == r.firstRound }

func (r *room) playHints(c *ui.Canvas) []ui.Hint {
	a, f, own := r.app, r.view.Frame, r.own()
	steering := own != nil && own.Alive
	pause := ui.Hint{Key: a.keyOf(settings.Pause), Does: c.Say("hint.pause")}
	if f.Phase == protocol.PhasePaused {
		pause.Does = c.Say("hint.resume")
	}
	return []ui.Hint{
		ui.Hint{Key: a.steeringKeys(), Does: c.Say("hint.steer")}.When(steering && f.Phase != protocol.PhasePaused),
		ui.Hint{Key: "Enter", Does: c.Say("hint.join_in")}.When(own != nil && own.Benched && !own.Ready),
		r.seatHint(c),
		ui.Hint{Key: "Tab", Does: c.Say("hint.follow")}.When(!steering && len(f.Snakes) > 1),
		pause.When(r.mayPause()),
		r.saveHint(c),
		{Key: "?", Does: c.Say("hint.help")},
		{Key: "Esc", Does: c.Say("hint.menu")},
	}
}

func (r *room) saveHint(c *ui.Canvas) ui.Hint {
	return ui.Hint{Key: r.app.keyOf(settings.Quit), Does: c.Say("hint.save")}.When(r.exit.maySave())
}

func (r *room) seatHint(c *ui.Canvas) ui.Hint {
	return ui.Hint{Key: "Enter", Does: c.Say("hint.take_seat")}.When(r.seatFree())
}

// crashNote is nil unless the own snake is dead.
func (r *room) crashNote(c *ui.Canvas) ui.Line {
	own := r.own()
	if own == nil || own.Death.Cause == "" {
		return nil
	}
	note := ui.Styled(c.OwnCrash(r.view.Frame, own), c.Danger().Bolder())
	if r.round.lateTurn {
		note = note.Add(" "+c.Say("why.late_turn"), grid.Style{})
	}
	if r.between() {
		return note
	}
	return slices.Concat(note, ui.Plain("  "), c.Hints(c.Bounds().W, r.whyHint(c)))
}

func (r *room) whyHint(c *ui.Canvas) ui.Hint {
	return ui.Hint{Key: r.app.keyOf(settings.Why), Does: c.Say("hint.why")}.When(len(r.round.fatal) > 0)
}

func (r *room) replayHint(c *ui.Canvas) ui.Hint {
	return ui.Hint{Key: "R", Does: c.Say("hint.replay")}.When(r.view.Frame.Replay != "")
}

func (r *room) drawGameOver(c *ui.Canvas, s *scene.Scene) {
	const sparkle, celebration = 150 * time.Millisecond, 20 * time.Second
	own := r.own()
	ending := scene.Ending{Snake: own, NewBest: r.round.newBest(r.view.Frame, r.you), LateTurn: r.round.lateTurn}
	if own.Death.Cause == "" && c.Now.Sub(r.round.endedAt) < celebration {
		ending.Sparkle = c.Beat(r.round.endedAt, sparkle)
	}
	s.Frame = r.round.last
	s.Note = c.Hints(c.Bounds().W-2, r.whyHint(c), r.replayHint(c), ui.Hint{Key: "?", Does: c.Say("hint.help")})
	area := s.Play(c)
	if r.app.top() == screen(r) {
		s.GameOver(c, area, ending, ui.Hint{Key: "Enter", Does: c.Say("hint.yes")}, ui.Hint{Key: "Esc", Does: c.Say("hint.no")})
	}
}

func (r *room) drawGathering(c *ui.Canvas, s *scene.Scene) {
	own := r.own()
	s.Hints = []ui.Hint{
		ui.Hint{Key: "Enter", Does: c.Say("hint.ready")}.When(own != nil && !own.Ready),
		ui.Hint{Key: "Enter", Does: c.Say("hint.not_ready")}.When(own != nil && own.Ready && r.current()),
		r.seatHint(c),
		{Key: "T", Does: c.Say("hint.chat")},
		ui.Hint{Key: "M", Does: c.Say("hint.manage")}.When(r.hosts()),
		r.replayHint(c), r.whyHint(c),
		ui.Hint{Key: "M", Does: c.Say("hint.people")}.When(!r.hosts()),
		{Key: "Esc", Does: c.Say("hint.leave")},
	}
	if r.chat.line != nil {
		s.Hints = []ui.Hint{{Key: "Enter", Does: c.Say("hint.send")}, {Key: "Esc", Does: c.Say("hint.cancel")}}
	}
	g := scene.Gathering{Scene: *s, Hidden: r.app.settings.HideInvitation, Chat: r.chat.said, Typing: r.chat.line}
	g.NewBest = r.round.newBest(r.view.Frame, r.you)
	if !r.closed() {
		g.Invitation = r.app.invitation(r.server, r.session.Joined())
	}
	g.Draw(c)
}
