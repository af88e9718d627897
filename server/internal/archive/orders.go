package archive

import (
	"context"
	"errors"
	"time"

	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/store"
)

const (
	ordersTimeout = 5 * time.Second
	tidyEvery     = time.Minute
)

// Orders returns the host's orders as they were last read.
func (a *Archive) Orders() *orders.Book { return a.orders.Load() }

// ReadOrders brings Orders up to date. While there is no new one it reads one row.
func (a *Archive) ReadOrders(ctx context.Context) error {
	return a.readOrders(ctx, a.database.Load())
}

func (a *Archive) readOrders(ctx context.Context, d *database) error {
	if d.err != nil {
		return d.err
	}
	ctx, cancel := context.WithTimeout(ctx, ordersTimeout)
	defer cancel()
	if latest, err := d.store.LatestOrder(ctx); err != nil || latest <= a.Orders().Latest {
		return err
	}
	book, err := d.store.Orders(ctx)
	for known := a.Orders(); err == nil && known.Latest < book.Latest; known = a.Orders() {
		a.orders.CompareAndSwap(known, book)
	}
	return err
}

// obeying calls write with the host's orders, and again if the database has a later one.
func (a *Archive) obeying(ctx context.Context, write func(*orders.Book) error) error {
	for {
		if err := write(a.Orders()); !errors.Is(err, store.ErrOrdersMissed) {
			return err
		}
		if err := a.ReadOrders(ctx); err != nil {
			return err
		}
	}
}

// KeepTidy deletes what is older than keep, unless that is 0, until ctx ends.
func (a *Archive) KeepTidy(ctx context.Context, keep time.Duration) {
	for {
		if d := a.database.Load(); a.Available() && d.err == nil {
			if err := d.store.Tidy(ctx, keep); err != nil && ctx.Err() == nil {
				a.config.Log.Warn("old data could not be deleted, and is tried again in a minute", "error", err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(tidyEvery):
		}
	}
}
