// Package bot holds the built-in players.
//
// A move depends only on the game and the snake, never on a clock or on
// earlier calls, so the same game is always played the same way.
package bot

import (
	"snake.example/snake/engine"
	"snake.example/snake/engine/bot/internal/battle"
)

// A Level is how well a bot plays.
type Level int

const (
	// Easy chases food, looks one cell ahead and is sometimes slow to react.
	Easy Level = iota
	// Normal seeks food and avoids dead ends and head-on crashes.
	Normal
	// Hard searches ahead and weighs territory. A move can take 100 ms by
	// Battlesnake's rules and 10 ms elsewhere; the others take microseconds.
	Hard
)

// String returns "easy", "normal" or "hard".
func (l Level) String() string {
	switch l {
	case Easy:
		return "easy"
	case Hard:
		return "hard"
	}
	return "normal"
}

// ParseLevel returns the level whose String is name.
func ParseLevel(name string) (Level, bool) {
	for l := Easy; l <= Hard; l++ {
		if l.String() == name {
			return l, true
		}
	}
	return Normal, false
}

// A Bot chooses moves. It holds only scratch memory, so one Bot can serve
// every snake of a game, from one goroutine at a time.
type Bot struct {
	level  Level
	field  field
	search search
	battle *battle.Searcher // only Hard has one
}

// New returns a bot of the given level.
func New(l Level) *Bot {
	b := &Bot{level: l}
	if l == Hard {
		b.battle = &battle.Searcher{Effort: battle.FullEffort}
	}
	return b
}

// Move returns the heading that snake id should take on the next tick. It only
// reads g. For a snake that is absent or dead the answer means nothing.
func (b *Bot) Move(g *engine.Game, id int) engine.Dir {
	me := g.Snake(id)
	if me == nil || !me.Alive() {
		return engine.Up
	}
	if b.level == Hard && battle.Suits(g) {
		return b.battle.Move(g, id)
	}
	b.field.survey(g, me)
	switch b.level {
	case Easy:
		return b.field.easyMove()
	case Hard:
		return b.search.hardMove(&b.field)
	}
	return b.field.normalMove(b.field.assess())
}
