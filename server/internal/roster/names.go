package roster

import (
	"strconv"

	"snake.example/snake/protocol"
)

// Rename gives a seat that name, numbered if another seat has it, as when three
// terminals share a login. A watcher who has it makes way.
func (r *Roster) Rename(s *Seat, wanted string) {
	s.Name = numbered(wanted, 2, func(name string) bool {
		other := r.seatNamed(name)
		return other != nil && other != s
	})
	if w := r.watchers.byName[s.Name]; w != nil {
		r.watchers.rename(w, r.watcherName(w))
	}
}

func (r *Roster) seatNamed(name string) *Seat {
	return r.seats.Find(func(s *Seat) bool { return s.Name == name })
}

func (r *Roster) nameTaken(name string) bool {
	return r.watchers.byName[name] != nil || r.seatNamed(name) != nil
}

func (r *Roster) watcherName(w *Watcher) string {
	// Counting up through thousands of one name would take as many tries.
	first := 2
	if len(r.watchers.list) > protocol.MaxListedWatchers {
		first = w.ID
	}
	return numbered(w.Who.Name, first, r.nameTaken)
}

func numbered(wanted string, first int, taken func(string) bool) string {
	name := wanted
	for n := first; taken(name); n++ {
		number := " " + strconv.Itoa(n)
		name = protocol.CleanText(wanted, protocol.MaxNameRunes-len(number)) + number
	}
	return name
}

func (r *Roster) unusedBotName() string {
	names := []string{"Viper", "Cobra", "Mamba", "Python", "Adder", "Boa", "Krait", "Taipan", "Asp", "Racer", "Garter", "Coral"}
	for _, name := range names {
		if !r.nameTaken(name) {
			return name
		}
	}
	return names[r.lastID%len(names)]
}
