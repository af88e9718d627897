package hub

import (
	"fmt"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/quota"
)

const crowded = `,"options":{"private":true,"width":64,"height":64,"max_players":100,"bots":100}`

func TestEachKindOfSlotIsTakenAndReturnedTenTimesOver(t *testing.T) {
	const share, full = protocol.CodeShareUsed, protocol.CodeServerFull
	for _, slot := range []struct {
		kind         string
		set          func(*quota.Limits)
		room, fields string
		// held slots are taken by dropping the connection.
		held  bool
		limit int
		code  protocol.Code
	}{
		{"3 connections", func(l *quota.Limits) { l.PerAddress = 3 }, "stage", "", false, 3, protocol.CodeTooManyConnections},
		{"share of 5 rooms", func(l *quota.Limits) { l.Rooms = 20 }, "", private, false, 5, share},
		{"limit of 4 rooms", func(l *quota.Limits) { l.Rooms = 4 }, "", private, true, 3, full},
		{"share of 200 bots", func(l *quota.Limits) { l.Bots = 800 }, "", crowded, true, 2, share},
		{"limit of 32 bots", func(l *quota.Limits) { l.Bots = 32 }, "", private, false, 3, full},
		{"share of 100000 board cells", func(l *quota.Limits) { l.Cells = 400_000 }, "", `,"options":{"private":true,"width":200,"height":200}`, false, 2, share},
		{"share of 10 watchers", func(l *quota.Limits) { l.Watchers = 40 }, "stage", watches, false, 10, share},
		{"limit of 3 watchers", func(l *quota.Limits) { l.Watchers = 3 }, "stage", watches, false, 3, protocol.CodeWatchersFull},
		{"share of 8 held seats", func(*quota.Limits) {}, "stage", "", true, 8, share},
	} {
		t.Run(slot.kind, func(t *testing.T) {
			limits := defaultLimits()
			slot.set(&limits)
			h := startHub(t, limits)
			a := h.from(1)
			go h.from(2).join("stage", `,"mode":"arena","steps":true`).drain()
			before := h.quota.Used()
			for range 10 {
				var players []*player
				for range slot.limit {
					p := a.join(slot.room, "%s", slot.fields)
					if players = append(players, p); slot.held {
						p.drop()
						h.awaitConnections(1)
					}
				}
				a.refused(slot.room, slot.fields, slot.code, slot.kind)
				if slot.code == share {
					h.from(3).join(slot.room, "%s", slot.fields).leave()
				}
				for _, p := range players {
					if slot.held {
						p = a.resume(p)
					}
					p.leave()
				}
				h.awaitConnections(1)
			}
			equal(t, h.quota.Used(), before)
			equal(t, h.listed(), "stage:1")
			equal(t, valueOf(h.metrics.Players)+valueOf(h.metrics.Watchers), 1)
		})
	}
}

func TestIdleRoomsStayChargedWhoeverRenewsThemAndThroughARestart(t *testing.T) {
	dir, limits := t.TempDir(), defaultLimits()
	limits.Bots = 1200
	h := startHubIn(t, dir, limits)
	seats := []*player{h.from(1).join("", crowded), h.from(1).join("", crowded), h.from(1).join("", crowded)}
	for range 2 {
		for _, p := range seats {
			h.from(2).resume(p).drop()
		}
		h.from(1).refused("", crowded, protocol.CodeShareUsed, "share of 300 bots")
		h.from(2).join("", crowded).leave()
		h.stop()
		h = startHubIn(t, dir, limits)
	}
}

func TestARoomStoredWithoutAnOwnerIsChargedToWhoeverComesFirst(t *testing.T) {
	dir, limits := t.TempDir(), defaultLimits()
	limits.PerAddress = 0
	h := startHubIn(t, dir, limits)
	p := h.from(1).join("friday", "")
	h.stop()
	h = startHubIn(t, dir, defaultLimits())
	h.from(2).refused("", `,"resume":"wrong@friday"`, protocol.CodeUnknownResume, "")
	h.from(3).resume(p)
	h.from(4).join("friday", "")
	equal(t, h.rooms.find("friday").reservation.Account(), h.from(3).account())
}

