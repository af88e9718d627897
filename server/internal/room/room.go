package room

import (
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

// Room drives a Core on the real clock, from any goroutine. A lock and a timer
// do what a goroutine and a queue would, without a hand-over for each message.
type Room struct {
	log      *slog.Logger
	thinkers Thinkers

	mu       sync.Mutex
	core     *Core
	timer    *time.Timer
	deadline time.Time
	question *Question // not yet taken up
	thinking bool
}

// Thinkers lends hard bots to rooms, and so bounds how many think at once.
type Thinkers chan *bot.Bot

// NewThinkers leaves one processor to the ticks, where there is more than one.
func NewThinkers() Thinkers {
	thinkers := make(Thinkers, max(runtime.GOMAXPROCS(0)-1, 1))
	for range cap(thinkers) {
		thinkers <- bot.New(bot.Hard)
	}
	return thinkers
}

// Run returns the room around core. Its clock starts with its first event.
func Run(core *Core, thinkers Thinkers, log *slog.Logger) *Room {
	return &Room{core: core, thinkers: thinkers, log: log}
}

// Join is Core.Join. Both results are nil if the room has ended.
func (r *Room) Join(e Entrant) (m *Member, refusal *protocol.Error) {
	r.do(func(now time.Time) { m, refusal = r.core.Join(e, now) })
	return m, refusal
}

// Handle is Core.Handle.
func (r *Room) Handle(m *Member, message protocol.Message) (refusal *protocol.Error) {
	r.do(func(now time.Time) { refusal = r.core.Handle(m, message, now) })
	return refusal
}

// Save is Core.Save.
func (r *Room) Save(m *Member) (save *Save, refusal *protocol.Error) {
	r.do(func(now time.Time) { save, refusal = r.core.Save(m, now) })
	return save, refusal
}

// Receipt is Core.Receipt.
func (r *Room) Receipt(m *Member, ping byte) {
	r.do(func(now time.Time) { r.core.Receipt(m, ping, now) })
}

// Stored is Core.Stored.
func (r *Room) Stored(round string, outcome Outcome) {
	r.do(func(now time.Time) { r.core.Stored(round, outcome, now) })
}

// Disconnect is Core.Disconnect.
func (r *Room) Disconnect(m *Member) { r.do(func(now time.Time) { r.core.Disconnect(m, now) }) }

// Stop is Core.Stop.
func (r *Room) Stop(reason *protocol.Error) { r.do(func(now time.Time) { r.core.Stop(reason, now) }) }

// Wake is Core.Wake. The room calls it for itself once its clock runs.
func (r *Room) Wake() {
	r.do(func(now time.Time) {
		r.deadline = time.Time{}
		r.core.Wake(now)
	})
}

// do runs one event, unless the room has ended.
func (r *Room) do(event func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.core.ended {
		return
	}
	defer func() { r.contain(recover()) }()
	event(time.Now())
	r.schedule()
	if q := r.core.Question(); q != nil {
		r.question = q
		if !r.thinking {
			r.thinking = true
			go r.think()
		}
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

// think answers the hard bots' questions until there is none left.
func (r *Room) think() {
	defer func() {
		if cause := recover(); cause != nil {
			r.do(func(time.Time) { r.contain(cause) })
		}
	}()
	for {
		var q *Question
		r.do(func(time.Time) { q, r.question, r.thinking = r.question, nil, r.question != nil })
		if q == nil {
			return
		}
		for _, id := range q.IDs {
			r.ponder(q, id)
		}
	}
}

func (r *Room) ponder(q *Question, id int) {
	thinker := <-r.thinkers
	defer func() { r.thinkers <- thinker }()
	open := false
	r.do(func(time.Time) { open = r.core.Open(q) })
	if !open {
		return
	}
	dir := thinker.Move(q.Game, id)
	r.do(func(now time.Time) {
		r.core.Answer(q, id, dir)
		r.core.Wake(now)
	})
}
