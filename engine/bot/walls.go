package bot

import "snake.example/snake/engine"

// Among walls, the shortest way to a food often fences it in with the snake's own body.
// A bot that saw this only at the last turn would swerve, come round by the same way, and
// do so for ever. So there it looks at where a way ends before it sets out.

func (f *field) hasWalls() bool { return len(f.game.Walls()) > 0 }

// roomToKeep is what a meal must leave: comfortable room, or all that there is now.
func (f *field) roomToKeep(allowed moves) int {
	for d, c := range f.next[f.head] {
		if f.hasWalls() && allowed.has(engine.Dir(d)) {
			return f.room(c, f.roomNeeded(), false)
		}
	}
	return 0
}

// setOutFor returns the moves that begin a shortest way to a food that the walk has just
// reached. Among walls it returns none unless that way leaves that much room.
func (f *field) setOutFor(food cell, room int) moves {
	if !f.hasWalls() {
		return f.walk.seen[food].origin
	}
	// The two outermost ways, and one between them.
	for _, axes := range [...][2]engine.Dir{{engine.Up, engine.Up}, {engine.Right, engine.Right}, {engine.Up, engine.Right}} {
		if f.traceBack(food, axes); f.leavesRoom(room) {
			return f.walk.seen[f.way[len(f.way)-1]].origin
		}
	}
	return 0
}

// traceBack fills f.way from its end to its first cell. Where there is a choice it keeps
// to the axis of each of two headings in turn.
func (f *field) traceBack(end cell, axes [2]engine.Dir) {
	w := &f.walk
	f.way = append(f.way[:0], end)
	for at := end; w.seen[at].move > 1; f.way = append(f.way, at) {
		first := axes[len(f.way)%2]
		for _, d := range [...]engine.Dir{first, first.Opposite(), first + 1, (first + 1).Opposite()} {
			if before := w.seen[f.next[at][d]]; before.number == w.number && before.move == w.seen[at].move-1 {
				at = f.next[at][d]
				break
			}
		}
	}
}

// leavesRoom reports whether a snake that has gone f.way, and eaten at its end, is in no dead end.
func (f *field) leavesRoom(need int) bool {
	length, arrival := int32(f.me.Len()), int32(len(f.way))
	f.freeAfter = append(f.freeAfter[:0], f.freeAt...)
	for i, c := range f.way {
		f.freeAfter[c] = arrival + length - int32(i)
	}
	w := &f.beyond
	w.begin()
	w.reach(f.way[0], arrival, 0)
	for i := 0; i < len(w.queue) && len(w.queue) < need; i++ {
		move := w.seen[w.queue[i]].move + 1
		for _, c := range f.next[w.queue[i]] {
			if f.freeAfter[c] < move { // a move later than otherwise, since the tail rests
				w.reach(c, move, 0)
			}
		}
	}
	return len(w.queue) >= need
}

// roam returns one of the allowed moves, by a heading that changes every few ticks and
// never falls into a lap.
func (f *field) roam(allowed moves) moves {
	const spell = 8
	luck := scramble(uint64(f.game.Tick()/spell)<<32 ^ uint64(f.me.ID()))
	for _, d := range straightFirst(engine.Dir(luck % 4)) {
		if allowed.has(d) {
			return 1 << d
		}
	}
	return 0
}
