package battle

// oddsUnit is the score by which the odds of winning grow e-fold. A snake's
// chance to win is in proportion to e^(strength/oddsUnit).
const oddsUnit = 256

// odds returns the logarithm of my odds to win from p.
func (j *judge) odds(p *position, n *network) int32 {
	j.describe(p)
	rivals := p.rivals()
	others := n.strength(&j.traits[rivals.first()])
	for c := rivals.rest(); c != 0; c = c.rest() {
		others = together(others, n.strength(&j.traits[c.first()]))
	}
	return within(n.strength(&j.traits[me])-others, decisive/2)
}

// together returns the strength of one snake with the chances of two. It is a
// parabola close to log(e^a + e^b), in integers so that all processors agree.
func together(a, b int32) int32 {
	overlap := max(3*oddsUnit-max(a-b, b-a), 0)
	return max(a, b) + overlap*overlap/(13*oddsUnit)
}

// certain is a chance of 1.
const certain = 1 << 12

// chance turns the logarithm of some odds into a share of certain.
func chance(score int32) int32 {
	own, others := decay(max(-score, 0)), decay(max(score, 0))
	return certain * own / (own + others)
}

// decay is close to certain × e^(-deficit/oddsUnit), in integers so that all
// processors agree: it halves at each step, and runs straight between steps.
func decay(deficit int32) int32 {
	const halving = oddsUnit * 693 / 1000
	return (certain - certain/2*(deficit%halving)/halving) >> (deficit / halving)
}

// With this lead in length, more is not worth a detour.
const ampleLead = 10

func (p *position) leadInLength() int16 {
	longest := int16(0)
	for c := p.rivals(); c != 0; c = c.rest() {
		longest = max(longest, p.snakes[c.first()].length)
	}
	return p.snakes[me].length - longest
}

// appetite is added to the odds of a position that was just described. In a
// crowd the search expects some rival to contest every meal, so left to itself it
// would eat too little, and meet the last of them as the shorter snake.
func (s *Searcher) appetite(p *position) int32 {
	const perSegment, perMoveNearer = 110, 6
	if !s.hungry {
		return 0
	}
	return perSegment*int32(p.snakes[me].length-s.firstLength) + perMoveNearer*s.traits[me][traitFoodNear]
}
