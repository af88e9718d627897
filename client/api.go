package client

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"snake.example/snake/protocol"
)

// A Page asks for part of a list. The zero Page is the list's start.
type Page struct {
	// Limit is the most rows wanted; 0 leaves it to the server.
	Limit int
	// After is the Next of the page before.
	After string
}

func (p Page) query() url.Values {
	query := url.Values{"after": {p.After}}
	if p.Limit > 0 {
		query.Set("limit", strconv.Itoa(p.Limit))
	}
	return query
}

// Info returns the server's version, modes and maps. It fails unless the
// server speaks this client's protocol, so it serves as a probe too.
func (s Server) Info(ctx context.Context) (protocol.Info, error) {
	info, err := get[protocol.Info](ctx, s, "info", nil)
	switch {
	case err != nil:
		return protocol.Info{}, err
	case info.Protocol == "":
		return protocol.Info{}, s.fail(NotSnake, "it names no protocol")
	case info.Protocol != protocol.Subprotocol:
		return protocol.Info{}, s.fail(WrongVersion, info.Protocol)
	}
	cleanWord(&info.Version)
	for _, modes := range [][]protocol.ModeInfo{info.Modes, info.Unlisted} {
		for i := range modes {
			mode := &modes[i]
			cleanWord(&mode.Name)
			cleanGoal(&mode.Goals.Easy)
			cleanGoal(&mode.Goals.Normal)
			cleanGoal(&mode.Goals.Hard)
		}
	}
	for i := range info.Maps {
		cleanWord(&info.Maps[i].Name)
	}
	return info, nil
}

// Rooms lists the public rooms.
func (s Server) Rooms(ctx context.Context) ([]protocol.RoomInfo, error) {
	list, err := get[protocol.RoomList](ctx, s, "rooms", nil)
	for i := range list.Rooms {
		room := &list.Rooms[i]
		cleanWords(&room.Name, &room.Mode, (*string)(&room.Speed), (*string)(&room.Phase))
	}
	return list.Rooms, err
}

// Scores lists each person's best ranked score in a mode, best first. An empty
// speed means all.
func (s Server) Scores(ctx context.Context, mode string, speed protocol.Speed, page Page) (protocol.ScoreList, error) {
	query := page.query()
	query.Set("mode", mode)
	query.Set("speed", string(speed))
	list, err := get[protocol.ScoreList](ctx, s, "scores", query)
	for i := range list.Scores {
		score := &list.Scores[i]
		cleanWords(&score.Name, &score.Mode, (*string)(&score.Speed), (*string)(&score.Unit))
	}
	return list, err
}

// History lists the player's games, newest first.
func (s Server) History(ctx context.Context, page Page) (protocol.History, error) {
	history, err := get[protocol.History](ctx, s, "history", page.query())
	for i := range history.Games {
		game := &history.Games[i]
		cleanWords(&game.Name, &game.Mode, &game.Map, (*string)(&game.Speed), &game.Replay, (*string)(&game.Unit), (*string)(&game.Unranked))
	}
	return history, err
}

// Best returns the player's best ranked score, or 0.
func (s Server) Best(ctx context.Context, mode string, speed protocol.Speed) (int, error) {
	best, err := s.BestOnMap(ctx, mode, speed, "", "")
	return best.Score, err
}

// BestOnMap returns the player's best alone on a map, or with no map their best ranked
// game. The layout is a Frame's or a MapInfo's, or empty for the map as it is now.
func (s Server) BestOnMap(ctx context.Context, mode string, speed protocol.Speed, mapName, layout string) (protocol.Best, error) {
	return get[protocol.Best](ctx, s, "best", url.Values{"mode": {mode}, "speed": {string(speed)}, "map": {mapName}, "layout": {layout}})
}

// Profile returns the player's rating. A server that keeps no ratings refuses
// with protocol.CodeNotFound.
func (s Server) Profile(ctx context.Context) (protocol.Profile, error) {
	return get[protocol.Profile](ctx, s, "me", nil)
}

// Saves lists the player's saved games, newest first.
func (s Server) Saves(ctx context.Context) ([]protocol.SaveInfo, error) {
	list, err := get[protocol.SaveList](ctx, s, "saves", nil)
	for i := range list.Saves {
		save := &list.Saves[i]
		cleanWords(&save.ID, &save.Mode, (*string)(&save.Speed))
	}
	return list.Saves, err
}

// SavedGame returns the picture of a saved game.
func (s Server) SavedGame(ctx context.Context, id string) (*protocol.Frame, error) {
	frame, err := get[protocol.Frame](ctx, s, "saves/"+url.PathEscape(id), nil)
	if err != nil {
		return nil, err
	}
	if err := frame.Validate(); err != nil {
		return nil, err
	}
	cleanMessage(&frame)
	return &frame, nil
}

// ImportSave stores a picture with one living snake as an unranked save, and
// returns its id.
func (s Server) ImportSave(ctx context.Context, game *protocol.Frame) (string, error) {
	answer, err := s.fetch(ctx, http.MethodPost, "saves", nil, protocol.Encode(game))
	if err != nil {
		return "", err
	}
	saved, err := decode[protocol.Saved](s, answer)
	cleanMessage(&saved)
	return saved.ID, err
}

// DeleteSave removes one of the player's saves.
func (s Server) DeleteSave(ctx context.Context, id string) error {
	_, err := s.fetch(ctx, http.MethodDelete, "saves/"+url.PathEscape(id), nil, nil)
	return err
}

// Replays lists the replays of public rooms and the player's own, newest first.
func (s Server) Replays(ctx context.Context, page Page) (protocol.ReplayList, error) {
	list, err := get[protocol.ReplayList](ctx, s, "replays", page.query())
	for i := range list.Replays {
		replay := &list.Replays[i]
		cleanWords(&replay.ID, &replay.Mode)
		for j := range replay.Names {
			cleanWord(&replay.Names[j])
		}
	}
	return list, err
}

// Replay returns a replay file, for package replay to read.
func (s Server) Replay(ctx context.Context, id string) ([]byte, error) {
	return s.fetch(ctx, http.MethodGet, "replays/"+url.PathEscape(id), nil, nil)
}
