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
