package room

import (
	"slices"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/match"
)

type simEvent struct {
	name string
	fits func(*simPerson) bool
	run  func(*sim, *simPerson)
}

// events lists each event as often as its weight.
func (s *sim) events() (events []simEvent) {
	always, connected := func(*simPerson) bool { return true }, (*simPerson).connected
	outside := func(p *simPerson) bool { return !p.connected() }
	add := func(weight int, name string, fits func(*simPerson) bool, run func(*sim, *simPerson)) {
		events = append(events, slices.Repeat([]simEvent{{name, fits, run}}, weight)...)
	}
	add(14, "joins", outside, (*sim).join)
	add(30, "resumes", func(p *simPerson) bool { return !p.connected() && p.resume != "" }, (*sim).resume)
	add(1, "resumes over a live socket", func(p *simPerson) bool { return p.connected() && p.resume != "" }, (*sim).resume)
	add(24, "loads", func(p *simPerson) bool { return !p.connected() && len(s.savesOf(p)) > 0 }, (*sim).load)
	add(8, "goes on in another window", func(p *simPerson) bool {
		return p.connected() && len(s.savesOf(p)) > 0 && len(s.people) <= simPeople
	}, (*sim).goOnElsewhere)
	add(10, "saves", connected, (*sim).save)
	add(24, "is ready", connected, func(_ *sim, p *simPerson) { p.link.send(&protocol.Ready{}) })
	add(24, "turns", connected, (*sim).turn)
	add(3, "pauses", connected, func(s *sim, p *simPerson) {
		p.link.send(&protocol.Pause{Paused: simPick(s, nil, new(false))})
	})
	add(2, "ends the round", connected, func(_ *sim, p *simPerson) { p.link.send(&protocol.End{}) })
	add(1, "is not ready", connected, func(_ *sim, p *simPerson) { p.link.send(&protocol.Ready{Ready: new(false)}) })
	add(1, "hands over", connected, func(s *sim, p *simPerson) { p.link.send(&protocol.Promote{ID: s.random.IntN(8)}) })
	add(1, "lifts a ban", connected, func(s *sim, p *simPerson) { p.link.send(&protocol.Unban{ID: s.random.IntN(8)}) })
	add(1, "chats", connected, func(_ *sim, p *simPerson) { p.link.send(&protocol.Chat{Text: "again?"}) })
	add(4, "leaves", connected, (*sim).leave)
	add(4, "is cut", connected, func(s *sim, p *simPerson) { p.link.room.core.Disconnect(p.link.member, s.now) })
	add(3, "stalls", connected, func(_ *sim, p *simPerson) { p.link.stalled = true })
	add(10, "reads again", func(p *simPerson) bool { return p.connected() && p.link.stalled }, func(_ *sim, p *simPerson) { p.link.stalled = false })
	add(2, "kicks", connected, (*sim).kick)
	add(1, "locks", connected, func(s *sim, p *simPerson) { p.link.send(&protocol.Lock{Locked: s.oneIn(2)}) })
	add(1, "sets up", connected, func(s *sim, p *simPerson) {
		p.link.send(&protocol.Setup{Mode: simPick(s, simModes()...).Name, Speed: simPick(s, "", protocol.Easy, protocol.Hard, protocol.Rising)})
	})
	add(2, "sets up an evening", connected, func(s *sim, p *simPerson) {
		p.link.send(&protocol.Setup{Rounds: simPick(s, nil, new(0), new(1), new(3)), Teams: simPick(s, nil, nil, new(0), new(2)), Mix: simPick(s, nil, new(true))})
	})
	add(3, "starts the round", connected, func(_ *sim, p *simPerson) { p.link.send(&protocol.Start{}) })
	add(3, "arranges teams", connected, func(s *sim, p *simPerson) { p.link.send(&protocol.Team{ID: s.random.IntN(6), Team: s.random.IntN(4)}) })
	add(1, "picks a colour", connected, func(s *sim, p *simPerson) { p.link.send(&protocol.Color{Color: s.random.IntN(5)}) })
	add(3, "a moment passes", always, func(s *sim, _ *simPerson) { s.pass(time.Duration(s.random.IntN(300))*time.Millisecond, 2) })
	add(14, "seconds pass", always, func(s *sim, _ *simPerson) { s.pass(time.Duration(s.random.IntN(12_000))*time.Millisecond, 5) })
	add(2, "a seat's hold passes", always, func(s *sim, _ *simPerson) { s.pass(protocol.SeatHold, 16) })
	add(30, "runs the course", (*simPerson).onCourse, (*sim).runCourse)
	add(16, "midnight passes", (*simPerson).onCourse, (*sim).passMidnight)
	add(1, "server stalls", always, (*sim).stallServer)
	add(5, "database changes", always, func(s *sim, _ *simPerson) {
		s.disk.health = simPick(s, simSound, simSound, simSound, simStalled, simDown, simAmbiguous)
	})
	add(1, "server restarts", always, (*sim).restart)
	add(2, "server crashes", always, (*sim).crash)
	return events
}

