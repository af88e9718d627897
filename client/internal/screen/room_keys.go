package screen

import (
	"slices"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/protocol"
)

func (r *room) controls() controls {
	switch {
	case r.chat.open:
		return r.chat.controls(r)
	case r.exit.saving:
		return controls{commands: []command{on("saving/cancel", r.app.say("hint.cancel"), func() {
			r.exit.saving = false
			r.openMenu()
		}, "esc")}}
	case r.onWall():
		return controls{commands: r.wallCommands()}
	case r.view.Reconnecting:
		return controls{commands: r.offlineCommands()}
	case !r.between():
		return controls{commands: r.playCommands()}
	case r.round.lingering(time.Now()):
		return controls{commands: []command{r.runs.againCommand()}}
	case r.gameOver():
		return controls{commands: slices.Concat(r.againCommands(), r.reviewCommands())}
	}
	if !r.chats() {
		return controls{commands: r.lobbyCommands()}
	}
	return controls{commands: r.lobbyCommands(), paste: r.chat.begin}
}

func (r *room) gameOver() bool { return r.view.Frame.Phase == protocol.PhaseOver && r.solitaire() }

func (r *room) keys(action settings.Action) []string { return r.app.settings.Keys[action] }

func (r *room) offlineCommands() []command {
	a := r.app
	if r.exit.soloGame() {
		return []command{r.quitCommand(), r.menuCommand()}
	}
	return []command{on("offline/leave", a.say("hint.leave"), func() {
		a.ask(a.say("game.confirm_leave_offline"), a.say("hint.leave"), r.close)
	}, "esc")}
}

// playCommands give nothing that could end or hide a shared round to a letter,
// since any letter may lie beside someone's steering keys.
func (r *room) playCommands() []command {
	a, f, own := r.app, r.view.Frame, r.own()
	steering := r.either(func(s protocol.Snake) bool { return s.Alive })
	benched := r.either(func(s protocol.Snake) bool { return s.Benched && !s.Ready })
	resuming := f.Phase == protocol.PhaseWaiting && r.restored() && own != nil && !r.runs.atRest()
	pause := a.say("hint.pause")
	if f.Phase == protocol.PhasePaused {
		pause = a.say("hint.resume")
	}
	return []command{
		r.steerCommand().hintedIf(steering && f.Phase != protocol.PhasePaused),
		on("play/go-on", "", func() { r.session.Steer(own.Dir) }, anyKey).when(resuming),
		r.restartCommand(),
		r.runs.giveUpCommand(),
		on("play/join-in", a.say("hint.join_in"), func() { r.setReady(true) }, "enter").when(benched && r.lateEntry()),
		r.seatCommand(),
		on("play/follow", a.say("hint.follow"), func() { r.camera.next(f) }, a.free("tab")...).when(!steering && len(f.Snakes) > 1),
		on("play/pause", pause, func() { r.request(&protocol.Pause{}) }, r.keys(settings.Pause)...).hintedIf(r.mayPause()).when(!resuming),
		r.quitCommand(),
		r.whyCommand().hintedIf(false).when(!steering || r.alone()),
		r.peopleCommand().hintedIf(!steering).when(own == nil || own.Benched && !steering || r.alone() && !r.closed()),
		helpCommand(a),
		r.menuCommand(),
	}
}

func (r *room) steerCommand() command {
	a := r.app
	keys, title := slices.Concat(a.settings.Keys[:settings.Right+1]...), a.steeringKeys()
	if r.partner != 0 {
		keys, title = append(keys, "up", "down", "left", "right"), a.letterKeys()+"/"+a.say("keys.arrows")
	}
	return command{name: "play/steer", does: a.say("hint.steer"), title: title, keys: keys, press: r.steer}
}

func (r *room) menuCommand() command {
	return on("play/menu", r.app.say("hint.menu"), r.openMenu, "esc")
}

func (r *room) quitCommand() command {
	a, keys := r.app, r.keys(settings.Quit)
	if r.playing() && !r.alone() {
		return on("play/stay", "", func() { a.tell(a.say("game.leave_by_menu")) }, keys...)
	}
	return on("play/save", a.say("hint.save"), r.exit.leave, keys...).hintedIf(r.exit.maySave())
}

// mayRestart reports whether the running round is the player's alone to give up.
func (r *room) mayRestart() bool {
	return r.exit.soloGame() && r.current() && r.view.Frame.Goal.Kind != protocol.GoalEndless
}

func (r *room) restartCommand() command {
	own := r.own()
	crashed := own != nil && !own.Alive && own.Death.Cause != ""
	return on("play/restart", r.app.say("hint.restart"), r.restart, r.app.free("enter", "r")...).when(crashed && r.mayRestart() && !r.runs.atRest())
}

func (r *room) restart() {
	if r.round.restarting {
		return
	}
	round := r.round
	round.restarting = true
	r.requests.add(r.session.Request(&protocol.End{}), func(answer client.Answer) {
		// The bots may have ended the round just then.
		if answer.Err == nil || r.between() {
			r.request(&protocol.Ready{})
		} else {
			round.restarting = false
			r.warnIfRefused(answer)
		}
	})
}

func (r *room) seatCommand() command {
	take := func() { r.requests.add(r.session.TakeSeat(), r.warnIfRefused) }
	does, f := r.app.say("hint.take_seat"), r.view.Frame
	if !r.seatFree() {
		does = r.app.say("hint.get_in_line")
	}
	return on("room/take-seat", does, take, "enter").hintedIf(r.seatFree() || r.current() && !f.Locked).when(r.own() == nil && !r.session.Joined().Queued)
}

func (r *room) whyCommand() command {
	return on("room/why", r.app.say("hint.why"), r.explainCrash, r.keys(settings.Why)...).when(len(r.round.fatal) > 0)
}

func (r *room) replayCommand() command {
	a, id := r.app, r.view.Frame.Replay
	return on("room/replay", a.say("hint.replay"), func() { watchReplay(a, r.server, id) }, a.free("r", "v")...).when(id != "")
}

func (r *room) peopleCommand() command {
	does := r.app.say("hint.people")
	if r.hosts() {
		does = r.app.say("hint.manage")
	}
	return on("room/people", does, r.openPeople, r.app.free("m", "p")...)
}

func (r *room) leaveKeys() []string { return slices.Concat([]string{"esc"}, r.keys(settings.Quit)) }
