package admin

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/store"
)

// eachReplay visits the replays that show a person. The Seats of one that was stored
// without any are guessed. A visit that ends in ErrChanged is repeated.
func (a *Admin) eachReplay(ctx context.Context, t *trail, visit func(r store.Replay, guessed bool) error) error {
	seated, err := a.db.ReplaysOf(ctx, t.person)
	if err != nil {
		return err
	}
	unseated, err := a.db.UnseatedReplays(ctx)
	if err != nil {
		return err
	}
	games := map[string][]store.Participant{}
	if len(unseated) > 0 {
		participants, err := a.db.Participants(ctx)
		if err != nil {
			return err
		}
		for _, p := range participants {
			games[p.Replay] = append(games[p.Replay], p)
		}
	}
	try := func(id string) error {
		r, err := a.db.WholeReplay(ctx, id)
		if err != nil {
			return err
		}
		guessed := len(r.Seats) == 0
		if guessed {
			r.Seats = t.guessSeats(r, games[id])
		}
		if !slices.ContainsFunc(r.Seats, func(s store.ReplaySeat) bool { return orders.Person(s.Player, s.Name) == t.person }) {
			return nil
		}
		return visit(r, guessed)
	}
	for _, id := range slices.Concat(seated, unseated) {
		err := try(id)
		for errors.Is(err, store.ErrChanged) {
			err = try(id)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// guessSeats works out whose snakes a replay shows, from the games of its round. A
// snake that has one of the person's names, and that no game accounts for, is taken to
// be theirs. It returns nothing if none has such a name.
func (t *trail) guessSeats(r store.Replay, games []store.Participant) (seats []store.ReplaySeat) {
	if r.Private && !t.Guest && !slices.Contains(r.Players, t.person) || !t.mayBeIn(r) {
		return nil
	}
	theirs := store.ReplaySeat{Player: t.person, Name: t.names[0]}
	if t.Guest {
		theirs.Player = ""
	}
	recording, err := replay.Read(bytes.NewReader(r.Data))
	if err != nil {
		return []store.ReplaySeat{theirs}
	}
	people := peopleIn(recording)
	if r.Private && t.Guest && len(r.Players) >= len(people) {
		return nil
	}
	owners := matchGames(recording.Frame(recording.Len()-1), people, games)
	for _, id := range slices.Sorted(maps.Keys(people)) {
		seat := store.ReplaySeat{Player: "unknown", Name: people[id]}
		if game, known := owners[id]; known {
			seat = store.ReplaySeat{Player: game.Player, Name: game.Name}
		} else if t.bears(people[id]) {
			seat = theirs
		}
		if seat.ID = id; people[id] != orders.Nameless {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (t *trail) bears(shown string) bool {
	return slices.ContainsFunc(t.names, func(name string) bool { return roster.Bears(shown, name) })
}

// mayBeIn is far quicker than playing the replay.
func (t *trail) mayBeIn(r store.Replay) (named bool) {
	recording, err := replay.Resume(r.Data)
	if err != nil {
		return slices.ContainsFunc(r.Names, t.bears)
	}
	recording.Rename(func(_ int, name string) string {
		named = named || t.bears(name)
		return name
	})
	return named
}

// peopleIn returns the name of each seat that is not a built-in bot's.
func peopleIn(recording *replay.Replay) map[int]string {
	people := map[int]string{}
	for _, frame := range recording.All() {
		for _, s := range frame.Snakes {
			if !s.Bot || s.Program {
				people[s.ID] = s.Name
			}
		}
	}
	return people
}

// matchGames finds each game's snake in a round's last frame. Namesakes are told apart
// by their scores, and then by their order, which is the same in both.
func matchGames(end *protocol.Frame, people map[int]string, games []store.Participant) map[int]store.Participant {
	field := slices.Clone(end.Results)
	for _, s := range end.Snakes {
		if len(end.Results) == 0 && !s.Benched {
			field = append(field, protocol.Result{ID: s.ID, Score: s.Score})
		}
	}
	owners := map[int]store.Participant{}
	for _, anyScore := range []bool{false, true} {
		games = slices.DeleteFunc(slices.Clone(games), func(g store.Participant) bool {
			i := slices.IndexFunc(field, func(r protocol.Result) bool {
				_, taken := owners[r.ID]
				return !taken && roster.Bears(people[r.ID], g.Name) && (anyScore || r.Score == g.Score)
			})
			if i >= 0 {
				owners[field[i].ID] = g
			}
			return i >= 0
		})
	}
	return owners
}
