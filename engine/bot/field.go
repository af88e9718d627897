package bot

import (
	"math"
	"slices"

	"snake.example/snake/engine"
)

// A cell is a place on the board, numbered row by row.
type cell = int32

// never is the freeAt of a cell that stays deadly.
const never = math.MaxInt32

// A field is one snake's view of a game, laid out for fast walking.
type field struct {
	game  *engine.Game
	me    *engine.Snake
	head  cell
	rules engine.Settings

	// next holds each cell's neighbors by heading. One extra cell, the last,
	// stands for everything off the board.
	next [][4]cell
	// freeAt is the first move from now on which a head may enter the cell.
	freeAt []int32
	food   []bool
	damage []int16

	walk walk
	// These are for looking past the end of a way, which only a board with walls needs.
	way       []cell
	freeAfter []int32
	beyond    walk
}

// survey fills f from g, allocating only when the board changes shape.
func (f *field) survey(g *engine.Game, me *engine.Snake) {
	rules := g.Settings()
	reshaped := rules.Width != f.rules.Width || rules.Height != f.rules.Height || rules.Wrap != f.rules.Wrap
	f.game, f.me, f.rules = g, me, rules
	if reshaped {
		f.layOut()
	}
	if f.hasWalls() && len(f.beyond.seen) != len(f.next) {
		f.beyond = newWalk(len(f.next))
	}
	f.head = f.cellAt(me.At(0))
	clear(f.freeAt)
	clear(f.food)
	clear(f.damage)

	f.freeAt[f.outside()] = never
	for _, deadly := range [...][]engine.Point{g.Walls(), g.Traps()} {
		for _, p := range deadly {
			f.freeAt[f.cellAt(p)] = never
		}
	}
	for _, p := range g.Hazards() {
		f.damage[f.cellAt(p)] = int16(max(0, min(g.Damage(p), fullHealth)))
	}
	for _, food := range g.Food() {
		f.markFood(food)
	}
	if !rules.PassThrough {
		for _, s := range g.Snakes() {
			if !me.Passes(s, ghostMargin) {
				f.markSnake(s)
			}
		}
	}
}

func (f *field) layOut() {
	cells := f.outside() + 1
	f.next = make([][4]cell, cells)
	f.freeAt, f.food, f.damage = make([]int32, cells), make([]bool, cells), make([]int16, cells)
	f.walk = newWalk(int(cells))
	for c := range f.outside() {
		for d := range f.next[c] {
			f.next[c][d] = f.cellAt(ahead(&f.rules, f.pointAt(c), engine.Dir(d)))
		}
	}
}

func (f *field) markFood(food engine.Food) {
	for dy := range food.Size {
		for dx := range food.Size {
			p := wrapped(&f.rules, engine.Point{X: food.At.X + dx, Y: food.At.Y + dy})
			f.food[f.cellAt(p)] = onBoard(&f.rules, p)
		}
	}
}

func (f *field) markSnake(s *engine.Snake) {
	length := s.Len()
	for i := range length {
		freeAt := int32(length - i)
		if f.rules.AlwaysGrow {
			freeAt = never
		}
		f.block(f.cellAt(s.At(i)), freeAt)
	}
	if length == 1 && s != f.me {
		f.block(f.cellAt(s.At(0)), 2) // heads that swap cells both die
	}
	for _, p := range s.Entry() {
		const blinkTicks = 12
		f.block(f.cellAt(p), blinkTicks)
	}
}

func (f *field) block(c cell, until int32) { f.freeAt[c] = max(f.freeAt[c], until) }

func (f *field) outside() cell { return cell(f.rules.Width * f.rules.Height) }

func (f *field) cellAt(p engine.Point) cell {
	if !onBoard(&f.rules, p) {
		return f.outside()
	}
	return cell(p.Y*f.rules.Width + p.X)
}

func (f *field) pointAt(c cell) engine.Point {
	return engine.Point{X: int(c) % f.rules.Width, Y: int(c) / f.rules.Width}
}

// isRival reports whether s is another snake that can harm this one.
func (f *field) isRival(s *engine.Snake) bool {
	return s != f.me && s.Alive() && !f.rules.PassThrough && !f.me.Passes(s, ghostMargin)
}

// survivable returns the moves that nothing already on the board makes fatal.
func (f *field) survivable() moves {
	var safe moves
	for d, c := range f.next[f.head] {
		if canHead(f.game, f.me, engine.Dir(d)) && f.freeAt[c] <= 1 && f.healthAfter(f.me.Health(), c) > 0 {
			safe.add(engine.Dir(d))
		}
	}
	return safe
}

const fullHealth = 100

func (f *field) healthAfter(health int, c cell) int {
	if f.food[c] {
		return fullHealth
	}
	if f.rules.Hunger {
		health--
	}
	return health - int(f.damage[c])
}

// exits counts the neighbors of c that can be entered on the given move.
func (f *field) exits(c cell, move int32) int {
	count := 0
	for _, n := range f.next[c] {
		if f.freeAt[n] <= move {
			count++
		}
	}
	return count
}

// moves is a set of headings.
type moves uint8

func (m *moves) add(d engine.Dir)     { *m |= 1 << d }
func (m moves) has(d engine.Dir) bool { return m&(1<<d) != 0 }

// canHead reports whether s may move in direction d on the next tick.
func canHead(g *engine.Game, s *engine.Snake, d engine.Dir) bool {
	return d == s.Heading() || g.CanTurn(s.ID(), s.Heading(), d)
}

// A walk is the scratch memory of a breadth-first search.
type walk struct {
	seen  []visit
	queue []cell
	// number tells this walk's visits from older ones, so seen needs no clearing.
	number uint32
}

type visit struct {
	number uint32
	move   int32 // on which the cell is reached
	origin moves // where the shortest ways to it begin
}

func newWalk(cells int) walk { return walk{seen: make([]visit, cells), queue: make([]cell, 0, cells)} }

func (w *walk) begin() {
	w.queue = w.queue[:0]
	if w.number++; w.number == 0 {
		clear(w.seen)
		w.number = 1
	}
}

// reach notes that c can be reached on the given move, from origin.
func (w *walk) reach(c cell, move int32, origin moves) {
	switch v := &w.seen[c]; {
	case v.number != w.number:
		*v = visit{w.number, move, origin}
		w.queue = append(w.queue, c)
	case v.move == move:
		v.origin |= origin
	}
}

func (f *field) touches(a, b cell) bool { return slices.Contains(f.next[a][:], b) }
