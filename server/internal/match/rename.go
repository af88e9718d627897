package match

import "slices"

// RenameLeavers gives new names, by id, to snakes whose seats have been given up.
func (m *Match) RenameLeavers(names map[int]string) {
	for _, r := range m.racers {
		r.rename(names)
	}
}

// RenameLeavers is Match.RenameLeavers for a stored match.
func (s *State) RenameLeavers(names map[int]string) {
	s.Records = slices.Clone(s.Records)
	for i := range s.Records {
		s.Records[i].rename(names)
	}
}

func (r *record) rename(names map[int]string) {
	if name, renamed := names[r.ID]; renamed && r.Left != nil {
		r.Left = new(*r.Left) // a state that is being stored may share it
		r.Left.Name = name
	}
}

// Rename is replay.Recorder.Rename.
func (t *Tape) Rename(rename func(id int, name string) string) { t.recorder.Rename(rename) }
