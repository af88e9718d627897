package store

import (
	"encoding/base64"
	"encoding/json"
	"math"
)

// The number of items on a page.
const (
	DefaultPageSize = 50
	MaxPageSize     = 1000
)

// A Page selects part of a list. A page deep in a list costs the same as the
// first, and items added meanwhile neither repeat nor hide others.
type Page struct {
	// After is the cursor that came with the page before; "" starts the list.
	After string
	// Limit is at most MaxPageSize; 0 means DefaultPageSize.
	Limit int
}

// A cursor holds the sort keys of the last item of a page.
type cursor struct {
	List string `json:"l"`
	Key  int64  `json:"k"`
	Row  int64  `json:"r,omitempty"`
	ID   string `json:"i,omitempty"`
	// Unit is that of a score.
	Unit string `json:"u,omitempty"`
}

func (c cursor) String() string {
	text, _ := json.Marshal(c) // strings and integers always encode
	return base64.RawURLEncoding.EncodeToString(text)
}

func (p Page) size() int {
	if p.Limit <= 0 {
		return DefaultPageSize
	}
	return min(p.Limit, MaxPageSize)
}

// start returns where p begins in the named list. Every list descends by Key.
func (p Page) start(list string) (cursor, error) {
	if p.After == "" {
		return cursor{List: list, Key: math.MaxInt64}, nil
	}
	var c cursor
	text, err := base64.RawURLEncoding.DecodeString(p.After)
	if err != nil || json.Unmarshal(text, &c) != nil || c.List != list {
		return cursor{}, ErrBadCursor
	}
	return c, nil
}

// cut takes items fetched with a limit of one more than p's size, and returns
// the page and, if more follow, its cursor.
func cut[T any](p Page, items []T, position func(T) cursor) ([]T, string) {
	if len(items) <= p.size() {
		return items, ""
	}
	return items[:p.size()], position(items[p.size()-1]).String()
}
