package engine

import (
	"encoding/binary"
	"math"
)

// seek goes to the value of the field with that key, if the record has one.
// Whatever lies before it is a field that this version doesn't know.
func (c *codec) seek(wanted uint64) bool {
	for len(c.data) > 0 {
		key, n := binary.Uvarint(c.data)
		switch {
		case n <= 0:
			c.fail(errDamaged)
		case key>>keyBits > wanted>>keyBits:
			return false
		case key == wanted:
			c.data = c.data[n:]
			return true
		case key>>keyBits == wanted>>keyBits:
			c.fail(errDamaged)
		case key&keySkippable == 0:
			c.fail(errUnknownField)
		case key&keySized != 0:
			c.data = c.data[n:]
			c.readBytes()
		default:
			c.data = c.data[n:]
			c.readSigned()
		}
	}
	return false
}

// readRecord reads all of data as one record, and then goes on where it was.
func (c *codec) readRecord(data []byte, fields func()) {
	rest := c.data
	c.data = data
	fields()
	// No tag is this high, so seeking it meets every field that is left.
	if c.seek(math.MaxUint64) {
		c.fail(errDamaged)
	}
	if c.err == nil {
		c.data = rest
	}
}

func (c *codec) readSigned() int64 {
	v, n := binary.Varint(c.data)
	if n <= 0 {
		c.fail(errDamaged)
		return 0
	}
	c.data = c.data[n:]
	return v
}

func (c *codec) readBytes() []byte {
	length, n := binary.Uvarint(c.data)
	if n <= 0 || length > uint64(len(c.data)-n) {
		c.fail(errDamaged)
		return nil
	}
	value := c.data[n:][:length]
	c.data = c.data[n+len(value):]
	return value
}

func (c *codec) readSized(t tag) []byte {
	if !c.seek(t.key() | keySized) {
		return nil
	}
	return c.readBytes()
}

func (c *codec) readPoints(t tag, add func(Point)) {
	pairs := c.readSized(t)
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		add(Point{int(pairs[0]), int(pairs[1])})
	}
	if len(pairs) > 0 {
		c.fail(errDamaged)
	}
}
