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
			Goals: protocol.Goals{Easy: goal(m, protocol.Easy), Normal: goal(m, protocol.Normal), Hard: goal(m, protocol.Hard)},
		})
	}
	for _, m := range a.Maps {
		walls := convert(m.Walls, func(p engine.Point) protocol.Cell { return protocol.Cell(p) })
		info.Maps = append(info.Maps, protocol.MapInfo{Name: m.Name, Width: m.Width, Height: m.Height, Walls: walls})
	}
	return info, nil
}

func goal(mode engine.Mode, speed protocol.Speed) protocol.Goal {
	percent, _ := match.TickPercent(speed)
	mode.TickMS = mode.TickMS * percent / 100
	return (&match.Rules{Mode: mode}).Goal()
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
