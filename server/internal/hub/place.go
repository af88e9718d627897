package hub

import (
	"cmp"
	"context"
	"errors"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// A room can fill, close or be made by someone else between looking it up and
// entering it; then the search starts again.
const (
	maxAttempts  = 20
	attemptGap   = 10 * time.Millisecond
	placeTimeout = 5 * time.Second
)

// A step of placing fails with a *protocol.Error for the client, with a redirect
// to another node, or else with a reason to look again, such as this.
var errLookAgain = errors.New("the room has changed")

// A placement is a session in a room here, or a Relay to another node.
type placement interface {
	// start returns at once, and done is called when the socket has been released.
	start(ctx context.Context, done func())
}

// A request is a checked join, and what it has run into so far.
type request struct {
	*Client
	account *quota.Account
	join    *protocol.Join
	entrant room.Entrant

	// search is set for a quick match that other nodes may take.
	search *store.Search
	// tried names the rooms there that it has been sent to.
	tried []string
	// clashes counts the new rooms that someone else was first to make.
	clashes int
}

func (h *Hub) place(r *request) (placement, *protocol.Error) {
	ctx, cancel := context.WithTimeout(h.ctx, placeTimeout)
	defer cancel()
	if e := &r.entrant; e.Player != "" && e.Resume == "" {
		h.archive.Recognize(ctx, e)
	}
	name := r.entrant.Name
	for attempt := range maxAttempts {
		if refusal := h.admit(r, name); refusal != nil {
			return nil, refusal
		}
		p, err := h.tryToPlace(ctx, r)
		if to, redirected := errors.AsType[redirect](err); redirected {
			p, err = h.forward(ctx, r, to.owner)
		}
		if refusal, refused := errors.AsType[*protocol.Error](err); refused || err == nil {
			return p, refusal
		}
		if h.Stopping() {
			return nil, shuttingDown()
		}
		time.Sleep(time.Duration(attempt) * attemptGap)
	}
	return nil, protocol.Errorf(protocol.CodeUnavailable, "This room is changing hands. Try again in a moment.")
}

func (h *Hub) tryToPlace(ctx context.Context, r *request) (placement, error) {
	if r.join.Resume != "" {
		return h.enterNamed(ctx, r, room.OfResume(r.join.Resume), "")
	}
	name, refusal := roomName(r.Room)
	switch {
	case refusal != nil:
		return nil, refusal
	case r.join.Load != "":
		return h.load(ctx, r, privateName(name))
	case r.join.Options.Private && !room.IsPrivateName(name) && (name == "" || r.join.Intent != protocol.IntentExisting):
		return h.create(ctx, r, privateName(name))
	case name != "":
		return h.enterNamed(ctx, r, name, r.join.Intent)
	}
	return h.quickMatch(ctx, r)
}

func (h *Hub) enterNamed(ctx context.Context, r *request, name string, intent protocol.Intent) (placement, error) {
	hosted := h.rooms.find(name)
	if hosted == nil {
		if err := h.locate(ctx, r, name); !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		hosted = h.rooms.find(name)
	}
	switch {
	case hosted != nil:
		return h.enter(r, hosted, intent)
	case h.Stopping():
		return nil, shuttingDown()
	case h.justClosed(r, name):
		return nil, room.Closed(name)
	case r.join.Resume != "":
		return nil, room.UnknownResume()
	case intent == protocol.IntentExisting || hasDamagedEnding(name):
		return nil, unknownRoom(name)
	}
	return h.create(ctx, r, name)
}

// enter seats the client in a room on this node.
func (h *Hub) enter(r *request, hosted *hostedRoom, intent protocol.Intent) (placement, error) {
	if hosted.reservation.Meter.Large() {
		defer r.account.Lane().Leave()
	}
	hosted.joining.Lock()
	defer hosted.joining.Unlock()
	name, entrant := hosted.claim.Room, r.entrant
	makes := !entrant.Watch && entrant.Resume == "" && !entrant.Quick && toBeMade(hosted.listed(), r.join)
	switch {
	case makes && intent == protocol.IntentExisting:
		return nil, unknownRoom(name)
	case !makes && intent == protocol.IntentNew:
		return nil, protocol.Errorf(protocol.CodeRoomExists, "There is a room named %s already. Join it, or pick another name.", shownName(name))
	case makes && (r.join.Mode != "" || r.join.Speed != "" || r.join.Options != protocol.Options{}):
		rules, refusal := h.resolve(r, room.IsPrivateName(name))
		if refusal != nil {
			return nil, refusal
		}
		entrant.Rules = &rules
	}
	entrant.Invite = r.Invite(name)
	if !makes && (r.account == nil || hosted.reservation.Account() != nil) {
		return h.join(r, hosted, entrant)
	}
	// The room passes to whoever chooses its rules, or comes first to one that has no owner.
	undo, refusal := hosted.reservation.Transfer(r.account)
	if refusal != nil {
		return nil, refusal
	}
	hosted.archive.SetOwner(r.account.Owner())
	p, err := h.join(r, hosted, entrant)
	if err != nil {
		undo()
		hosted.archive.SetOwner(hosted.reservation.Account().Owner())
	}
	return p, err
}

// toBeMade reports whether a player finds the room free to choose its game. One that
// only watchers wait in is. So is one that only they have stayed in, as a big screen
// does until next week, to whoever comes to start a new evening. And so is one whose
// first guests scanned the screen's code before its host came.
func toBeMade(listing room.Listing, join *protocol.Join) bool {
	deserted := listing.Players == 0 && (listing.Phase == protocol.PhaseLobby || listing.Phase == protocol.PhaseOver)
	evening := join.Intent != protocol.IntentExisting && (join.Options.Rounds != nil || join.Options.Teams != nil)
	return listing.Pending || deserted && (join.Intent == protocol.IntentNew || evening) || listing.Provisional && evening
}

func (h *Hub) join(r *request, hosted *hostedRoom, e room.Entrant) (placement, error) {
	pass, refusal := hosted.reservation.Admit(r.account, quota.Entrant{Player: e.Player, Name: e.Name, Watching: e.Watch, Resuming: e.Resume != ""})
	if refusal != nil {
		return nil, refusal
	}
	if pass != nil {
		e.Release = pass.Release
	}
	s := &session{conn: r.Conn, hosted: hosted, account: r.account, pass: pass, gauge: h.metrics.Players}
	if e.Watch {
		s.gauge = h.metrics.Watchers
	}
	s.meter.Connect(r.account)
	if s.member, refusal = hosted.room.Join(e, &s.meter); s.member != nil {
		return s, nil
	}
	pass.Release()
	if refusal == nil {
		return nil, errLookAgain
	}
	if refusal.Code == protocol.CodeRoomFull && r.join.Queue && !e.Watch && !e.Quick {
		e.Watch, e.Queue = true, true
		return h.join(r, hosted, e)
	}
	return nil, refusal
}

func (h *Hub) resolve(r *request, private bool) (rules match.Rules, refusal *protocol.Error) {
	options := r.join.Options
	options.Private = private
	r.account.Measure(func() { rules, refusal = match.Resolve(r.join.Mode, r.join.Speed, options, h.maps) })
	return rules, refusal
}

func privateName(name string) string { return room.PrivateName(cmp.Or(name, animal(0)), newRandom()) }
