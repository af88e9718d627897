package battle

import (
	"math"
	"math/bits"

	"snake.example/snake/engine"
)

// Being alive is worth a little, so that a snake with no hope plays for its place.
const forLiving = certain / 32

// A tree is a Monte Carlo search over simultaneous moves, in which every snake
// looks after its own chance to win. Each picks its heading without knowing
// the others', by how that heading has done for it so far.
type tree struct {
	slots []slot // the positions that were reached, by their hash
	arms  []arm
}

type slot struct {
	check uint32
	first int32 // of its arms, or 0 until it is reached again
}

// An arm is one snake's record of each heading in one position.
type arm struct {
	tries, won [4]int32
	options    moves
}

type chances [maxSnakes]int32

// rootArm is the place of my arm in the first position, since place 0 stands for none.
const rootArm = 1

// sample returns the option that was tried most, as it did best.
func (s *Searcher) sample(root *position) engine.Dir {
	s.slots = zeroed(s.slots, 2<<bits.Len(uint(s.budget)))
	s.arms = append(s.arms[:0], arm{})
	*s.slotOf(root) = slot{checkOf(root), s.grow(root)}
	for {
		var outcome chances
		p := *root
		s.descend(&p, &outcome)
		s.Positions, s.Turns = s.Positions+1, max(s.Turns, int(p.turn))
		if best, lead := s.arms[rootArm].mostTried(); int(lead) >= s.budget-s.Positions {
			return best
		}
	}
}

func (a *arm) mostTried() (best engine.Dir, lead int32) {
	var most, second int32
	for d, tries := range a.tries {
		if second = max(second, min(tries, most)); tries > most {
			best, most = engine.Dir(d), tries
		}
	}
	return best, most - second
}

func checkOf(p *position) uint32 { return uint32(p.hash>>32) | 1 }

// slotOf returns the slot of p, or the empty one that it would take.
func (t *tree) slotOf(p *position) *slot {
	for i := p.hash; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.check == 0 || s.check == checkOf(p) {
			return s
		}
	}
}

// grow gives each living snake an arm, and returns the place of the first.
func (s *Searcher) grow(p *position) int32 {
	first, open := int32(len(s.arms)), s.open(p)
	for c := p.alive; c != 0; c = c.rest() {
		s.arms = append(s.arms, arm{options: s.options(p, &p.snakes[c.first()], open)})
	}
	return first
}

// descend plays on in p until it leaves the tree, and credits the headings on
// the way with the chances there.
func (s *Searcher) descend(p *position, outcome *chances) {
	at := s.slotOf(p)
	if at.check == 0 || p.alive.size() < 2 || p.turn >= maxTurns-1 {
		at.check = checkOf(p)
		s.estimate(p, outcome)
		return
	}
	if at.first == 0 {
		at.first = s.grow(p)
	}
	var headings plan
	var cornered crew
	alive, luck := p.alive, scramble(p.hash+uint64(s.Positions))
	for c, i := alive, at.first; c != 0; c, i = c.rest(), i+1 {
		if a := &s.arms[i]; a.options == 0 {
			cornered |= 1 << c.first()
		} else {
			headings[c.first()] = a.pick(uint8(luck >> (8 * c.first())))
		}
	}
	s.advance(p, &headings, cornered)
	s.descend(p, outcome)
	for c, i := alive, at.first; c != 0; c, i = c.rest(), i+1 {
		a, d := &s.arms[i], headings[c.first()]%4
		a.tries[d]++
		a.won[d] += outcome[c.first()]
	}
}

// pick weighs a heading's record against how little it was tried. The luck keeps
// the snakes from trying their headings in step with each other.
func (a *arm) pick(luck uint8) (best engine.Dir) {
	const curiosity = 40
	if a.options.rest() == 0 {
		return a.options.first()
	}
	tries := a.tries[0] + a.tries[1] + a.tries[2] + a.tries[3]
	usual := (a.won[0] + a.won[1] + a.won[2] + a.won[3] + certain/4) / (tries + 1)
	bonus := int32(math.Sqrt(float64(tries+1)*float64(usual+certain/32))) * curiosity
	most := int32(-1)
	for m := a.options; m != 0; m = m.rest() {
		d := m.first()
		if promise := (a.won[d] + usual + bonus*(6+int32(luck>>(2*d)&3))/8) / (a.tries[d] + 1); promise > most {
			best, most = d, promise
		}
	}
	return best
}

// estimate gives each snake's chance to win.
func (s *Searcher) estimate(p *position, outcome *chances) {
	*outcome = chances{}
	if p.alive.size() < 2 {
		outcome[p.alive.first()] = (certain + forLiving) * p.alive.size()
		return
	}
	s.yield()
	s.describe(p)
	strongest, total := int32(math.MinInt32), int32(0)
	for c := p.alive; c != 0; c = c.rest() {
		outcome[c.first()] = s.network.strength(&s.traits[c.first()])
		strongest = max(strongest, outcome[c.first()])
	}
	for c := p.alive; c != 0; c = c.rest() {
		outcome[c.first()] = decay(strongest - outcome[c.first()])
		total += outcome[c.first()]
	}
	for c := p.alive; c != 0; c = c.rest() {
		outcome[c.first()] = outcome[c.first()]*certain/total + forLiving
	}
}
