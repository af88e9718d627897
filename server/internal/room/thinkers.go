package room

import (
	"runtime"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/quota"
)

// Thinkers lends hard bots to rooms, and so bounds how many think at once.
type Thinkers = *quota.Pool[*bot.Bot]

// NewThinkers leaves one processor to the ticks, where there is more than one.
func NewThinkers() Thinkers {
	return quota.NewPool(max(runtime.GOMAXPROCS(0)-1, 1), func() *bot.Bot { return bot.New(bot.Hard) })
}

// ask has q answered. The hard bots of an owner who is past their share of time
// don't think, so normal ones move for them.
func (r *Room) ask(q *match.Question) {
	if r.meter.Account().Overdrawn() {
		return
	}
	r.question = q
	if !r.thinking {
		r.thinking = true
		go r.think()
	}
}

// think answers the hard bots' questions until there is none left.
func (r *Room) think() {
	defer func() {
		if cause := recover(); cause != nil {
			r.do(r.meter, func(time.Time) { r.contain(cause) })
		}
	}()
	for q := r.takeQuestion(); q != nil; q = r.takeQuestion() {
		for _, id := range q.IDs {
			if !r.answer(q, id) {
				break
			}
		}
	}
}

func (r *Room) takeQuestion() (q *match.Question) {
	r.mu.Lock()
	defer r.mu.Unlock()
	q, r.question, r.thinking = r.question, nil, r.question != nil
	return q
}

// answer reports false if q's tick has passed.
func (r *Room) answer(q *match.Question, id int) (inTime bool) {
	var dir engine.Dir
	r.thinkers.Do(r.meter.Account(), func(thinker *bot.Bot) {
		runtime.Gosched() // ticks that are due go first
		if inTime = r.awaits(q); inTime {
			dir = thinker.Move(q.Game, id)
		}
	})
	if inTime {
		r.do(r.meter, func(now time.Time) {
			r.core.Answer(q, id, dir)
			r.wake(now)
		})
	}
	return inTime
}

func (r *Room) awaits(q *match.Question) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.core.Open(q)
}
