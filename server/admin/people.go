package admin

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/room"
)

// compactedUpTo is the size of an SQLite file that is written anew within a second.
const compactedUpTo = 16 << 20

// Ban takes a player from Find out of every room and off the score lists and the
// leaders, and refuses them from now on. Their data stays.
func (a *Admin) Ban(ctx context.Context, p Player) error {
	_, err := a.order(ctx, orders.Order{Action: orders.Ban, Person: p.person, Detail: p.Name})
	return err
}

// Unban undoes Ban.
func (a *Admin) Unban(ctx context.Context, p Player) error {
	if !p.Banned {
		return fmt.Errorf("%s is not banned", p)
	}
	_, err := a.order(ctx, orders.Order{Action: orders.Unban, Person: p.person, Detail: p.Name})
	return err
}

// UnlockName lets a player who was renamed choose their own name again.
func (a *Admin) UnlockName(ctx context.Context, p Player) error {
	if !p.Renamed {
		return fmt.Errorf("%s has not been renamed, and may choose any name", p)
	}
	_, err := a.order(ctx, orders.Order{Action: orders.UnlockName, Person: p.person, Detail: p.Name})
	return err
}

// Rename gives a player a name in all that is stored and in every room, and keeps it
// on them whichever they come back with. It returns their id, which for a guest follows
// from the name. If it is interrupted, call it again.
func (a *Admin) Rename(ctx context.Context, p Player, typed string) (renamed Player, err error) {
	name := protocol.CleanName(typed)
	switch whole := protocol.CleanText(typed, len(typed)); {
	case name == "":
		return p, errors.New("the new name has nothing that can be shown")
	case whole != name:
		return p, fmt.Errorf("a name has at most %d characters, and %q has %d", protocol.MaxNameRunes, whole, utf8.RuneCountInString(whole))
	}
	if err := a.checkGuestName(ctx, p, name); err != nil {
		return p, err
	}
	t, err := a.trace(ctx, p)
	if err != nil {
		return p, err
	}
	o, err := a.order(ctx, orders.Order{Action: orders.Rename, Person: p.person, Detail: name})
	if err != nil {
		return p, err
	}
	if err := a.sweep(ctx, t, o); err != nil {
		return p, unfinished(err)
	}
	if p.Name, p.Renamed = name, true; p.Guest {
		p.person, p.ID = o.Person, wholeID(o.Person)[:idLength]
	}
	return p, nil
}

// checkGuestName keeps two guests from becoming one, which could not be undone.
func (a *Admin) checkGuestName(ctx context.Context, p Player, name string) error {
	other := orders.Person("", name)
	if !p.Guest || other == p.person {
		return nil
	}
	book, err := a.db.Orders(ctx)
	if err != nil {
		return err
	}
	if begun := book.Last(orders.Rename, p.person); begun != nil && begun.Detail == name {
		return nil
	}
	players, err := a.Players(ctx)
	for _, q := range players {
		if q.person == other {
			return fmt.Errorf("a guest is only a name, and the guest %s has that one; choose another", q)
		}
	}
	return err
}

// Forgotten is what Forget has done besides.
type Forgotten struct {
	// Closed names the rooms that were closed because they bore the player's name.
	Closed []string
	// Compacted is false for an SQLite file that is too large to write anew without
	// holding up a server, so that what an earlier release deleted may still be in it.
	Compacted bool
}

// Forget deletes all that is stored about a player, a ban included, and takes their
// name out of what belongs to others. If it is interrupted, call it again.
func (a *Admin) Forget(ctx context.Context, p Player) (done Forgotten, err error) {
	t, err := a.trace(ctx, p)
	if err != nil {
		return done, err
	}
	for _, name := range p.Rooms {
		if t.namedAfter(room.ShownName(name)) {
			if err := a.closeRoom(ctx, name); err != nil {
				return done, err
			}
			done.Closed = append(done.Closed, name)
		}
	}
	o, err := a.order(ctx, orders.Order{Action: orders.Forget, Person: p.person})
	if err != nil {
		return done, err
	}
	if err := a.sweep(ctx, t, o); err != nil {
		return done, unfinished(err)
	}
	log, err := a.db.Log(ctx)
	var rooms []string
	for _, entry := range log {
		if entry.Action == orders.Close && t.namedAfter(strings.TrimSuffix(entry.Detail, "--private")) {
			rooms = append(rooms, entry.Detail)
		}
	}
	if err == nil {
		err = a.db.FinishForgetting(ctx, p.person, rooms)
	}
	if err != nil {
		return done, unfinished(err)
	}
	if done.Compacted, err = a.clearFile(ctx); err != nil {
		return done, fmt.Errorf("they are forgotten, but run compact to clear the file: %w", err)
	}
	return done, nil
}

func (a *Admin) clearFile(ctx context.Context) (compacted bool, err error) {
	size, err := a.db.FileSize(ctx)
	if compacted = size <= compactedUpTo; err == nil && compacted {
		err = a.db.Compact(ctx)
	}
	if err != nil {
		return false, err
	}
	return compacted, a.db.EmptyLog(ctx)
}

func unfinished(err error) error {
	return fmt.Errorf("this has begun but is not finished, so run it again: %w", err)
}
