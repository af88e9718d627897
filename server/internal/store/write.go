package store

import (
	"context"
	"errors"
)

// An Update is one thing that a room has to store. One that holds nothing only
// tries the database.
type Update struct {
	Claim
	// Owner is the opaque key of the address whose share it counts against.
	Owner string
	// Order is the last of the host's orders that it has obeyed.
	Order int64

	Result *Result
	Replay *Replay
	// Rescue is a save that nobody waits for.
	Rescue *Save
	// Checkpoint is the room's state, which comes with its Listing.
	Checkpoint []byte
	Listing    Listing
	// Closed deletes the room.
	Closed bool
	// Fault deletes the room too, but sets its checkpoint aside with this reason.
	Fault string

	// Rejection is why the database never takes this update. It is then not
	// applied, but set aside for someone to look at.
	Rejection string
}

// A Receipt is what became of an Update.
type Receipt struct {
	// Fenced says that the claim has lapsed, and nothing was written.
	Fenced bool
	// Practice says that another attempt at the result's round was stored first.
	Practice bool
	// Refusal is the limit that kept a rescue out.
	Refusal error
}

// Write applies updates in order, in one transaction, and returns a receipt for
// each. Repeating it changes nothing, so it can be retried after any error. An
// error that is ErrRejected is the fault of one of the updates. It refuses with
// ErrOrdersMissed.
func (s *Store) Write(ctx context.Context, updates []Update) ([]Receipt, error) {
	receipts := make([]Receipt, len(updates))
	err := s.transact(ctx, logged, func(q session) error {
		if obeyed, named := leastOrder(updates); named {
			if err := q.checkOrders(obeyed); err != nil {
				return err
			}
		}
		lapsed, err := q.holdAll(updates)
		if err != nil {
			return err
		}
		updates, err := q.withoutAliases(updates)
		if err != nil {
			return err
		}
		added := additions{games: charges{}, replayBytes: charges{}, contenders: map[contender]bool{}, finishers: map[runner]bool{}, tallies: tallies{}}
		for i, u := range updates {
			if lapsed[u.Claim] {
				receipts[i] = Receipt{Fenced: true}
			} else if receipts[i], err = q.apply(u, &added); err != nil {
				return err
			}
		}
		return q.count(added)
	})
	if err != nil {
		return nil, blameRow(err)
	}
	return receipts, nil
}

// leastOrder returns the lowest Order of the updates that may name someone, if any may.
func leastOrder(updates []Update) (least int64, named bool) {
	for _, u := range updates {
		if (u.Result != nil || u.Replay != nil || u.Rescue != nil || u.Checkpoint != nil) && (!named || u.Order < least) {
			least, named = u.Order, true
		}
	}
	return least, named
}

// additions are what a transaction has yet to count in the totals and the lists.
type additions struct {
	games, replayBytes charges
	contenders         map[contender]bool
	finishers          map[runner]bool
	tallies            tallies
}

// count comes last in a transaction, since it locks the totals, which all nodes share.
func (q session) count(added additions) error {
	if err := q.charge(totalGames, added.games); err != nil {
		return err
	}
	for c := range added.contenders {
		if err := q.relist(c); err != nil {
			return err
		}
	}
	for r := range added.finishers {
		if err := q.countFinish(r); err != nil {
			return err
		}
	}
	if err := q.tally(added.tallies); err != nil {
		return err
	}
	return q.charge(totalReplayBytes, added.replayBytes)
}

func (q session) apply(u Update, added *additions) (r Receipt, err error) {
	switch {
	case u.Rejection != "":
		err = q.setUpdateAside(u)
	case u.Result != nil:
		r.Practice, err = q.addResult(u.Owner, *u.Result, added)
	case u.Replay != nil:
		var size int64
		size, err = q.addReplay(u.Owner, *u.Replay)
		added.replayBytes[u.Owner] += size
	case u.Rescue != nil:
		save := *u.Rescue
		save.Rescued = true
		_, err = q.putSave(u.Owner, save)
		if errors.Is(err, ErrTooManySaves) || errors.Is(err, ErrShareUsed) || errors.Is(err, ErrFull) {
			return Receipt{Refusal: err}, nil
		}
	case u.Checkpoint != nil:
		err = q.putCheckpoint(u)
	case u.Fault != "":
		err = q.setRoomAside(u.Room, u.Fault)
	case u.Closed:
		err = q.deleteRoom(u.Room)
	}
	return r, err
}
