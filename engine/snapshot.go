package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
)

// A snapshot is the magic, a version byte, the game's record, and a CRC-32 of
// all that.
const (
	snapshotMagic   = "SNKG"
	snapshotVersion = 2
	generatorBytes  = 20
)

var (
	errDamaged      = errors.New("the saved game is damaged")
	errUnknownField = errors.New("the saved game has a rule or a piece that this version doesn't know: it needs a newer version of snake")
)

// Snapshot returns the whole game, settings and generator included, in a
// compact and versioned form for Restore.
func (g *Game) Snapshot() []byte {
	size := 128 + 2*(len(g.rules.Walls)+len(g.traps)+len(g.hazards)) + 8*(len(g.food)+len(g.rules.Starts))
	for _, s := range g.snakes {
		size += 32 + 2*s.Len()
	}
	c := codec{data: append(append(make([]byte, 0, size), snapshotMagic...), snapshotVersion)}
	// One cell of the open region is enough to find what is sealed off again.
	home := g.board.point(max(slices.IndexFunc(g.board.cells, func(c Cell) bool { return c&closedCell == 0 }), 0))
	g.fields(&c, &home)
	return binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))
}

// Restore returns the game that a snapshot was taken of, which continues
// exactly as the original. It refuses damaged data, and a game that needs
// something that only a newer version has.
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
	read := readFields
	if body[0] == 1 {
		read = readFormat1
	}
	var g Game
	var home Point
	if err := read(body[1:len(body)-crc32.Size], &g, &home); err != nil {
		return nil, err
	}
	if err := g.rebuild(home); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return &g, nil
}

func readFields(data []byte, g *Game, home *Point) error {
	c := codec{reading: true}
	c.readRecord(data, func() { g.fields(&c, home) })
	return c.err
}

// These methods are the format. A new field is one more line, with a higher
// tag, at the end of its list. Its zero must mean what the game did before,
// since older snapshots lack it and older versions open those that don't use it.

func (g *Game) fields(c *codec, home *Point) {
	c.record(1, func() { g.rules.fields(c) })
	g.generatorField(c, 2)
	c.point(3, home)
	integer(c, 4, &g.tick)
	integer(c, 5, &g.crowd)
	integer(c, 6, &g.trapPoints)
	c.flag(7, &g.over)
	c.flag(8, &g.filled)
	list(c, 9, &g.winners, func(id *int, c *codec) { integer(c, 1, id) })
	list(c, 10, &g.food, (*Food).fields)
	c.points(11, &g.traps)
	c.points(12, &g.hazards)
	list(c, 13, &g.snakes, func(s **Snake, c *codec) {
		if c.reading {
			*s = new(Snake)
		}
		(*s).fields(c)
	})
	list(c, 30, &g.teams, func(team *int, c *codec) { integer(c, 1, team) })
}

func (s *Settings) fields(c *codec) {
	c.record(1, func() {
		for n := range s.numbers {
			integer(c, n.tag, n.value)
		}
	})
	c.points(2, &s.Walls)
	list(c, 3, &s.Starts, (*Start).fields)
	integer(c, 4, &s.SoloStart)
	integer(c, 5, &s.SoloHeading)
	c.flag(6, &s.Wrap)
	c.flag(7, &s.StartStacked)
	c.flag(8, &s.Reversal)
	c.flag(9, &s.PassThrough)
	c.flag(10, &s.AlwaysGrow)
	c.flag(11, &s.Hunger)
	c.flag(12, &s.FoodPerSnake)
	c.flag(13, &s.FoodAwayFromHeads)
	c.flag(14, &s.CrashFood)
	c.flag(15, &s.LastAlive)
	c.flag(skippable|16, &s.OfficialOpening)
	c.points(50, &s.Course)
}

func (s *Start) fields(c *codec) {
	c.point(1, &s.At)
	integer(c, 2, &s.Heading)
}

func (f *Food) fields(c *codec) {
	c.point(1, &f.At)
	offset(c, 2, &f.Size, 1)
	integer(c, 3, &f.Bonus)
	integer(c, 4, &f.Until)
}

func (s *Snake) fields(c *codec) {
	integer(c, 1, &s.id)
	c.body(2, &s.body)
	integer(c, 3, &s.heading)
	offset(c, 4, &s.facing, s.heading)
	integer(c, 5, &s.score)
	offset(c, 6, &s.health, fullHealth)
	c.flag(7, &s.away)
	text(c, 8, &s.death.Cause)
	integer(c, 9, &s.death.By)
	integer(c, 10, &s.death.At.X)
	integer(c, 11, &s.death.At.Y)
	integer(c, 12, &s.wait)
	c.points(13, &s.entry)
	integer(c, 30, &s.team)
	c.flag(40, &s.shield)
	integer(c, 41, &s.ghost)
	integer(c, 42, &s.credit)
}

func (g *Game) generatorField(c *codec, t tag) {
	if !c.reading {
		c.beginSized(t, generatorBytes)
		c.data, _ = g.random.AppendBinary(c.data) // it cannot fail
	} else if g.random.UnmarshalBinary(c.readSized(t)) != nil {
		c.fail(errDamaged)
	}
}
