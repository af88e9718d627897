// Package admin is what whoever runs a server can do about its rooms and people. Its
// authority is access to the database. It works whether servers are running or not,
// and those that are obey within a second. Every action is logged.
package admin

import (
	"context"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/store"
	"snake.example/snake/server/internal/words"
)

// An Admin is an open database.
type Admin struct {
	db *store.Store
}

// Open finds the database as server.New does from DataDir and DatabaseURL, and
// migrates it if need be. It never makes one.
func Open(ctx context.Context, dataDir, databaseURL string) (*Admin, error) {
	db, err := store.OpenExisting(ctx, dataDir, databaseURL)
	if err != nil {
		return nil, err
	}
	return &Admin{db}, nil
}

// Close closes the database.
func (a *Admin) Close() error { return a.db.Close() }

// order gives an order, and returns once the servers have had time to see it.
func (a *Admin) order(ctx context.Context, o orders.Order) (orders.Order, error) {
	o, err := a.db.Order(ctx, o)
	if err != nil {
		return o, err
	}
	select {
	case <-time.After(2 * orders.PollEvery):
		return o, nil
	case <-ctx.Done():
		return o, unfinished(ctx.Err())
	}
}

// note logs an action that no server needs to act on.
func (a *Admin) note(ctx context.Context, action orders.Action, person, detail string) error {
	_, err := a.db.Order(ctx, orders.Order{Action: action, Person: person, Detail: detail})
	return err
}

// An Action is one line of the log.
type Action struct {
	At time.Time `json:"at"`
	// Action is named like the command.
	Action string `json:"action"`
	// ID is the person's. It and Detail are empty once they have been forgotten.
	ID     string `json:"id,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Log lists what has been done, from the first.
func (a *Admin) Log(ctx context.Context) ([]Action, error) {
	given, err := a.db.Log(ctx)
	actions := make([]Action, len(given))
	for i, o := range given {
		actions[i] = actionOf(o)
	}
	return actions, err
}

func actionOf(o orders.Order) Action {
	action := Action{At: o.At, Action: string(o.Action), Detail: protocol.CleanText(o.Detail, protocol.MaxChatRunes)}
	if o.Person != "" {
		action.ID = wholeID(o.Person)[:idLength]
	}
	return action
}

// Compact writes an SQLite database anew, so that nothing which was deleted stays in
// its file. Servers' writes wait meanwhile. PostgreSQL is left to its own VACUUM.
func (a *Admin) Compact(ctx context.Context) error {
	if err := a.note(ctx, orders.Compact, "", ""); err != nil {
		return err
	}
	if err := a.db.Compact(ctx); err != nil {
		return err
	}
	return a.db.EmptyLog(ctx)
}

// Words reads a file of blocked words as a server does. It returns the entries as
// they are understood, and whether the text holds one.
func Words(file, text string) (entries []string, blocked bool, err error) {
	list, err := words.Load(file)
	if list == nil {
		return nil, false, err
	}
	return list.Entries(), list.Blocks(text), nil
}
