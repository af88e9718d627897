package engine

import "encoding/binary"

// format1 reads the first format of snapshots, whose values are known by their
// position. Nothing writes it any more, so these lists never change. After the
// first fault it yields only zeros, so that its caller need check just once.
type format1 struct {
	data   []byte
	failed bool
}

func readFormat1(data []byte, g *Game, home *Point) error {
	r := format1{data: data}
	r.settings(&g.rules)
	err := g.random.UnmarshalBinary(r.bytes(generatorBytes))
	*home = r.point()
	r.ints(&g.tick, &g.crowd, &g.trapPoints)
	r.flags(&g.over, &g.filled)
	for range r.count() {
		g.winners = append(g.winners, r.int())
	}
	for range r.count() {
		g.food = append(g.food, Food{At: r.point(), Size: r.int()})
	}
	g.traps, g.hazards = r.points(), r.points()
	for range r.count() {
		g.snakes = append(g.snakes, r.snake())
	}
	if err != nil || r.failed || len(r.data) > 0 {
		return errDamaged
	}
	return nil
}

func (r *format1) settings(s *Settings) {
	r.ints(&s.Width, &s.Height, &s.StartLength, &s.MinFood, &s.CellsPerFood, &s.FoodChance, &s.MaxFoodSize,
		&s.PointsPerTrap, &s.HazardDamage, &s.CloseAfter, &s.CloseEvery, &s.ReturnAfter, &s.EntryBlink,
		&s.CrashPenalty, &s.Target, &s.TargetLength, &s.TimeLimit)
	r.flags(&s.Wrap, &s.StartStacked, &s.Reversal, &s.PassThrough, &s.AlwaysGrow,
		&s.Hunger, &s.FoodPerSnake, &s.FoodAwayFromHeads, &s.CrashFood, &s.LastAlive)
	s.SoloStart, s.SoloHeading = SoloStart(r.upTo(int(StartTopLeft))), r.dir()
	for range r.count() {
		s.Starts = append(s.Starts, Start{At: r.point(), Heading: r.dir()})
	}
	s.Walls = r.points()
}

func (r *format1) snake() *Snake {
	s := &Snake{id: r.int()}
	for _, p := range r.points() {
		s.body.extend(p)
	}
	s.heading, s.score, s.facing, s.health = r.dir(), r.int(), r.dir(), r.int()
	r.flags(&s.away)
	if s.Len() == 0 {
		causes := [...]Cause{"", HitWall, HitSelf, HitSnake, HitHead, HitTrap, Starved, Hazard}
		s.death.Cause = causes[r.upTo(len(causes)-1)]
		r.ints(&s.death.By, &s.death.At.X, &s.death.At.Y, &s.wait)
		s.entry = r.points()
	}
	return s
}

func (r *format1) fail() int {
	r.data, r.failed = nil, true
	return 0
}

func (r *format1) int() int {
	v, n := binary.Varint(r.data)
	if n <= 0 || int64(int(v)) != v {
		return r.fail()
	}
	r.data = r.data[n:]
	return int(v)
}

func (r *format1) ints(values ...*int) {
	for _, v := range values {
		*v = r.int()
	}
}

func (r *format1) upTo(limit int) int {
	if v := r.int(); v >= 0 && v <= limit {
		return v
	}
	return r.fail()
}

// count reads a list's length, which the data that is left must bear out.
func (r *format1) count() int { return r.upTo(len(r.data)) }

func (r *format1) dir() Dir { return Dir(r.upTo(int(Left))) }

func (r *format1) flags(flags ...*bool) {
	set := r.upTo(1<<len(flags) - 1)
	for i, flag := range flags {
		*flag = set&(1<<i) != 0
	}
}

func (r *format1) bytes(n int) []byte {
	if len(r.data) < n {
		r.fail()
		return make([]byte, n)
	}
	b := r.data[:n]
	r.data = r.data[n:]
	return b
}

func (r *format1) point() Point {
	b := r.bytes(2)
	return Point{int(b[0]), int(b[1])}
}

func (r *format1) points() (points []Point) {
	for range r.count() {
		points = append(points, r.point())
	}
	return points
}
