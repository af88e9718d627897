package screen

import (
	"strings"
	"time"

	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// The own snake is pointed out for this long after it appears.
const labelMS = 1000

func (r *room) draw(c *ui.Canvas) {
	c.RedrawAt(r.view.Until)
	if r.second != nil {
		c.RedrawAt(r.second.view.Until)
	}
	r.runs.keepFresh(c)
	s := r.scene(c)
	switch {
	case r.onWall():
		r.drawWall(c)
	case !r.between():
		r.drawPlay(c, s)
	case r.round.lingering(c.Now):
		c.RedrawAt(r.round.endedAt.Add(lastLook))
		s.Frame, s.Note = r.round.last, r.crashNote(c)
		s.Play(c)
	case r.gameOver():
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
	if r.exit.saving {
		advice = c.Say("saves.awaiting_server")
	}
	lines := append([]ui.Line{ui.Styled(c.Say("game.reconnecting"), c.Gold())}, ui.Wrapped(advice, c.DialogWidth(), c.Quiet())...)
	c.Message(c.Bounds(), "", lines, r.app.hintsOf(r)...)
}

func (r *room) scene(c *ui.Canvas) *scene.Scene {
	f := r.view.Frame
	mode, where, private := c.Mode(f.Mode), c.Speed(f.Speed), ""
	if f.Pending {
		mode, where = "", ""
	}
	if f.Day != "" {
		where = f.Day
	}
	if !r.closed() && !r.app.settings.HideInvitation {
		where = c.Say("lobby.room", "room", shortName(r.session.Joined().Room, f.Private))
		if f.Private { // a public room may have the same name
			private = c.Say("badge.private")
		}
	}
	s := &scene.Scene{
		Frame: f, You: r.you, Followed: r.camera.followed, Focus: r.camera.focus, Crashes: r.round.crashes, Best: r.round.record.score(f),
		Title: ui.Dotted(mode, c.SeriesProgress(f), where, private), Goal: scene.Goal(c, f), Details: []ui.Line{r.roundTrip(c)},
		Alert: r.storageAlert(c), Marks: r.marks(c), Motion: &r.round.motion, Status: r.status(c),
	}
	if s.Ghosts, s.Ahead = r.runs.ghosts(c), r.view.Ahead; r.partner != 0 {
		s.Second = scene.Second{ID: r.partner, Focus: r.second.camera.focus}
	}
	return s
}

// closed reports whether the room is the player's alone, so that its name is of no use.
func (r *room) closed() bool {
	return r.undisturbed() && (r.trip.own || inner(r.server) && r.app.places.hosting.URL == "")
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
	s.Hints, s.Note = a.hintsOf(r), r.crashNote(c)
	r.pointOut(c, s)
	if f.Phase == protocol.PhaseCountdown && f.Tick == 0 && eveningOf(f).planned() {
		s.Note = r.briefing(c)
	}
	// A banner would hide the way that the player is planning.
	planning := r.runs.active() && f.Phase == protocol.PhaseWaiting && !r.exit.saving
	if planning {
		s.Status = c.Say("game.press_to_start")
	}
	s.Play(c)
	switch {
	case a.top() != screen(r) || r.view.Reconnecting || planning:
	case r.exit.saving:
		s.Banner(c, ui.Styled(c.Say("saves.saving"), c.Strong()))
	case f.Phase == protocol.PhaseCountdown:
		s.Countdown(c)
	case f.Phase == protocol.PhasePaused:
		s.Banner(c, ui.Styled(c.Say("game.paused"), c.Gold()))
	case f.Phase == protocol.PhaseWaiting && r.restored():
		lines := append([]ui.Line{ui.Styled(c.Say("saves.restored"), c.Gold())}, s.Restored(c)...)
		s.Banner(c, append(lines, ui.Plain(c.Say("saves.press_to_go_on")))...)
	case f.Phase == protocol.PhaseWaiting && own != nil:
		s.Banner(c, ui.Styled(c.Say("game.press_to_start"), c.Strong()))
	}
}

// restored reports whether the round on show came from a save.
func (r *room) restored() bool { return r.trip.join.Load != "" && r.view.Frame.Round == r.firstRound }

func (r *room) drawGameOver(c *ui.Canvas, s *scene.Scene) {
	const sparkle, celebration = 150 * time.Millisecond, 20 * time.Second
	own := r.own()
	ending := scene.Ending{Snake: own, NewBest: r.round.record.beaten, LateTurn: r.round.lateTurn}
	if own.Death.Cause == "" && c.Now.Sub(r.round.endedAt) < celebration {
		ending.Sparkle = c.Beat(r.round.endedAt, sparkle)
	}
	s.Frame = r.round.last
	s.Note = c.Hints(c.Bounds().W-2, r.app.hints(r.reviewCommands()...)...)
	area := s.Play(c)
	switch {
	case r.app.top() != screen(r):
	case r.runs.active():
		s.CourseOver(c, area, r.runs.ending(c, ending), r.app.hints(r.againCommands()...)...)
	default:
		s.GameOver(c, area, ending, r.app.hints(r.againCommands()...)...)
	}
}

func (r *room) drawGathering(c *ui.Canvas, s *scene.Scene) {
	s.Hints = r.app.hintsOf(r)
	g := scene.Gathering{Scene: *s, Hidden: r.app.settings.HideInvitation, Chat: r.chat.said, Typing: r.chat.typing()}
	g.NewBest, g.Invitation = r.round.record.beaten, r.invitation()
	g.LastRound = r.lastRound
	g.Draw(c)
}

func (r *room) invitation() protocol.Invitation {
	if r.closed() {
		return protocol.Invitation{}
	}
	return r.app.places.invitation(r.server, r.session.Joined())
}
