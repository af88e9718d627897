package roster

import (
	"slices"

	"snake.example/snake/protocol"
)

// A Watcher is a person with no seat, for as long as their connection lasts.
type Watcher struct {
	ID int
	// Name is the one shown, which nobody else in the room has.
	Name string
	Who  Identity
}

type watchers struct {
	list   []*Watcher // whoever came or spoke last is last
	line   []*Watcher // those who wait for a seat, the next first
	byName map[string]*Watcher
}

func (ws *watchers) rename(w *Watcher, name string) {
	if ws.byName == nil {
		ws.byName = map[string]*Watcher{}
	}
	if ws.byName[w.Name] == w {
		delete(ws.byName, w.Name)
	}
	w.Name, ws.byName[name] = name, w
}

func (ws *watchers) unlist(w *Watcher) {
	ws.list = slices.DeleteFunc(ws.list, func(other *Watcher) bool { return other == w })
}

// Watching counts the watchers.
func (r *Roster) Watching() int { return len(r.watchers.list) }

// Watch adds a watcher.
func (r *Roster) Watch(who Identity) *Watcher {
	r.lastID++
	w := &Watcher{ID: r.lastID, Who: who}
	r.watchers.rename(w, r.watcherName(w))
	r.watchers.list = append(r.watchers.list, w)
	return w
}

// Unwatch removes a watcher.
func (r *Roster) Unwatch(w *Watcher) {
	r.watchers.unlist(w)
	r.watchers.line = slices.DeleteFunc(r.watchers.line, func(other *Watcher) bool { return other == w })
	delete(r.watchers.byName, w.Name)
}

// Spoke moves a watcher up the list, so that the host finds them in any crowd.
func (r *Roster) Spoke(w *Watcher) {
	r.watchers.unlist(w)
	r.watchers.list = append(r.watchers.list, w)
}

// Audience returns what the host is told of watchers and bans.
func (r *Roster) Audience() protocol.Audience {
	list := r.watchers.list
	audience := protocol.Audience{Watching: len(list)}
	for _, w := range slices.Backward(list[max(len(list)-protocol.MaxListedWatchers, 0):]) {
		audience.Watchers = append(audience.Watchers, protocol.Person{ID: w.ID, Name: w.Name})
	}
	for _, w := range r.watchers.line {
		audience.Line = append(audience.Line, w.ID)
	}
	for _, b := range r.door.Bans {
		audience.Banned = append(audience.Banned, protocol.Person{ID: b.ID, Name: b.Name})
	}
	return audience
}
