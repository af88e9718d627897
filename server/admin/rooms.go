package admin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/room"
)

// A Room is a live room, or one that waits for a stopped server.
type Room struct {
	// Name is the whole name, with a private room's secret ending.
	Name string `json:"name"`
	Mode string `json:"mode"`
	// Phase is "unreadable" for a damaged checkpoint.
	Phase   string `json:"phase"`
	Private bool   `json:"private"`
	// People names those who are seated, and the latest watchers.
	People []string `json:"people"`
}

// Rooms lists every room, the private ones too, as of its last checkpoint.
func (a *Admin) Rooms(ctx context.Context) ([]Room, error) {
	checkpoints, err := a.db.Checkpoints(ctx)
	rooms := make([]Room, len(checkpoints))
	for i, c := range checkpoints {
		r := Room{Name: c.Room, Phase: "unreadable", Private: room.IsPrivateName(c.Room), People: []string{}}
		if state, err := room.DecodeState(c.Data); err == nil {
			r.Mode, r.Phase = protocol.CleanName(state.Mode), protocol.CleanName(string(state.Phase))
			present, _ := state.People()
			for _, who := range present {
				r.People = append(r.People, protocol.CleanName(who.Name))
			}
		}
		rooms[i] = r
	}
	return rooms, err
}

// CloseRoom ends a room as if everyone had left, tells them why, and deletes its
// checkpoint. A private room may be named without its ending. It returns the whole name.
func (a *Admin) CloseRoom(ctx context.Context, typed string) (name string, err error) {
	rooms, err := a.Rooms(ctx)
	if err != nil {
		return "", err
	}
	wanted := protocol.CleanRoom(typed)
	var alike []string
	for _, r := range rooms {
		if r.Name == wanted || room.ShownName(r.Name) == wanted {
			alike = append(alike, r.Name)
		}
	}
	switch {
	case slices.Contains(alike, wanted):
		name = wanted
	case len(alike) == 1:
		name = alike[0]
	case len(alike) == 0:
		return "", fmt.Errorf("there is no room %q; the command rooms lists them", typed)
	default:
		return "", fmt.Errorf("%d private rooms are called %q, so give the whole name: %s", len(alike), wanted, strings.Join(alike, " or "))
	}
	return name, a.closeRoom(ctx, name)
}

func (a *Admin) closeRoom(ctx context.Context, name string) error {
	o, err := a.order(ctx, orders.Order{Action: orders.Close, Detail: room.LogName(name), Subject: []string{orders.Digest(name)}})
	if err != nil {
		return err
	}
	// A running server has removed it by now, and someone may have made a new one.
	checkpoints, err := a.db.Checkpoints(ctx)
	for _, c := range checkpoints {
		if c.Room != name {
			continue
		}
		if state, unreadable := room.DecodeState(c.Data); unreadable != nil || state.Order < o.Number {
			return a.db.ReplaceCheckpoint(ctx, c, nil)
		}
	}
	return err
}
