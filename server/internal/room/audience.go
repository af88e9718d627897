package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/roster"
)

// However many watchers come and go, the others hear of it this often.
const audienceEvery = time.Second

// announceAudience tells everyone of a change in the watchers or the bans, if it
// is time to, and reports whether it did.
func (ms *members) announceAudience(people *roster.Roster, now time.Time) bool {
	if !ms.audienceChanged || now.Before(ms.nextAudience) {
		return false
	}
	ms.audienceChanged, ms.nextAudience = false, now.Add(audienceEvery)
	views := audienceViews{people: people}
	for _, m := range ms.list {
		if text := views.of(m); text != nil && !m.behind(now) {
			m.peer.Send(Packet{Text: text})
		}
	}
	return true
}

// greet tells one player of the audience: if there is any, or in any case.
func (ms *members) greet(m *Member, people *roster.Roster, always bool) {
	known := people.Watching() > 0 || people.Banning()
	if known || always && !ms.nextAudience.IsZero() {
		m.peer.Send(Packet{Text: (&audienceViews{people: people}).of(m)})
	}
}

// audienceViews encodes each form of the message once, and only if it is wanted.
type audienceViews struct {
	people        *roster.Roster
	listed, count []byte
}

// of returns nil for a watcher who has asked for nothing beyond frames and steps.
func (v *audienceViews) of(m *Member) []byte {
	switch {
	case m.seat != nil && m.seat == v.people.Seats().Host():
		return protocol.Encode(new(v.people.Audience()))
	case m.seat == nil && !m.extended && m.queued == nil:
		return nil
	case m.seat == nil && m.queued == nil && v.people.Watching() > protocol.MaxListedWatchers:
		if v.count == nil {
			v.count = protocol.Encode(&protocol.Audience{Watching: v.people.Watching()})
		}
		return v.count
	case v.listed == nil:
		audience := v.people.Audience()
		audience.Banned = nil
		v.listed = protocol.Encode(&audience)
	}
	return v.listed
}
