package engine

import (
	"encoding/binary"
	"slices"
)

// A tag names a field within its record. It is never used for anything else.
type tag uint32

// skippable, added to a tag, marks a field that a game can do without. A reader
// that doesn't know such a field passes over it, and refuses any other.
const skippable tag = 1 << 31

// A record is its fields that are not zero, in the order of their tags. A field
// is a varint key, which is the tag above these bits, and then its value.
const (
	keySized     = 1 << iota // the value is a length and so many bytes, not a signed varint
	keySkippable             // see skippable
	keyBits      = iota
)

func (t tag) key() uint64 {
	key := uint64(t&^skippable) << keyBits
	if t&skippable != 0 {
		key |= keySkippable
	}
	return key
}

// A codec either writes the fields that it is shown or reads them, so that one
// list of fields serves both ways. It reads into zero values, and after the
// first fault it reads nothing more, so that its caller need check just once.
type codec struct {
	reading bool
	data    []byte // written so far, or left to read of the current record
	err     error
}

func (c *codec) fail(err error) {
	if c.data = nil; c.err == nil {
		c.err = err
	}
}

// integer carries a number of any integer type.
func integer[T ~int | ~uint8](c *codec, t tag, v *T) {
	if c.reading || *v != 0 {
		offset(c, t, v, 0)
	}
}

// offset carries a number as its distance from the usual one, which so takes no space.
func offset[T ~int | ~uint8](c *codec, t tag, v *T, usual T) {
	if !c.reading {
		if *v != usual {
			c.data = binary.AppendVarint(binary.AppendUvarint(c.data, t.key()), int64(*v)-int64(usual))
		}
		return
	}
	n := int64(usual)
	if c.seek(t.key()) {
		n += c.readSigned()
	}
	if *v = T(n); int64(*v) != n {
		c.fail(errDamaged)
	}
}

func (c *codec) flag(t tag, v *bool) {
	n := 0
	if *v {
		n = 1
	}
	if integer(c, t, &n); c.reading {
		*v = n != 0
	}
}

// point carries a cell of the board, whose coordinates fit a byte each.
func (c *codec) point(t tag, p *Point) {
	n := p.Y*maxSide + p.X
	if integer(c, t, &n); c.reading {
		*p = Point{n % maxSide, n / maxSide}
	}
}

// text carries a string of any bytes.
func text[T ~string](c *codec, t tag, v *T) {
	if c.reading {
		*v = T(c.readSized(t))
	} else if *v != "" {
		c.beginSized(t, len(*v))
		c.data = append(c.data, *v...)
	}
}

// points carries cells of the board as pairs of bytes.
func (c *codec) points(t tag, points *[]Point) {
	if c.reading {
		c.readPoints(t, func(p Point) { *points = append(*points, p) })
	} else if len(*points) > 0 {
		c.beginSized(t, 2*len(*points))
		for _, p := range *points {
			c.data = append(c.data, byte(p.X), byte(p.Y))
		}
	}
}

// body is points for a snake's segments.
func (c *codec) body(t tag, body *ring) {
	if c.reading {
		c.readPoints(t, body.extend)
	} else if body.length > 0 {
		c.beginSized(t, 2*body.length)
		data := c.data
		for i := range body.length {
			s := body.slot(i)
			data = append(data, s.x, s.y)
		}
		c.data = data
	}
}

// record carries a record within this one, whose tags are its own.
func (c *codec) record(t tag, fields func()) {
	if c.reading {
		c.readRecord(c.readSized(t), fields)
		return
	}
	// Most records are so short that one byte holds their length.
	c.beginSized(t, 0)
	start := len(c.data)
	fields()
	if length := len(c.data) - start; length < 0x80 {
		c.data[start-1] = byte(length)
	} else {
		c.data = slices.Replace(c.data, start-1, start, binary.AppendUvarint(make([]byte, 0, binary.MaxVarintLen64), uint64(length))...)
	}
}

// list carries one record for each item, all with the same tag.
func list[T any](c *codec, t tag, items *[]T, fields func(*T, *codec)) {
	if !c.reading {
		for i := range *items {
			c.record(t, func() { fields(&(*items)[i], c) })
		}
		return
	}
	for c.seek(t.key() | keySized) {
		*items = append(*items, *new(T))
		c.readRecord(c.readBytes(), func() { fields(&(*items)[len(*items)-1], c) })
	}
}

func (c *codec) beginSized(t tag, length int) {
	c.data = binary.AppendUvarint(binary.AppendUvarint(c.data, t.key()|keySized), uint64(length))
}