func TestALoadedGameAndAChangeOfModeKeepToTheShare(t *testing.T) {
	limits := defaultLimits()
	limits.Rooms, limits.Cells = 16, 4*66_000
	h := startHub(t, limits)
	a := h.from(1)
	p := a.join("", token+`,"mode":"classic","options":{"width":180,"height":180}`)
	p.send(`{"type":"ready"}`)
	p.awaitFrame(func(f *protocol.Frame) bool { return f.Phase == protocol.PhaseWaiting })
	p.send(`{"type":"save"}`)
	load := token + fmt.Sprintf(`,"load":%q`, await[*protocol.Saved](p).ID)
	a.join("", "%s", load)
	a.refused("", load, protocol.CodeShareUsed, "66000 board cells")
	h.from(2).join("", "%s", load)

	host := a.join("friday", "")
	host.send(`{"type":"setup","mode":"pond"}`)
	equal(t, await[*protocol.Error](host).Code, protocol.CodeShareUsed)
}

func TestAnAddressThatTakesTooMuchTimeSlowsOnlyItself(t *testing.T) {
	const giant = `,"steps":true,"mode":"arena","options":{"private":true,"width":256,"height":256,"bots":100,"tick_ms":20}`
	limits := defaultLimits()
	limits.Processors = 0.1 // so that even a busy machine gives the giants more than their share
	h := startHub(t, limits)
	hog, neighbour := h.from(1), h.from(2)
	race := neighbour.join("", `,"options":{"countdown":0,"target":10000}`)
	race.send(`{"type":"ready"}`)
	go race.drain()
	for range 6 {
		if p, refusal := hog.try("", giant); refusal == nil {
			go p.drain()
		}
	}
	eventually(t, "the giants to be slowed", func() bool { return hog.account().Overdrawn() && valueOf(h.metrics.TicksPostponed) > 0 })
	hog.refused("", private, protocol.CodeShareUsed, "share of the server's time")
	hog.join(race.Room, watches)
	equal(t, neighbour.account().Overdrawn(), false)
	neighbour.join("", private)
}

func TestSixtyPeopleAndATournamentBehindOneAddressMeetNoShare(t *testing.T) {
	limits := defaultLimits()
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		limits.Processors *= 8 // the race detector makes all work that much dearer
	}
	h := startHub(t, limits)
	school, modes := h.from(1), engine.Modes()
	var class []*player
	sitDown := func(seat func(i int) *player) {
		for i := range 60 {
			p := seat(i)
			class = append(class, p)
			p.send(`{"type":"ready"}`)
			p.send(`{"type":"turn","dir":"up"}`)
			go p.drain()
		}
	}
	newGame := func(i int) *player {
		return school.join("", `,"steps":true,"mode":%q,"speed":"hard","options":{"private":true,"countdown":0,"bots":8,"bot_level":%q}`,
			modes[i%len(modes)].Name, []string{"easy", "normal", "hard"}[i/len(modes)%3])
	}
	dropAll := func() {
		for _, p := range class {
			p.drop()
		}
		h.awaitConnections(0)
	}
	// A tournament's bots answer at once, so its games take all the time they can get.
	playTournament := func() {
		for range 3 {
			bot := school.join("", `,"bot":true,"mode":"pond","options":{"private":true,"lockstep":true,"countdown":0,"width":20,"height":20}`)
			bot.send(`{"type":"ready"}`)
			for end := time.Now().Add(700 * time.Millisecond); time.Now().Before(end); {
				if f := await[*protocol.Frame](bot); f.Phase == protocol.PhasePlaying {
					bot.send(`{"type":"turn","dir":"right","tick":%d}`, f.Tick+1)
				}
			}
			bot.leave()
			equal(t, school.account().Overdrawn(), false)
		}
	}
	sitDown(newGame)
	playTournament()
	dropAll()
	sitDown(func(i int) *player { return school.resume(class[i]) })
	playTournament()
	dropAll()
	sitDown(newGame)
	ticks := valueOf(h.metrics.FramesSent)
	eventually(t, "some seconds of play", func() bool { return valueOf(h.metrics.FramesSent) > ticks+1500 })
	equal(t, school.account().Overdrawn(), false)
	equal(t, valueOf(h.metrics.TicksPostponed), 0)
}

func TestAClassInOneArenaDropsAndComesBackAsNewcomers(t *testing.T) {
	h := startHub(t, defaultLimits())
	go h.from(2).join("hall", `,"mode":"arena","steps":true`).drain()
	for range 2 {
		var class []*player
		for i := range 45 {
			class = append(class, h.from(1).join("hall", `,"steps":true,"name":"pupil %d"`, i))
			go class[i].drain()
		}
		for _, p := range class {
			p.drop()
		}
		h.awaitConnections(1)
	}
}
