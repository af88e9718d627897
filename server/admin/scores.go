package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/store"
)

// A Game is one person's part in one round.
type Game struct {
	// ID is what RemoveScore takes.
	ID int64 `json:"id"`
	protocol.Game
	// Room is the name that the room showed.
	Room string `json:"room,omitempty"`
	// Listed says that it is the person's entry on the list of its mode and speed, or in the
	// table of its Day.
	Listed bool `json:"listed"`
	// Day is the date of a daily course.
	Day string `json:"day,omitempty"`
}

func gameOf(g store.PlayedGame) Game {
	return Game{ID: g.ID, Room: protocol.CleanRoom(g.Room), Listed: g.Listed, Day: g.Day.String(), Game: protocol.Game{
		Number: g.Number, Name: protocol.CleanName(g.Name), Score: g.Score, Mode: g.Mode, Speed: protocol.Speed(g.Speed), At: g.At,
		Won: g.Won, Ranked: g.Ranked, Replay: g.Replay, Map: g.Map, Place: g.Place, Merit: g.Merit, Unit: protocol.Unit(g.Unit),
		Unranked: protocol.Unranked(g.Unranked), CountsOnMap: g.CountsOnMap, Millis: g.Millis, Rating: g.Rating, RatingChange: g.RatingChange,
	}}
}

// Scores lists a player's games by mode, and in each the best first. Daily courses go by day, the latest first.
func (a *Admin) Scores(ctx context.Context, p Player) ([]Game, error) {
	played, err := a.db.GamesOf(ctx, p.person)
	games := make([]Game, len(played))
	for i, g := range played {
		games[i] = gameOf(g)
	}
	slices.SortStableFunc(games, func(a, b Game) int {
		return cmp.Or(strings.Compare(a.Mode, b.Mode), strings.Compare(b.Day, a.Day), b.Merit-a.Merit, a.Millis-b.Millis)
	})
	return games, err
}

// Score returns the game with that id.
func (a *Admin) Score(ctx context.Context, id int64) (Game, error) {
	_, game, err := a.findGame(ctx, id)
	return game, err
}

func (a *Admin) findGame(ctx context.Context, id int64) (person string, game Game, err error) {
	var games []store.PlayedGame
	if person, err = a.db.PersonOfGame(ctx, id); err == nil {
		games, err = a.db.GamesOf(ctx, person)
	}
	if i := slices.IndexFunc(games, func(g store.PlayedGame) bool { return g.ID == id }); i >= 0 {
		return person, gameOf(games[i]), nil
	}
	if err == nil || errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("there is no game %d; the command scores lists a person's games", id)
	}
	return "", Game{}, err
}

// RemoveScore deletes a game from its player's history, the lists and the leaders.
// Their next best takes its place. The replay and the rating stay.
func (a *Admin) RemoveScore(ctx context.Context, id int64) error {
	person, g, err := a.findGame(ctx, id)
	if err == nil {
		err = a.note(ctx, orders.RemoveScore, person, fmt.Sprintf("%s, %d in %s at %s", g.Name, g.Merit, g.Mode, g.Speed))
	}
	if err != nil {
		return err
	}
	return a.db.DeleteGames(ctx, []int64{id})
}
