package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// A snapshot is the magic, a version byte, the fields below as varints and
// byte pairs, and a CRC-32 of all that.
const (
	snapshotMagic   = "SNKG"
	snapshotVersion = 1
	generatorBytes  = 20
	// More snakes than any room seats, and few enough to check for repeats.
	maxSnapshotSnakes = 1 << 12
)

var errDamaged = errors.New("the saved game is damaged")

func causes() []Cause {
	return []Cause{"", HitWall, HitSelf, HitSnake, HitHead, HitTrap, Starved, Hazard}
}

// Snapshot returns the whole game, settings and generator included, in a
// compact and versioned form for Restore.
func (g *Game) Snapshot() []byte {
	size := 128 + 2*(len(g.rules.Walls)+len(g.traps)+len(g.hazards)) + 3*len(g.food)
	for _, s := range g.snakes {
		size += 32 + 2*s.Len()
	}
	w := writer{make([]byte, 0, size)}
	w.data = append(append(w.data, snapshotMagic...), snapshotVersion)
	w.settings(&g.rules)
	w.data, _ = g.random.AppendBinary(w.data) // it cannot fail

	// One cell of the open region is enough to find what is sealed off again.
	home := slices.IndexFunc(g.board.cells, func(c Cell) bool { return c&closedCell == 0 })
	w.point(g.board.point(max(home, 0)))
	w.ints(g.tick, g.crowd, g.trapPoints)
	w.flags(&g.over, &g.filled)
	w.ints(len(g.winners))
	w.ints(g.winners...)
	w.ints(len(g.food))
	for _, f := range g.food {
		w.point(f.At)
		w.ints(f.Size)
	}
	w.points(g.traps)
	w.points(g.hazards)
	w.ints(len(g.snakes))
	for _, s := range g.snakes {
		w.snake(s)
	}
	return binary.BigEndian.AppendUint32(w.data, crc32.ChecksumIEEE(w.data))
}

// Restore returns the game that a snapshot was taken of, which continues
// exactly as the original. It refuses damaged data and newer versions.
func Restore(data []byte) (*Game, error) {
	body, ok := bytes.CutPrefix(data, []byte(snapshotMagic))
	if !ok {
		return nil, errors.New("this is not a saved game")
	}
	if len(body) > 0 && body[0] > snapshotVersion {
		return nil, fmt.Errorf("the saved game has format %d and this version reads up to %d: it needs a newer version of snake",
			body[0], snapshotVersion)
	}
	end := len(data) - crc32.Size
	if len(body) <= crc32.Size || body[0] == 0 || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, errDamaged
	}
	r := reader{data: body[1 : len(body)-crc32.Size]}
	g, err := r.game()
	if r.failed || err == nil && len(r.data) > 0 {
		return nil, errDamaged
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return g, nil
}

func (w *writer) settings(s *Settings) {
	for _, n := range s.numbers() {
		w.ints(*n.value)
	}
	switches := s.switches()
	w.flags(switches[:]...)
	w.ints(int(s.SoloStart), int(s.SoloHeading), len(s.Starts))
	for _, start := range s.Starts {
		w.point(start.At)
		w.ints(int(start.Heading))
	}
	w.points(s.Walls)
}

func (r *reader) settings() Settings {
	var s Settings
	for _, n := range s.numbers() {
		*n.value = r.int()
	}
	switches := s.switches()
	r.flags(switches[:]...)
	s.SoloStart, s.SoloHeading = SoloStart(r.upTo(int(StartTopLeft))), r.dir()
	for range r.count() {
		s.Starts = append(s.Starts, Start{r.point(), r.dir()})
	}
	s.Walls = r.points()
	return s
}

func (r *reader) game() (*Game, error) {
	s := r.settings()
	if err := s.check(); err != nil {
		return nil, err
	}
	g := &Game{rules: s, board: newBoard(&s)}
	if err := g.random.UnmarshalBinary(r.bytes(generatorBytes)); err != nil {
		return nil, err
	}
	home := r.point()
	p := Position{Tick: r.upTo(math.MaxInt / 2)}
	g.crowd, g.trapPoints = r.upTo(maxCount), r.upTo(max(s.PointsPerTrap-1, 0))
	r.flags(&g.over, &g.filled)
	for range r.count() {
		g.winners = append(g.winners, r.int())
	}
	for range r.count() {
		p.Food = append(p.Food, Food{r.point(), r.int()})
	}
	p.Traps, p.Hazards = r.points(), r.points()
	if err := g.arrange(p); err != nil {
		return nil, err
	}
	g.board.seal(home)
	for range r.upTo(maxSnapshotSnakes) {
		if err := r.snake(g); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (w *writer) snake(s *Snake) {
	w.ints(s.id, s.Len())
	for i := range s.Len() {
		w.point(s.At(i))
	}
	w.ints(int(s.heading), s.score, int(s.facing), s.health)
	w.flags(&s.away)
	if s.alive {
		return
	}
	w.ints(slices.Index(causes(), s.death.Cause), s.death.By, s.death.At.X, s.death.At.Y, s.wait)
	w.points(s.entry)
}

func (r *reader) snake(g *Game) error {
	if err := g.place(Placed{ID: r.int(), Body: r.points(), Heading: r.dir(), Score: r.int()}); err != nil {
		return err
	}
	s := g.snakes[len(g.snakes)-1]
	s.facing, s.health = r.dir(), r.upTo(fullHealth)
	r.flags(&s.away)
	if s.alive {
		if s.health == 0 {
			return errors.New("a living snake has no health")
		}
		return nil
	}
	s.death = Death{causes()[r.upTo(len(causes())-1)], r.int(), Point{r.int(), r.int()}}
	s.wait = r.upTo(maxCount + 1)
	entry := r.points()
	if err := g.rules.checkCells("a blinking place", entry...); err != nil {
		return err
	}
	g.setEntry(s, entry)
	return nil
}
