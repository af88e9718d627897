package battle

import "snake.example/snake/engine"

// A choice is one snake's heading, with the snake above the two lowest bits.
type choice uint8

const noChoice choice = 255

func choiceOf(snake int, d engine.Dir) choice { return choice(snake<<2) | choice(d) }
func (c choice) snake() int                   { return int(c>>2) % maxSnakes }
func (c choice) dir() engine.Dir              { return engine.Dir(c % 4) }

// choices is a set of them.
type choices uint32

// A turn is what can happen next in a position.
type turn struct {
	*position
	mine     choices
	replies  choices
	cornered crew
	// headings holds my move, and what each rival does unless it is the one to reply.
	headings plan
}

// Beyond this many moves only the nearest rival replies.
const farthestReply = 8

// foresee lists the rivals' replies. Trying all their moves together would leave
// no depth, and would take them for allies. So in each reply one rival moves as
// it likes while the others move plainly, and a rival too far off to matter
// within the depth that is left only ever moves plainly.
func (s *Searcher) foresee(t *turn, open bitboard, depth int32) {
	var options [maxSnakes]moves
	nearest, least := -1, int32(maxCells)
	for c := t.rivals(); c != 0; c = c.rest() {
		i := c.first()
		rival := &t.snakes[i]
		if options[i] = s.options(t.position, rival, open); options[i] == 0 {
			t.cornered |= 1 << i
			continue
		}
		t.headings[i] = options[i].first()
		if options[i].rest() != 0 && t.rivals().rest() != 0 {
			t.headings[i] = s.plainMove(t.position, i, options[i], open)
		}
		away := s.apart(t.snakes[me].at, rival.at)
		if away < least {
			nearest, least = i, away
		}
		if away <= min(depth+2, farthestReply) {
			t.replies |= choices(options[i]&^(1<<t.headings[i])) << (4 * i)
		}
	}
	if nearest < 0 {
		t.replies = 1 << choiceOf(t.cornered.first(), engine.Up)
		return
	}
	t.replies |= choices(options[nearest]) << (4 * nearest)
}

// plainMove guesses what a snake does when it minds its own business: it keeps
// clear of dead ends and of stronger heads, eats, and prefers open ground.
func (s *Searcher) plainMove(p *position, i int, options moves, open bitboard) (best engine.Dir) {
	const deadEnd, headOn, meal, nearMeal, perCell = 100, 40, 20, 6, 2
	self := &p.snakes[i]
	var contested bitboard
	for c := p.alive &^ (1 << i); c != 0; c = c.rest() {
		if other := &p.snakes[c.first()]; other.length >= self.length {
			contested = contested.or(s.neighbors[other.at])
		}
	}
	most := int32(-infinite)
	for ; options != 0; options = options.rest() {
		to := s.next[self.at][options.first()]
		exits := s.neighbors[to].and(open)
		ahead := s.around(exits).and(open).or(exits)
		appeal := perCell*ahead.count() - s.offCenter[to] -
			deadEnd*oneIf(exits.empty()) - headOn*oneIf(contested.meets(s.single[to])) +
			meal*oneIf(p.food.meets(s.single[to])) + nearMeal*(oneIf(p.food.meets(exits))+oneIf(p.food.meets(ahead)))
		if appeal > most {
			best, most = options.first(), appeal
		}
	}
	return best
}
