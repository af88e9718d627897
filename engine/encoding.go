package engine

import "encoding/binary"

// writer appends the values that a snapshot is made of.
type writer struct{ data []byte }

func (w *writer) ints(values ...int) {
	for _, v := range values {
		w.data = binary.AppendVarint(w.data, int64(v))
	}
}

func (w *writer) flags(flags ...*bool) {
	set := 0
	for i, flag := range flags {
		if *flag {
			set |= 1 << i
		}
	}
	w.ints(set)
}

func (w *writer) point(p Point) { w.data = append(w.data, byte(p.X), byte(p.Y)) }

func (w *writer) points(points []Point) {
	w.ints(len(points))
	for _, p := range points {
		w.point(p)
	}
}

// reader undoes a writer. After the first fault it yields only zeros, so that
// its caller need check just once.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) fail() int {
	r.data, r.failed = nil, true
	return 0
}

func (r *reader) int() int {
	v, n := binary.Varint(r.data)
	if n <= 0 || int64(int(v)) != v {
		return r.fail()
	}
	r.data = r.data[n:]
	return int(v)
}

func (r *reader) upTo(limit int) int {
	if v := r.int(); v >= 0 && v <= limit {
		return v
	}
	return r.fail()
}

// count reads a list's length, which the data that is left must bear out.
func (r *reader) count() int { return r.upTo(len(r.data)) }

func (r *reader) dir() Dir { return Dir(r.upTo(int(Left))) }

func (r *reader) flags(flags ...*bool) {
	set := r.upTo(1<<len(flags) - 1)
	for i, flag := range flags {
		*flag = set&(1<<i) != 0
	}
}

func (r *reader) bytes(n int) []byte {
	if len(r.data) < n {
		r.fail()
		return make([]byte, n)
	}
	b := r.data[:n]
	r.data = r.data[n:]
	return b
}

func (r *reader) point() Point {
	b := r.bytes(2)
	return Point{int(b[0]), int(b[1])}
}

func (r *reader) points() []Point {
	n := r.count()
	if n == 0 {
		return nil
	}
	points := make([]Point, n)
	for i := range points {
		points[i] = r.point()
	}
	return points
}