func (s *sim) join(p *simPerson) {
	e := Entrant{Name: p.name, Player: p.player, Watch: s.oneIn(6), Bot: s.oneIn(20), Quick: s.oneIn(4), Color: simPick(s, nil, new(1))}
	open := slices.DeleteFunc(slices.Clone(s.rooms), func(r *simRoom) bool { return r.core.Ended() })
	if len(open) > 0 && !s.oneIn(5) {
		r := simPick(s, open...)
		if r.listing.Players >= r.listing.MaxPlayers && !s.oneIn(4) {
			e.Watch, e.Queue = true, true
		}
		s.enter(p, r, e)
		return
	}
	r := s.newRoom("")
	r.core = New(r.name, s.anyRules(), r.env())
	s.enter(p, r, e)
}

func (s *sim) resume(p *simPerson) {
	secret := p.resume
	p.resume = ""
	for _, r := range s.rooms {
		if r.name != OfResume(secret) || r.core.Ended() {
			continue
		}
		old, claim := p.link, r.claims[p.seat]
		// A crash may have lost the seat, and given its number to someone else.
		held := claim != nil && claim.secretHash == Hash(secret) && !claim.expired(s.now)
		if back := s.enter(p, r, Entrant{Resume: secret}); back != held {
			s.failf("seat %d is held: %v, but was given back: %v", p.seat, held, back)
		} else if back {
			s.counts["resumed"]++
		}
		if old.room == r {
			r.core.Disconnect(old.member, s.now) // the old socket's late goodbye
		}
	}
}

func (s *sim) save(p *simPerson) {
	r := p.link.room
	if save, _ := r.core.Save(p.link.member, s.now); save != nil {
		stored := r.capture(save)
		if stored.Data = save.State.Encode(); s.disk.health == simSound {
			s.disk.putSave(stored).acknowledged = true
		}
	}
}

func (s *sim) savesOf(p *simPerson) (ids []string) {
	for key := range s.disk.saves {
		if key.player == p.player {
			ids = append(ids, key.id)
		}
	}
	slices.Sort(ids)
	return ids
}

// load takes up any save of the token, even one that another connection is playing.
func (s *sim) load(p *simPerson) {
	save := s.disk.saves[simSaveKey{p.player, simPick(s, s.savesOf(p)...)}]
	r, e, state := s.newRoom(""), Entrant{Name: simPick(s, p.name, "Viper"), Player: p.player}, s.read(save.Data)
	core, err := JoinSaved(r.name, Loaded{save.ID, state, len(s.disk.attempts[state.ResultRound()]) > 0}, r.env(), &e, s.now)
	if err != nil {
		s.failf("a save does not load: %v", err)
	}
	r.adopt(core, state, save.round)
	if !s.enter(p, r, e) {
		s.failf("the owner of a save is refused")
	}
	s.counts["loaded"]++
}

