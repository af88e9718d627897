package admin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/store"
)

// A trail is what a person can be recognized by. It is taken before an order, after
// which the rooms soon know nothing of them.
type trail struct {
	Player
	// marks are what a stored room has wherever it knows them.
	marks [][]byte
	games []store.PlayedGame
}

func (a *Admin) trace(ctx context.Context, p Player) (t trail, err error) {
	if p.person == "" {
		return t, errors.New("a player must come from Find or Players")
	}
	t.Player = p
	if t.games, err = a.db.GamesOf(ctx, p.person); err != nil {
		return t, err
	}
	if name, guest := strings.CutPrefix(p.person, " "); guest {
		quoted, _ := json.Marshal(name) // a string always encodes
		t.marks = [][]byte{quoted}
		return t, nil
	}
	linked, err := a.db.Person(ctx, p.person)
	if err != nil {
		return t, err
	}
	for _, hash := range append(linked.Aliases, linked.Player) {
		t.marks = append(t.marks, []byte(hash))
	}
	names, err := a.savedNames(ctx, p.person)
	for _, g := range t.games {
		names = append(names, g.Name)
	}
	t.names = slices.Compact(slices.Sorted(slices.Values(append(names, p.names...))))
	return t, err
}

func (t *trail) marked(data []byte) bool {
	return slices.ContainsFunc(t.marks, func(mark []byte) bool { return bytes.Contains(data, mark) })
}

// namedAfter reports whether a room has the name that clients suggest to the person.
func (t *trail) namedAfter(room string) bool {
	stem := strings.TrimSuffix(strings.TrimRight(room, "0123456789"), "-")
	return room != "" && slices.ContainsFunc(t.names, func(name string) bool {
		own := protocol.CleanRoom(name)
		return own == room || own != "" && own == stem && strings.HasPrefix(room, stem+"-")
	})
}

// sweep carries out a Rename or a Forget in what was stored before it. The games go
// last, since a second try finds the rest by them.
func (a *Admin) sweep(ctx context.Context, t trail, o orders.Order) (err error) {
	if t.games, err = a.db.GamesOf(ctx, t.person); err != nil {
		return err
	}
	for _, step := range []func(context.Context, *trail, *orders.Order) error{a.sweepReplays, a.sweepStates, a.sweepVenues} {
		if err := step(ctx, &t, &o); err != nil {
			return err
		}
	}
	var ids []int64
	for _, g := range t.games {
		if o.Action == orders.Forget || g.Name != o.Detail {
			ids = append(ids, g.ID)
		}
	}
	if o.Action == orders.Rename {
		return a.db.RenameGames(ctx, ids, o.Detail)
	}
	return a.db.DeleteGames(ctx, ids)
}

func (a *Admin) sweepReplays(ctx context.Context, t *trail, o *orders.Order) error {
	return a.eachReplay(ctx, t, func(r store.Replay, guessed bool) error {
		amended, concerned := archive.AmendReplay(r, o)
		if !concerned {
			return nil
		}
		if amended != nil && guessed {
			amended.Seats = nil
		}
		return a.db.ReplaceReplay(ctx, r, amended)
	})
}

// sweepStates goes through the checkpoints, everybody's saves and what was set aside.
// What can't be read can't be amended either, so for a Forget it goes.
func (a *Admin) sweepStates(ctx context.Context, t *trail, o *orders.Order) error {
	book, err := a.db.Orders(ctx)
	if err != nil {
		return err
	}
	checkpoints, err := a.db.Checkpoints(ctx)
	if err != nil {
		return err
	}
	forget := o.Action == orders.Forget
	for _, c := range checkpoints {
		if !t.marked(c.Data) {
			continue
		}
		if data, unreadable := archive.AmendState(c.Room, c.Data, book); unreadable == nil || forget {
			if err := a.db.ReplaceCheckpoint(ctx, c, data); err != nil {
				return err
			}
		}
	}
	err = a.db.EachSave(ctx, func(v store.Save) error {
		if forget && v.Player == t.person {
			return a.db.ReplaceSave(ctx, v, nil)
		}
		if !t.marked(v.Data) {
			return nil
		}
		if data, unreadable := archive.AmendState("", v.Data, book); unreadable == nil || forget {
			return a.db.ReplaceSave(ctx, v, data)
		}
		return nil
	})
	// After a rename, nothing would tell a guest's old name from another's.
	if err != nil || !forget && !t.Guest {
		return err
	}
	return a.db.DeleteSetAside(ctx, t.marked)
}

// sweepVenues renames the rooms that the person has played in and that bore their name.
func (a *Admin) sweepVenues(ctx context.Context, t *trail, o *orders.Order) error {
	seen, moved := map[string]bool{}, 0
	for _, g := range t.games {
		if !seen[g.Room] && t.namedAfter(g.Room) && g.Room != protocol.CleanRoom(o.Detail) {
			moved++
			if err := a.db.RenameVenue(ctx, g.Room, fmt.Sprintf("room-%d-%d", o.Number, moved)); err != nil {
				return err
			}
		}
		seen[g.Room] = true
	}
	return nil
}
