package room

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/quota"
)

// Room drives a Core on the real clock, from any goroutine. A lock and a timer
// do what a goroutine and a queue would, without a hand-over for each message.
//
// What a member asks for is charged to that member's meter, and what the clock
// brings to the room's own. While that one must rest, the clock waits.
type Room struct {
	log      *slog.Logger
	thinkers Thinkers
	meter    *quota.Meter

	mu       sync.Mutex
	core     *Core
	timer    *time.Timer
	deadline time.Time
	// postponed says that the core is due to be woken, and the timer is set for
	// the end of a rest.
	postponed bool
	question  *match.Question // not yet taken up
	thinking  bool
}

// Run returns the room around core. Its clock starts with its first event.
func Run(core *Core, thinkers Thinkers, meter *quota.Meter, log *slog.Logger) *Room {
	return &Room{core: core, thinkers: thinkers, meter: meter, log: log}
}

// Join is Core.Join. Both results are nil if the room has ended.
func (r *Room) Join(e Entrant, sender *quota.Meter) (m *Member, refusal *protocol.Error) {
	r.do(sender, func(now time.Time) { m, refusal = r.core.Join(e, now) })
	return m, refusal
}

// Handle is Core.Handle.
func (r *Room) Handle(m *Member, message protocol.Message, sender *quota.Meter) (refusal *protocol.Error) {
	_, turn := message.(*protocol.Turn)
	r.doInTurn(sender, !turn && r.meter.Large(), func(now time.Time) { refusal = r.core.Handle(m, message, now) })
	return refusal
}

// Save is Core.Save.
func (r *Room) Save(m *Member, sender *quota.Meter) (save *Save, refusal *protocol.Error) {
	r.doInTurn(sender, r.meter.Large(), func(now time.Time) { save, refusal = r.core.Save(m, now) })
	return save, refusal
}

// Receipt is Core.Receipt.
func (r *Room) Receipt(m *Member, ping byte, sender *quota.Meter) {
	r.do(sender, func(now time.Time) { r.core.Receipt(m, ping, now) })
}

// Disconnect is Core.Disconnect.
func (r *Room) Disconnect(m *Member, sender *quota.Meter) {
	r.do(sender, func(now time.Time) { r.core.Disconnect(m, now) })
}

// Stored is Core.Stored.
func (r *Room) Stored(round string, outcome Outcome) {
	r.do(r.meter, func(now time.Time) { r.core.Stored(round, outcome, now) })
}

// Stop is Core.Stop.
func (r *Room) Stop(reason *protocol.Error) {
	r.do(r.meter, func(now time.Time) { r.core.Stop(reason, now) })
}

// Wake is Core.Wake. The room calls it for itself once its clock runs.
func (r *Room) Wake() {
	defer r.meter.TickLane().Leave()
	r.do(r.meter, func(now time.Time) {
		r.deadline = time.Time{}
		r.wake(now)
	})
}

func (r *Room) wake(now time.Time) {
	if rest := r.meter.Rest(); rest > 0 && r.timer != nil {
		r.postponed = true
		r.timer.Reset(rest)
		// A lockstep game keeps no pace that it could lose.
		if !r.core.lineup.rules.Lockstep {
			r.meter.LostTicks()
		}
		return
	}
	r.core.Wake(now)
	if r.postponed {
		r.postponed, r.deadline = false, time.Time{}
	}
}

// Postponed reports whether the room is late because it had to rest. Only its
// Keeper may ask, while the room is calling it.
func (r *Room) Postponed() bool { return r.postponed }

// do runs one event, unless the room has ended.
func (r *Room) do(payer *quota.Meter, event func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.run(payer, event)
}

// doInTurn is do after the room's rest, since any event plays a tick that is due,
// and in a lane if the event may be long.
func (r *Room) doInTurn(payer *quota.Meter, long bool, event func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.postponed {
		rest := r.meter.Rest()
		r.mu.Unlock()
		time.Sleep(rest)
		r.mu.Lock()
	}
	if long {
		r.mu.Unlock()
		defer payer.Account().Lane().Leave()
		r.mu.Lock()
	}
	r.run(payer, event)
}

func (r *Room) run(payer *quota.Meter, event func(now time.Time)) {
	if r.core.ended {
		return
	}
	now := time.Now()
	// Whoever happens to set off a tick that was due does not pay for it.
	if r.timer != nil && !now.Before(r.deadline) {
		payer = r.meter
	}
	span := payer.Start(now)
	defer func() {
		payer.Stop(span)
		r.contain(recover())
	}()
	event(now)
	r.schedule()
	if q := r.core.Question(); q != nil {
		r.ask(q)
	}
}

func (r *Room) schedule() {
	if r.core.ended {
		if r.timer != nil {
			r.timer.Stop()
		}
		return
	}
	deadline := r.core.Deadline()
	switch {
	case r.timer == nil:
		r.timer = time.AfterFunc(time.Until(deadline), r.Wake)
	case r.postponed:
	case r.deadline.IsZero() || !deadline.Equal(r.deadline):
		r.timer.Reset(time.Until(deadline))
	}
	r.deadline = deadline
}

// contain ends this room alone after a panic.
func (r *Room) contain(cause any) {
	if cause == nil {
		return
	}
	r.log.Error("room failed", "room", LogName(r.core.name), "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
	r.core.end(protocol.Errorf(protocol.CodeRoomFailed, "This room hit a fault in the server and was closed. Join another."))
	r.core.env.Archive.Failed(fmt.Sprint(cause))
	r.core.env.Keeper.Abandoned()
}
