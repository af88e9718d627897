package room_test

import (
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// Package archive imports room, so the simulator can be given it only from here.
func init() {
	room.SimArchive.StoredSave = archive.StoredSave
	room.SimArchive.New = func(sink room.SimSink, name string, stored func(string, room.Outcome)) room.Archive {
		return archive.NewFeed(sink, archive.RoomConfig{Claim: store.Claim{Room: name}, Owner: name[len(name)-1:], Stored: stored})
	}
}
