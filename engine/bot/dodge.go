package bot

import "snake.example/snake/engine"

// Dodge steers a snake whose player is away: straight on unless that kills,
// and then to the side with the longer clear run. It only reads g.
func Dodge(g *engine.Game, id int) engine.Dir {
	me := g.Snake(id)
	if me == nil || !me.Alive() {
		return engine.Up
	}
	rules := g.Settings()
	const lookAhead = 8
	best, bestRun := me.Heading(), 0
	for _, d := range straightFirst(me.Heading()) {
		if !canHead(g, me, d) {
			continue
		}
		run := 0
		for p := ahead(&rules, me.At(0), d); run < lookAhead && !kills(g, &rules, me, p); p = ahead(&rules, p, d) {
			if d == me.Heading() {
				return d
			}
			run++
		}
		if run > bestRun {
			best, bestRun = d, run
		}
	}
	return best
}

// kills reports whether me would die on p next tick if the others went straight.
func kills(g *engine.Game, rules *engine.Settings, me *engine.Snake, p engine.Point) bool {
	if g.Cell(p).Solid() {
		return true
	}
	if me.Health() <= g.Damage(p) && !g.Cell(p).Food() {
		return true
	}
	if rules.PassThrough {
		return false
	}
	for _, s := range g.Snakes() {
		if me.Passes(s, ghostMargin) {
			continue
		}
		for i := range s.Len() {
			leaving := i == s.Len()-1 && i > 0
			if s.At(i) == p && !leaving {
				return true
			}
		}
		if s != me && s.Len() >= me.Len() && ahead(rules, s.At(0), s.Heading()) == p {
			return true
		}
	}
	return false
}
