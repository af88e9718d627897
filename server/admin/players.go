package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// An id is shown with idLength characters, and may be typed with as few as leastTyped.
const idLength, leastTyped = 8, 4

// A Player is a token and those linked to it, or all the guests of one name.
type Player struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
	Games int    `json:"games"`
	// LastPlayed is the time of their latest game or save.
	LastPlayed time.Time `json:"last_played,omitzero"`
	// Rooms are those that they are in now.
	Rooms  []string `json:"rooms"`
	Banned bool     `json:"banned"`
	// Renamed says that they appear under Name, whichever they give.
	Renamed bool `json:"renamed"`
	// Forgetting says that Forget was interrupted, and should be called again.
	Forgetting bool `json:"forgetting,omitempty"`

	person string
	names  []string
}

// wholeID is the hash of a token, or of a guest's name.
func wholeID(person string) string {
	if strings.HasPrefix(person, " ") || len(person) < 2*idLength {
		return room.Hash(person)
	}
	return person
}

// A census collects people from all over the database.
type census map[string]*Player

// meet keeps the first name that it is given for the person as the one to show.
func (c census) meet(person, name string) *Player {
	p := c[person]
	if p == nil {
		p = &Player{person: person, Rooms: []string{}}
		if guest, is := strings.CutPrefix(person, " "); is {
			p.Guest, name = true, guest
		}
		c[person] = p
	}
	if name != "" && !slices.Contains(p.names, name) {
		p.names = append(p.names, name)
	}
	return p
}

// Players lists everyone of whom anything is stored, or who is in a room, by name.
func (a *Admin) Players(ctx context.Context) ([]Player, error) {
	c := census{}
	for _, count := range []func(context.Context, census) error{a.countOrders, a.countRooms, a.countTraces} {
		if err := count(ctx, c); err != nil {
			return nil, err
		}
	}
	sharing := map[string]int{}
	for person := range c {
		sharing[wholeID(person)[:idLength]]++
	}
	players := make([]Player, 0, len(c))
	for p := range maps.Values(c) {
		if p.ID = wholeID(p.person)[:idLength]; sharing[p.ID] > 1 {
			p.ID = wholeID(p.person)[:2*idLength]
		}
		if len(p.names) == 0 {
			var err error
			if p.names, err = a.savedNames(ctx, p.person); err != nil {
				return nil, err
			}
		}
		if len(p.names) > 0 {
			p.Name = protocol.CleanName(p.names[0])
		}
		players = append(players, *p)
	}
	slices.SortFunc(players, func(a, b Player) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.ID, b.ID))
	})
	return players, nil
}

func (a *Admin) countOrders(ctx context.Context, c census) error {
	book, err := a.db.Orders(ctx)
	for _, o := range book.Since(0) {
		if o.Person == "" || len(o.Subject) == 0 {
			continue
		}
		p := c.meet(o.Person, o.Detail)
		p.Banned, p.Forgetting = p.Banned || o.Action == orders.Ban, p.Forgetting || o.Action == orders.Forget
		if o.Action == orders.Rename {
			p.Renamed, p.names = true, slices.Insert(p.names, 0, o.Detail)
		}
	}
	return err
}

func (a *Admin) countRooms(ctx context.Context, c census) error {
	checkpoints, err := a.db.Checkpoints(ctx)
	for _, checkpoint := range checkpoints {
		state, unreadable := room.DecodeState(checkpoint.Data)
		if unreadable != nil {
			continue
		}
		present, remembered := state.People()
		for i, who := range slices.Concat(present, remembered) {
			// A room may know someone from before a link.
			person, err := a.db.Person(ctx, orders.Person(who.Player, who.Name))
			if err != nil {
				return err
			}
			if p := c.meet(person.Player, who.Name); i < len(present) && !slices.Contains(p.Rooms, checkpoint.Room) {
				p.Rooms = append(p.Rooms, checkpoint.Room)
			}
		}
	}
	return err
}

func (a *Admin) countTraces(ctx context.Context, c census) error {
	traces, err := a.db.Traces(ctx)
	for _, t := range traces {
		p := c.meet(orders.Person(t.Player, t.Name), t.Name)
		if p.Games += t.Games; t.At.UnixMilli() > 0 && t.At.After(p.LastPlayed) {
			p.LastPlayed = t.At
		}
	}
	return err
}

// savedNames lists the names that a player has in their own saves.
func (a *Admin) savedNames(ctx context.Context, player string) (names []string, err error) {
	err = a.eachOwnSave(ctx, player, func(_ store.Save, state *room.State) {
		for _, seat := range state.Roster.Seats {
			if !seat.BuiltIn {
				names = append(names, seat.Who.Name)
			}
		}
	})
	return names, err
}

// eachOwnSave gives an empty state for a save that can't be read.
func (a *Admin) eachOwnSave(ctx context.Context, player string, visit func(store.Save, *room.State)) error {
	saves, err := a.db.Saves(ctx, player)
	for _, listed := range saves {
		save, err := a.db.Save(ctx, player, listed.ID)
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil {
			return err
		}
		state, _ := room.DecodeState(save.Data)
		visit(save, cmp.Or(state, &room.State{}))
	}
	return err
}

// Find returns the player whose id begins with what was typed.
func (a *Admin) Find(ctx context.Context, typed string) (Player, error) {
	players, err := a.Players(ctx)
	if err != nil {
		return Player{}, err
	}
	id := strings.ToLower(strings.TrimSpace(typed))
	var found, named []Player
	for _, p := range players {
		if len(id) >= leastTyped && strings.HasPrefix(wholeID(p.person), id) {
			found = append(found, p)
		}
		if strings.ToLower(p.Name) == id {
			named = append(named, p)
		}
	}
	switch {
	// Some names, such as "abba", could begin another's id.
	case len(named) > 0 && (len(found) == 0 || len(id) < idLength):
		return Player{}, fmt.Errorf("%q is a name, and anyone may take one; give the id instead: %s", typed, choice(named))
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return Player{}, fmt.Errorf("%d ids begin with %q; give more of it: %s", len(found), typed, choice(found))
	case len(id) < leastTyped:
		return Player{}, fmt.Errorf("%q is too short for an id; give at least its first %d characters", typed, leastTyped)
	}
	return Player{}, fmt.Errorf("nobody has the id %q; the command players lists them", typed)
}

func choice(players []Player) string {
	const mostNamed = 10
	var options []string
	for _, p := range players[:min(len(players), mostNamed)] {
		options = append(options, p.String())
	}
	return strings.Join(options, " or ")
}

// String gives the id and the name.
func (p Player) String() string { return fmt.Sprintf("%s (%s)", p.ID, cmp.Or(p.Name, "no name")) }
