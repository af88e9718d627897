package admin

import (
	"context"
	"encoding/json"
	"io"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// An export has no hash of anyone else, no seat's secret and no private room's ending.
type export struct {
	Player
	Names []string `json:"names"`
	// Tokens are the hashes of the person's own.
	Tokens  []string         `json:"tokens"`
	Rating  int              `json:"rating,omitempty"`
	Rated   int              `json:"rated_rounds,omitempty"`
	Bests   []exportedBest   `json:"bests"`
	Daily   exportedDaily    `json:"daily"`
	History []Game           `json:"history"`
	Saves   []exportedSave   `json:"saves"`
	Replays []exportedReplay `json:"replays"`
	Log     []Action         `json:"log"`
}

type exportedBest struct {
	Mode   string `json:"mode"`
	Speed  string `json:"speed"`
	Unit   string `json:"unit,omitempty"`
	Map    string `json:"map,omitempty"`
	Layout string `json:"layout,omitempty"`
	protocol.Best
}

type exportedSave struct {
	protocol.SaveInfo
	// Game is nil for a save that can't be opened.
	Game *protocol.Frame `json:"game"`
}

type exportedReplay struct {
	protocol.ReplayInfo
	File []byte `json:"file"`
}

// Export writes all that is stored about a player, as one JSON object.
func (a *Admin) Export(ctx context.Context, p Player, to io.Writer) error {
	t, err := a.trace(ctx, p)
	if err != nil {
		return err
	}
	if err := a.note(ctx, orders.Export, p.person, p.Name); err != nil {
		return err
	}
	e := &export{
		Player: p, Names: []string{}, Tokens: []string{},
		Bests: []exportedBest{}, History: []Game{}, Saves: []exportedSave{}, Replays: []exportedReplay{},
	}
	e.addTrail(&t)
	for _, add := range []func(context.Context, *trail, *export) error{a.exportProfile, a.exportMapBests, a.exportDaily, a.exportFiles, a.exportLog} {
		if err := add(ctx, &t, e); err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(e)
}

func (e *export) addTrail(t *trail) {
	e.Rooms = []string{}
	for _, name := range t.Rooms {
		e.Rooms = append(e.Rooms, room.ShownName(name))
	}
	for _, name := range t.names {
		e.Names = append(e.Names, protocol.CleanName(name))
	}
	for _, g := range t.games {
		e.History = append(e.History, gameOf(g))
	}
	for i := 0; !t.Guest && i < len(t.marks); i++ {
		e.Tokens = append(e.Tokens, string(t.marks[i]))
	}
}

func (a *Admin) exportProfile(ctx context.Context, t *trail, e *export) error {
	profile, err := a.db.Profile(ctx, t.person)
	if e.Rated = profile.Rated; e.Rated > 0 {
		e.Rating = profile.Rating.Shown()
	}
	for list, best := range profile.Bests {
		e.Bests = append(e.Bests, exportedBest{list.Mode, list.Speed, list.Unit, "", "", protocol.Best{Score: best.Merit, Millis: best.Millis}})
	}
	return err
}

func (a *Admin) exportMapBests(ctx context.Context, t *trail, e *export) error {
	bests, err := a.db.MapBests(ctx, t.person)
	for _, b := range bests {
		e.Bests = append(e.Bests, exportedBest{b.Mode, b.Speed, b.Unit, b.Map, b.Layout, protocol.Best{Score: b.Merit, Millis: b.Millis}})
	}
	return err
}

func (a *Admin) exportFiles(ctx context.Context, t *trail, e *export) error {
	if err := a.eachOwnSave(ctx, t.person, func(v store.Save, state *room.State) {
		picture, _ := room.Picture(state, nil)
		info := protocol.SaveInfo{ID: v.ID, Mode: v.Mode, Speed: protocol.Speed(v.Speed), Score: v.Score, Length: v.Length, At: v.At}
		e.Saves = append(e.Saves, exportedSave{info, picture})
	}); err != nil {
		return err
	}
	return a.eachReplay(ctx, t, func(r store.Replay, _ bool) error {
		info := protocol.ReplayInfo{ID: r.ID, Mode: r.Mode, Names: r.Names, Ticks: r.Ticks, At: r.At, Score: r.Score, Millis: r.Millis}
		e.Replays = append(e.Replays, exportedReplay{info, r.Data})
		return nil
	})
}

func (a *Admin) exportLog(ctx context.Context, t *trail, e *export) error {
	log, err := a.db.Log(ctx)
	for _, o := range log {
		if o.Person == t.person {
			e.Log = append(e.Log, actionOf(o))
		}
	}
	return err
}
