package orders

import (
	"slices"
	"time"
)

// PollEvery is how often a server looks for new orders.
const PollEvery = 250 * time.Millisecond

// A Book holds the orders that apply. It never changes, and the zero Book has none.
type Book struct {
	// Latest is the number of the last order that was given.
	Latest int64
	orders []Order
	last   map[ruling]*Order
}

type ruling struct {
	action Action
	digest string
}

// NewBook takes orders from the first to the last.
func NewBook(orders []Order) *Book {
	b := &Book{orders: orders, last: map[ruling]*Order{}}
	for i, o := range orders {
		b.Latest = o.Number
		for _, digest := range o.Subject {
			b.last[ruling{o.Action, digest}] = &orders[i]
		}
	}
	return b
}

// Since lists the orders after the one with that number.
func (b *Book) Since(number int64) []Order {
	if i := slices.IndexFunc(b.orders, func(o Order) bool { return o.Number > number }); i >= 0 {
		return b.orders[i:]
	}
	return nil
}

// Last returns the latest order of that kind about a room, or about any of a
// person's identities, or nil.
func (b *Book) Last(action Action, keys ...string) (last *Order) {
	if len(b.last) == 0 {
		return nil
	}
	for _, key := range keys {
		if o := b.last[ruling{action, Digest(key)}]; o != nil && (last == nil || o.Number > last.Number) {
			last = o
		}
	}
	return last
}

// Closes reports whether a room has been closed since it last obeyed.
func (b *Book) Closes(room string, obeyed int64) bool {
	o := b.Last(Close, room)
	return o != nil && o.Number > obeyed
}
