package archive

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"testing"

	"snake.example/snake/protocol/replay"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

func TestWhatWasQueuedBeforeAnOrderIsStoredAsIfAfter(t *testing.T) {
	recording := func(name string) []byte {
		var r replay.Recorder
		r.Frame(fmt.Appendf(nil, `{"snakes":[{"id":1,"name":%q},{"id":2,"name":"ada 2"}]}`, name))
		return r.File()
	}
	state := []byte(`{"version":2,"roster":{"last_id":1,"seats":[{"id":1,"name":"ada","who":{"player":"hers","name":"ada"}}]}}`)
	book := orders.NewBook([]orders.Order{
		{Number: 1, Action: orders.Forget, Subject: []string{orders.Digest("hers")}},
		{Number: 2, Action: orders.Close, Subject: []string{orders.Digest("den")}},
	})
	queued := store.Update{
		Result:     &store.Result{Entries: []store.Entry{{Player: "hers", Name: "ada"}, {Player: "other", Name: "ada"}}},
		Rescue:     &store.Save{Player: "hers", Data: state},
		Checkpoint: state,
		Replay: &store.Replay{
			Names: []string{"ada", "ada 2"}, Players: []string{"hers", "other"}, Data: recording("ada"),
			Seats: []store.ReplaySeat{{ID: 1, Player: "hers", Name: "ada"}, {ID: 2, Player: "other", Name: "ada"}},
		},
	}
	got := amend(queued, book)
	summary := fmt.Sprint(len(got.Result.Entries), got.Result.Entries[0].Player, got.Rescue, got.Replay.Names, got.Replay.Players, got.Replay.Seats, got.Order)
	if summary != "1other<nil> [??? ada 2] [other] [{2 other ada}] 2" || !bytes.Equal(got.Replay.Data, recording("???")) {
		t.Errorf("got %s", summary)
	}
	if got.Checkpoint == nil || bytes.Contains(got.Checkpoint, []byte("ada")) || bytes.Contains(got.Checkpoint, []byte("hers")) {
		t.Errorf("the checkpoint is %s", got.Checkpoint)
	}
	if queued.Room = "den"; amend(queued, book).Checkpoint != nil {
		t.Error("a closed room is stored again")
	}
	if queued.Order = 1; len(amend(queued, book).Result.Entries) != 2 {
		t.Error("a game that was played after coming back is dropped")
	}
}

func TestANodeThatHasNotHeardOfAnOrderCannotWriteAroundIt(t *testing.T) {
	ctx := t.Context()
	a, err := Open(ctx, Config{DataDir: t.TempDir(), Metrics: metrics.New(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = errors.Join(a.Drain(ctx), a.Close()) }()
	db, _ := a.Store(ctx)
	_, forgetting := db.Order(ctx, orders.Order{Action: orders.Forget, Person: "hers"})
	_, renaming := db.Order(ctx, orders.Order{Action: orders.Rename, Person: "his", Detail: "Sam"})
	a.Room(RoomConfig{Claim: store.Claim{Room: "den"}, Stored: func(string, room.Outcome) {}}).
		Finished(room.Result{Round: "one", Entries: []room.Entry{{Player: "hers", Name: "ada"}, {Player: "his", Name: "Stinker"}}})
	flushing := a.Flush(ctx)
	stored, err := db.Traces(ctx)
	if err = errors.Join(forgetting, renaming, flushing, err); err != nil || len(stored) != 1 || stored[0].Name != "Sam" {
		t.Errorf("got %+v, %v", stored, err)
	}
}
