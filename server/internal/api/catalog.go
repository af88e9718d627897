package api

import (
	"net/http"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

func (a *API) info(*http.Request) (any, error) {
	info := protocol.Info{Protocol: protocol.Subprotocol, Version: a.Version}
	for _, name := range engine.ModeNames() {
		m, _ := engine.ModeNamed(name)
		list := &info.Modes
		if m.Unlisted {
			list = &info.Unlisted
		}
		*list = append(*list, protocol.ModeInfo{
			Name: m.Name, Width: m.Settings.Width, Height: m.Settings.Height, Wrap: m.Settings.Wrap,
			TickMS: m.TickMS, MaxPlayers: m.MaxPlayers, Bots: m.Bots, Solo: m.Solo, Endless: m.Endless, Rivals: match.HasRivals(m),
			Daily: m.Daily,
			Goals: protocol.Goals{
				Easy: match.GoalAt(m, protocol.Easy), Normal: match.GoalAt(m, protocol.Normal),
				Hard: match.GoalAt(m, protocol.Hard), Rising: match.GoalAt(m, protocol.Rising),
			},
		})
	}
	for _, m := range a.Maps {
		walls := convert(m.Walls, func(p engine.Point) protocol.Cell { return protocol.Cell(p) })
		info.Maps = append(info.Maps, protocol.MapInfo{Name: m.Name, Width: m.Width, Height: m.Height, Walls: walls, Layout: match.LayoutOf(m)})
	}
	return info, nil
}

func (a *API) rooms(r *http.Request) (any, error) {
	return protocol.RoomList{Rooms: a.Hub.Rooms(r.Context())}, nil
}

// convert never returns nil, which JSON would show as null.
func convert[From, To any](list []From, item func(From) To) []To {
	converted := make([]To, len(list))
	for i := range list {
		converted[i] = item(list[i])
	}
	return converted
}
