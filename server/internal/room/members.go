package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

const (
	pingEvery     = time.Second
	idlePingEvery = 2 * time.Second
)

// Traffic counts the frames and steps of one broadcast.
type Traffic struct {
	Frames, Bytes, Skipped int
}

// members are a room's connections.
type members struct {
	// Players come first, so that no crowd of watchers delays their frames.
	list     []*Member
	nextPing time.Time
	// releases holds each seat's Entrant.Release, which outlives its connection.
	releases map[int]func()

	audienceChanged bool
	nextAudience    time.Time
	watchersChat    *rate.Limiter
}

func (ms *members) add(m *Member, release func()) {
	if m.seat == nil {
		ms.list, ms.audienceChanged = append(ms.list, m), true
		return
	}
	ms.list = slices.Insert(ms.list, 0, m)
	if ms.release(m.seat.ID); release != nil {
		if ms.releases == nil {
			ms.releases = map[int]func(){}
		}
		ms.releases[m.seat.ID] = release
	}
}

func (ms *members) release(seat int) {
	if release := ms.releases[seat]; release != nil {
		delete(ms.releases, seat)
		release()
	}
}

// withID returns the connection of that seat or watcher, or nil.
func (ms *members) withID(id int) *Member {
	if i := slices.IndexFunc(ms.list, func(m *Member) bool { return m.id() == id }); i >= 0 {
		return ms.list[i]
	}
	return nil
}

func (ms *members) close(m *Member, reason *protocol.Error) {
	m.gone = true
	m.peer.Close(reason)
	ms.list = slices.DeleteFunc(ms.list, func(other *Member) bool { return other == m })
	ms.audienceChanged = ms.audienceChanged || m.seat == nil
}

func (ms *members) closeAll(reason *protocol.Error) {
	for seat := range ms.releases {
		ms.release(seat)
	}
	for _, m := range ms.list {
		m.gone = true
		m.peer.Close(reason)
	}
	ms.list = nil
}

func (ms *members) broadcast(feed *match.Feed, inPlay bool, now time.Time) (traffic Traffic) {
	ping := ms.pingDue(inPlay, now)
	for _, m := range ms.list {
		if m.behind(now) {
			m.picture = stale
			traffic.Skipped++
			continue
		}
		traffic.Frames++
		traffic.Bytes += m.sendFrame(feed, ping, now)
	}
	return traffic
}

func (ms *members) tellPlayers(message protocol.Message) {
	for _, m := range ms.list {
		if m.seat != nil {
			m.send(message)
		}
	}
}

// pingDue reports whether the next round of pings is due, and if so schedules
// the one after.
func (ms *members) pingDue(inPlay bool, now time.Time) bool {
	if now.Before(ms.nextPing) {
		return false
	}
	ms.nextPing = now.Add(idlePingEvery)
	if inPlay {
		ms.nextPing = now.Add(pingEvery)
	}
	return true
}

// heartbeat keeps an idle room's connections open through proxies.
func (ms *members) heartbeat(now time.Time) {
	if !ms.pingDue(false, now) {
		return
	}
	for _, m := range ms.list {
		if m.pingedAt.IsZero() {
			m.peer.Send(m.withPing(Packet{}, now))
		}
	}
}

// excuseSilence restarts the count when play, with its shorter limit, begins.
func (ms *members) excuseSilence(now time.Time) {
	for _, m := range ms.list {
		m.silentAt = now
	}
}

// silent lists those who have stopped reading.
func (ms *members) silent(inPlay bool, now time.Time) (silent []*Member) {
	for _, m := range ms.list {
		if m.silent(inPlay, now) {
			silent = append(silent, m)
		}
	}
	return silent
}
