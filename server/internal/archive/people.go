package archive

import (
	"context"

	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// Identify returns the player whom a token's hash stands for, once all is stored
// that rooms have queued under the person's other hashes.
func (a *Archive) Identify(ctx context.Context, hash string) (player string, err error) {
	person, err := a.person(ctx, hash)
	if err == nil {
		_, err = a.Store(ctx, topicsOf(person.Aliases, outbox.AboutPlayer)...)
	}
	return person.Player, err
}

func (a *Archive) person(ctx context.Context, hash string) (store.Person, error) {
	db, err := a.Store(ctx)
	if err != nil {
		return store.Person{}, err
	}
	return db.Person(ctx, hash)
}

func topicsOf(players []string, topic func(player string) outbox.Topic) (topics []outbox.Topic) {
	for _, player := range players {
		topics = append(topics, topic(player))
	}
	return topics
}

// VenueOf returns where a room's games are stored, which leaves out a private
// room's secret ending.
func VenueOf(name string) store.Venue {
	if room.IsPrivateName(name) {
		return store.Venue{Room: room.ShownName(name), Link: room.Hash(name)}
	}
	return store.Venue{Room: name}
}

// Leaders reads a leaders' table once the rounds that have ended here are in it.
func (a *Archive) Leaders(ctx context.Context, p store.Period, v store.Venue, reader string, limit int) ([]store.Leader, error) {
	db, err := a.Store(ctx, outbox.Leaders(v.Room))
	if err != nil {
		return nil, err
	}
	return db.Leaders(ctx, p, v, reader, limit)
}
