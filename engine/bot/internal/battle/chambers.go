package battle

// A survey finds how much of a territory one snake can fill. The territory is a
// tree of chambers, joined at cells that can be passed only once, so a snake
// fills one chamber and then goes on into just one of those behind it.
type survey struct {
	*board
	territory bitboard
	order     [256]uint8 // in which the cells were visited, from 1
	visited   uint8
}

// fillable estimates the moves that a snake can make within a territory.
func (b *board) fillable(head cell, territory bitboard) int32 {
	s := survey{board: b, territory: territory.or(b.single[head])}
	_, _, beyond := s.explore(head)
	return beyond
}

// explore is Tarjan's depth-first search for cut vertices. It returns the part
// of c's chamber that it found from c, the earliest cell that this part touches,
// and the most moves to be had in any chamber behind it.
func (s *survey) explore(c cell) (chamber bitboard, earliest uint8, beyond int32) {
	s.visited++
	s.order[c] = s.visited
	chamber, earliest = s.single[c], s.visited
	for _, n := range &s.next[c] {
		if seen := s.order[n]; seen != 0 {
			earliest = min(earliest, seen)
		} else if s.territory.meets(s.single[n]) {
			part, touches, behind := s.explore(n)
			if touches >= s.order[c] {
				beyond = max(beyond, s.longestPath(c, part)+behind)
			} else {
				chamber, earliest, beyond = chamber.or(part), min(earliest, touches), max(beyond, behind)
			}
		}
	}
	return chamber, earliest, beyond
}
