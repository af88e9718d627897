package screen

import (
	"context"

	"snake.example/snake/client/internal/settings"
	"snake.example/snake/protocol"
)

func (r *room) againCommands() []command {
	a := r.app
	if r.runs.active() {
		return r.runs.overCommands()
	}
	return []command{
		on("over/again", a.say("hint.yes"), func() { r.request(&protocol.Ready{}) }, a.free("enter", "y")...),
		on("over/leave", a.say("hint.no"), r.exit.leave, append(r.leaveKeys(), a.free("n")...)...),
	}
}

func (r *room) reviewCommands() []command {
	return []command{r.whyCommand(), r.replayCommand(), r.peopleCommand().when(!r.runs.active() || !r.closed()), helpCommand(r.app)}
}

// lobbyCommands leave the steering keys without a meaning, as some may still come.
func (r *room) lobbyCommands() []command {
	a, f, ways := r.app, r.view.Frame, r.invitation()
	unready, evening := r.either(func(s protocol.Snake) bool { return !s.Ready }), eveningOf(f).planned()
	hold, other := a.say("hint.hold"), a.say("hint.last_round")
	if f.Series != nil && f.Series.Held {
		hold = a.say("hint.go_on")
	}
	if r.lastRound {
		other = a.say("hint.standings")
	}
	bigScreen := on("lobby/big-screen", a.say("hint.big_screen"), r.openBigScreen, a.free("b", "f")...).when(a.Browse != nil && ways.TV != "")
	leading := evening && r.hosts() && f.Phase == protocol.PhaseLobby
	return []command{
		on("lobby/ready", a.say("hint.ready"), func() { r.setReady(true) }, "enter").when(unready),
		on("lobby/not-ready", a.say("hint.not_ready"), func() { r.setReady(false) }, "enter").when(r.own() != nil && !unready && r.current()),
		r.seatCommand(),
		bigScreen.when(leading),
		on("lobby/start", a.say("hint.start_now"), func() { r.request(&protocol.Start{}) }, a.free("g", "n")...).hintedIf(evening).when(r.hosts() && r.current()),
		on("lobby/hold", hold, r.toggleHold, r.keys(settings.Pause)...).when(r.hosts() && r.betweenRounds()),
		r.peopleCommand().when(r.hosts() && evening),
		on("lobby/last-round", other, func() { r.lastRound = !r.lastRound }, a.free("tab")...).when(f.Series != nil && f.Phase == protocol.PhaseOver),
		on("lobby/chat", a.say("hint.chat"), r.chat.begin, a.free("t", "/")...).when(r.chats()),
		r.peopleCommand().when(r.hosts() && !evening),
		r.replayCommand(), r.whyCommand(),
		on("lobby/color", a.say("hint.color"), func() { r.openColors(r.session) }, a.free("o", "i")...).when(r.mayChooseColor()),
		copying(a, "lobby/copy", ways.URL, ways.TV, ways.Command, ways.SSH),
		r.peopleCommand().when(!r.hosts()),
		bigScreen.when(!leading),
		on("lobby/leave", a.say("hint.leave"), r.exit.leave, r.leaveKeys()...),
	}
}

func (r *room) toggleHold() { r.request(&protocol.Pause{Paused: new(!r.view.Frame.Series.Held)}) }

func (r *room) openBigScreen() {
	a, link := r.app, r.invitation().TV
	background(a.tasks.life, a, func(context.Context) (struct{}, error) { return struct{}{}, a.Browse(link) }, func(_ struct{}, err error) {
		if a.settings.HideInvitation {
			link = a.say("invite.hidden")
		}
		if err != nil {
			a.alert(a.say("invite.big_screen"), a.say("invite.no_browser", "reason", err, "link", link))
		} else {
			a.tell(a.say("invite.opened"))
		}
	})
}
