package protocol

import (
	"encoding/binary"
	"slices"
)

// Apply advances f by one step, plain or extended, in place. After an error f is not a picture of
// anything, and a whole frame must replace it.
func (f *Frame) Apply(step []byte) error {
	r := &stepReader{rest: step}
	header := r.byte()
	if r.broken || int(header&tickMask) != (f.Tick+1)&tickMask {
		return Errorf(CodeBadMessage, "This step does not follow frame %d.", f.Tick)
	}
	f.Tick++
	f.applyMoves(r, header&hungerFlag != 0)
	for len(r.rest) > 0 {
		f.applyEdit(r)
	}
	if r.broken {
		return Errorf(CodeBadMessage, "The step to frame %d is damaged.", f.Tick)
	}
	return f.Validate()
}

func (f *Frame) applyMoves(r *stepReader, hunger bool) {
	var pair byte
	second := false
	for i := range f.Snakes {
		s := &f.Snakes[i]
		if !s.Alive {
			continue
		}
		if second {
			pair >>= 4
		} else {
			pair = r.byte()
		}
		second = !second
		tail := pair >> 2 & 3
		if tail == snakeRests || len(s.Body) == 0 {
			continue
		}
		s.Dir = clockwise()[pair&3]
		n := len(s.Body)
		s.Body = slices.Insert(s.Body, 0, f.Neighbor(s.Body[0], s.Dir))
		switch tail {
		case tailFollows:
			s.Body = s.Body[:n]
		case tailDoubles:
			s.Body[n] = s.Body[n-1]
		}
		if hunger {
			s.Health--
		}
	}
}

func (f *Frame) applyEdit(r *stepReader) {
	switch kind := r.byte(); kind {
	case editScore:
		s := r.snake(f)
		s.Score = r.int()
	case editHealth:
		s := r.snake(f)
		s.Health = r.int()
	case editSnake:
		r.replace(r.snake(f))
	case editFood:
		f.Food = editList(r, f.Food, r.food)
	case editTraps:
		f.Traps = editList(r, f.Traps, r.cell)
	case editHazards:
		f.Hazards = editList(r, f.Hazards, r.cell)
	default:
		f.applyExtension(kind, r)
	}
}

func editList[T any](r *stepReader, list []T, item func() T) []T {
	kept, next := list[:0], 0
	for range r.count() {
		removed := r.int()
		if removed < next || removed >= len(list) {
			r.fail()
			return list
		}
		kept, next = append(kept, list[next:removed]...), removed+1
	}
	return readList(r, append(kept, list[next:]...), item)
}

func readList[T any](r *stepReader, list []T, item func() T) []T {
	for range r.count() {
		list = append(list, item())
	}
	return list
}

// A stepReader yields zeros once it is broken, so that callers check only once.
type stepReader struct {
	rest   []byte
	broken bool
}

func (r *stepReader) fail() { r.rest, r.broken = nil, true }

func (r *stepReader) byte() byte {
	if len(r.rest) == 0 {
		r.fail()
		return 0
	}
	b := r.rest[0]
	r.rest = r.rest[1:]
	return b
}

func (r *stepReader) int() int {
	v, size := binary.Varint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(v)
}

// count reads a list's length, which the bytes that are left must be able to hold.
func (r *stepReader) count() int {
	n := r.int()
	if n < 0 || n > min(len(r.rest), maxListed) {
		r.fail()
		return 0
	}
	return n
}

func (r *stepReader) cell() Cell { return Cell{r.int(), r.int()} }
func (r *stepReader) food() Food { return Food{X: r.int(), Y: r.int(), Size: r.int()} }

func (r *stepReader) snake(f *Frame) *Snake { return pick(r, f.Snakes) }

// pick reads a place in list, and returns the item there.
func pick[T any](r *stepReader, list []T) *T {
	i := r.int()
	if i < 0 || i >= len(list) {
		r.fail()
		return new(T)
	}
	return &list[i]
}

func (r *stepReader) replace(s *Snake) {
	flags := r.byte()
	s.Dir, s.Alive = clockwise()[flags&3], flags&aliveFlag != 0
	s.Score, s.Health = r.int(), r.int()
	s.Body = readList(r, s.Body[:0], r.cell)
	s.Entry = readList(r, s.Entry[:0], r.cell)
	s.Death = Death{}
	if flags&deathFlag != 0 {
		s.Death = Death{Cause: Cause(readList(r, nil, r.byte)), By: r.int(), At: r.cell()}
	}
}
