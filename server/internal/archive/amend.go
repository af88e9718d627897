package archive

import (
	"errors"
	"slices"

	"snake.example/snake/protocol/replay"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/store"
)

var errClosed = errors.New("the host has closed the room")

// amend returns an update as it would be had its room obeyed every order. It leaves
// what u points to as it is.
func amend(u store.Update, book *orders.Book) store.Update {
	news := book.Since(u.Order)
	if len(news) == 0 {
		return u
	}
	for _, o := range news {
		if u.Result != nil {
			u.Result = amendResult(*u.Result, &o)
		}
		if u.Replay != nil {
			u.Replay, _ = AmendReplay(*u.Replay, &o)
		}
	}
	if u.Rescue != nil {
		u.Rescue = amendSave(*u.Rescue, book)
	}
	if u.Checkpoint != nil {
		u.Checkpoint, _ = AmendState(u.Room, u.Checkpoint, book)
	}
	u.Order = book.Latest
	return u
}

func amendResult(r store.Result, o *orders.Order) *store.Result {
	r.Entries = slices.Clone(r.Entries)
	for i := range r.Entries {
		o.Amend(&r.Entries[i].Player, &r.Entries[i].Name)
	}
	r.Entries = slices.DeleteFunc(r.Entries, forgotten)
	return &r
}

func forgotten(e store.Entry) bool { return e.Player == "" && e.Name == "" }

// amendSave returns nil if the save's player has been forgotten.
func amendSave(v store.Save, book *orders.Book) *store.Save {
	if v.Order >= book.Latest {
		return &v
	}
	if o := book.Last(orders.Forget, v.Player); o != nil && o.Number > v.Order {
		return nil
	}
	if v.Data, _ = AmendState("", v.Data, book); v.Data == nil {
		return nil
	}
	v.Order = book.Latest
	return &v
}

// AmendState returns a save, or the checkpoint of the room with that name, as it is
// once it has obeyed every order. It returns nil for a room that has been closed,
// and with an error for data that can't be read.
func AmendState(name string, data []byte, book *orders.Book) ([]byte, error) {
	amended, err := decode(name, data, book, func(state *room.State) ([]byte, error) { return state.Encode(), nil })
	if errors.Is(err, errClosed) {
		return nil, nil
	}
	return amended, err
}

// AmendReplay carries out an order in a replay, and reports whether that concerns it.
// The replay of someone forgotten is nil if it shows no other person, or if it is so
// damaged that the name can't be taken out.
func AmendReplay(r store.Replay, o *orders.Order) (amended *store.Replay, concerned bool) {
	var theirs []int
	r.Seats = slices.Clone(r.Seats)
	for i := range r.Seats {
		if s := &r.Seats[i]; o.Amend(&s.Player, &s.Name) {
			theirs = append(theirs, s.ID)
		}
	}
	if len(theirs) == 0 {
		return &r, false
	}
	r.Seats = slices.DeleteFunc(r.Seats, func(s store.ReplaySeat) bool { return s.Player == "" && s.Name == "" })
	r.Players = slices.DeleteFunc(slices.Clone(r.Players), o.Erases)
	recording, err := replay.Resume(r.Data)
	switch {
	case o.Action == orders.Forget && (err != nil || len(r.Seats) == 0):
		return nil, true
	case err == nil:
		r.Names = room.RenameRecorded(recording, r.Names, freeNames(recording, theirs, o.Shown()))
		r.Data = recording.File()
	}
	return &r, true
}

// freeNames numbers a name for each of the seats, so that no two in a recording share it.
func freeNames(recording *replay.Recorder, seats []int, wanted string) map[int]string {
	taken, names := map[string]bool{}, map[int]string{}
	recording.Rename(func(id int, name string) string {
		taken[name] = taken[name] || !slices.Contains(seats, id)
		return name
	})
	for _, id := range seats {
		names[id] = roster.FreeName(wanted, func(name string) bool { return taken[name] })
		taken[names[id]] = true
	}
	return names
}
