// Package orders is what the server's host has decided about people and rooms.
//
// Orders are numbered. Each room, and all that it hands over for storing, bears
// the number of the last order that it has obeyed, so whoever meets it later can
// apply the rest.
package orders

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"
)

// An Action is what an order does.
type Action string

// Rooms act on the first four. Unban and UnlockName withdraw an earlier order, and
// the others are only logged.
const (
	Close       Action = "close"
	Rename      Action = "rename"
	Ban         Action = "ban"
	Forget      Action = "forget"
	Unban       Action = "unban"
	UnlockName  Action = "unlock-name"
	RemoveScore Action = "remove-score"
	Export      Action = "export"
	Compact     Action = "compact"
)

// Nameless is shown in place of someone who has been forgotten.
const Nameless = "???"

// An Order is one action of the host's.
type Order struct {
	Number int64
	At     time.Time
	Action Action
	// Person is as Person gives it, and is erased once they are forgotten.
	Person string
	// Detail is the new name of a Rename, and otherwise only for the log.
	Detail string
	// Subject holds a Digest of the room's name, or of each of the person's
	// identities. It is empty once the order no longer applies.
	Subject []string
}

// Person is a player, or else a space and a guest's name.
func Person(player, name string) string {
	if player == "" {
		return " " + name
	}
	return player
}

// Digest lets an order recognize a person or a room that it does not name.
func Digest(key string) string {
	sum := sha256.Sum256([]byte("snake order " + key))
	return hex.EncodeToString(sum[:16])
}

// Covers reports whether the order is about that person.
func (o *Order) Covers(player, name string) bool {
	return o.Action != Close && slices.Contains(o.Subject, Digest(Person(player, name)))
}

// Amend renames or erases an identity, and reports whether the order does either.
// An erased one has neither player nor name.
func (o *Order) Amend(player, name *string) bool {
	switch {
	case o.Action != Rename && o.Action != Forget || !o.Covers(*player, *name):
		return false
	case o.Action == Rename:
		*name = o.Detail
	default:
		*player, *name = "", ""
	}
	return true
}

// Erases reports whether the order is to forget that player.
func (o *Order) Erases(player string) bool { return o.Action == Forget && o.Covers(player, "") }

// Shown is the name under which an amended person appears.
func (o *Order) Shown() string {
	if o.Action == Forget {
		return Nameless
	}
	return o.Detail
}
