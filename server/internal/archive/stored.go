package archive

import (
	"slices"

	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// StoredListing is a listing as the database holds it.
func StoredListing(l room.Listing) store.Listing {
	return store.Listing{
		Mode: l.Mode, Speed: string(l.Speed), Phase: string(l.Phase), Variant: l.Variant,
		Players: l.Players, MaxPlayers: l.MaxPlayers, Private: l.Private, Locked: l.Locked, Pending: l.Pending, Open: l.Open,
		Level: l.Level, Idle: l.Idle,
	}
}

// StoredSave is a save as the database holds it, but without its costly Data.
func StoredSave(s *room.Save) store.Save {
	return store.Save{
		ID: s.ID, SpareID: s.SpareID, Player: s.Player, Round: s.Round, Mode: s.State.Mode, Speed: string(s.State.Speed),
		Score: s.Score, Length: s.Length, Tick: s.Tick, PlayedAt: s.PlayedAt, At: s.At, Order: s.State.Order,
	}
}

func storedResult(r room.Result, roomName string) store.Result {
	result := store.Result{
		Round: r.Round, Attempt: r.Attempt, Mode: r.Mode, Speed: string(r.Speed), Replay: r.Replay, Map: r.Map, Layout: r.Layout,
		Unit: string(r.Unit), Ranked: r.Ranked, Unranked: string(r.Unranked), At: r.At, Venue: VenueOf(roomName), Day: r.Day,
	}
	for _, e := range r.Entries {
		result.Entries = append(result.Entries, store.Entry{
			Player: e.Player, Name: e.Name, Score: e.Score, Merit: e.Merit, Place: e.Place, Millis: e.Millis,
			Won: e.Won, Bot: e.Bot, Rating: (*store.RatingChange)(e.Rating), Obsolete: e.Obsolete, Finish: e.Finish,
		})
	}
	result.Entries = slices.DeleteFunc(result.Entries, forgotten)
	return result
}

func storedReplay(r room.Recording) store.Replay {
	stored := store.Replay{ID: r.ID, Mode: r.Mode, Private: r.Private, At: r.At, Ticks: r.Ticks, Names: r.Names, Players: r.Players}
	stored.Score, stored.Millis = r.Score, r.Millis
	for _, role := range r.Cast {
		stored.Seats = append(stored.Seats, store.ReplaySeat{ID: role.ID, Player: role.Who.Player, Name: role.Who.Name})
	}
	return stored
}