// goOnElsewhere leaves the first connection with state that is no longer the newest.
func (s *sim) goOnElsewhere(p *simPerson) {
	window := &simPerson{name: p.name, player: p.player}
	s.people = append(s.people, window)
	s.load(window)
	s.turn(window)
	s.save(window)
}

func (s *sim) turn(p *simPerson) {
	turn := &protocol.Turn{Dir: simPick(s, protocol.Up, protocol.Right, protocol.Down, protocol.Left)}
	if game := simGame(p.link.room.core); game != nil && !s.oneIn(3) {
		turn.Dir = match.WireDir(s.bot.Move(game, p.link.seat))
	}
	if s.oneIn(2) {
		turn.Tick = max(0, p.link.room.core.lineup.round.tick()+simPick(s, -1, 0, 1, 1, 2, 3, 10))
	}
	r := p.link.room
	before, plays := r.playedAt, p.link.member.seat != nil && r.core.lineup.round.plays(p.link.member.seat)
	if r.round(); plays {
		before, r.playedAt = r.playedAt, s.now
	}
	if !p.link.send(turn) {
		r.playedAt = before
	}
}

func (s *sim) leave(p *simPerson) {
	p.link.send(&protocol.Leave{})
	p.link.room.release(p.link.seat)
}

func (s *sim) kick(p *simPerson) {
	r := p.link.room
	id := s.random.IntN(r.core.lineup.roster.State().LastID + 2)
	if !p.link.send(&protocol.Kick{ID: id}) {
		return
	}
	for id := range r.claims {
		if r.core.lineup.roster.Seats().WithID(id) == nil {
			r.release(id)
		}
	}
}

func (s *sim) stallServer(*simPerson) {
	s.now = s.now.Add(simPick(s, time.Second, 15*time.Second, 6*time.Minute))
	for _, r := range s.rooms {
		r.core.Wake(s.now)
	}
}

func (s *sim) restart(*simPerson) {
	boards, day := map[string][]byte{}, calendar.DayOf(s.now)
	for _, r := range s.rooms {
		if !r.core.Ended() && r.core.lineup.roster.People() > 0 {
			boards[r.name] = simSnapshot(r.core)
		}
		r.core.Stop(protocol.Errorf(protocol.CodeRoomMoved, "Reconnect."), s.now)
	}
	s.checkAllStored()
	s.boot()
	for _, r := range s.rooms {
		redealt := r.core.awaitsCourse() && calendar.DayOf(s.now) != day
		if board, ok := boards[r.name]; ok && !redealt && !simSameBoard(board, simGame(r.core)) {
			s.failf("room %s has another board after a restart", r.name)
		}
		delete(boards, r.name)
	}
	if len(boards) > 0 {
		s.failf("a restart lost %d rooms", len(boards))
	}
}

// simSameBoard compares games apart from who is away.
func simSameBoard(snapshot []byte, game *engine.Game) bool {
	before, err := engine.Restore(snapshot)
	if err != nil || game == nil {
		return len(snapshot) == 0 && game == nil
	}
	after := game.Clone()
	for _, snake := range after.Snakes() {
		before.SetAway(snake.ID(), false)
		after.SetAway(snake.ID(), false)
	}
	return slices.Equal(before.Snapshot(), after.Snapshot())
}

// crash loses whatever the disk has not got to.
func (s *sim) crash(*simPerson) {
	s.disk.forgetQueue()
	s.owed = nil
	for _, p := range s.people {
		if p.connected() {
			p.link.closed = true
		}
	}
	s.boot()
}

func simGame(c *Core) *engine.Game {
	if m := c.lineup.round.match; m != nil {
		return m.Game()
	}
	return nil
}

func simSnapshot(c *Core) []byte {
	if game := simGame(c); game != nil {
		return game.Snapshot()
	}
	return nil
}
