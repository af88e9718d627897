package screen

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// A trip is a room to go to, and how.
type trip struct {
	find Finder
	room string
	join protocol.Join
	// second names another player at the keyboard.
	second string
	// public is for a room that others must reach: if it is on this computer, that
	// is opened to the network.
	public bool
	// from is a form that has served its purpose once the room is reached.
	from screen
	// own is a game of one's own, which needs no lobby.
	own bool
	// fromFlags marks a trip from the command line, whose failure ends the client.
	fromFlags bool
}

type arrival struct {
	*client.Session
	server client.Server
	// made says that the room was not there until now.
	made bool
	// hosting is set if this computer was opened for it.
	hosting protocol.Invitation
}

// secretEnding is what a private room's name ends in.
var secretEnding = regexp.MustCompile(`--[a-z2-7]{16}\b`)

// cutSecret also finds an ending that is cut short or mistyped. Making such a
// room would list most of the secret.
var cutSecret = regexp.MustCompile(`--[a-z0-9]{10}`)

// toExisting is a trip to a room that is expected to be there.
func toExisting(find Finder, room string) trip {
	return trip{find: find, room: room, join: protocol.Join{Intent: protocol.IntentExisting}}
}

func (t trip) reach(ctx context.Context, host func(context.Context) (protocol.Invitation, error)) (arrived arrival, err error) {
	if arrived.server, err = t.find(ctx); err != nil {
		return arrival{}, err
	}
	if t.public && host != nil && inner(arrived.server) {
		if arrived.hosting, err = host(ctx); err != nil {
			return arrival{}, err
		}
	}
	arrived.Session, err = arrived.server.Join(ctx, t.room, t.join)
	// The command line may make a public room. A private one's link can only expire.
	if t.fromFlags && codeOf(err) == protocol.CodeUnknownRoom && !cutSecret.MatchString(t.room) {
		t.join.Intent, arrived.made = "", !t.join.Watch
		arrived.Session, err = arrived.server.Join(ctx, t.room, t.join)
	}
	return arrived, err
}

func travel(a *App, t trip) {
	shared := !t.own && !t.join.Watch
	t.join.Name, t.join.Color, t.join.Queue, t.join.Options.Fit = a.playerName(), a.color(), shared, shared
	reach := func(ctx context.Context) (arrival, error) { return t.reach(ctx, a.Host) }
	var w *wait
	w = attempt(a, a.say("common.connecting"), reach, func(arrived arrival, err error) {
		a.places.hosting = cmp.Or(arrived.hosting, a.places.hosting)
		if err != nil {
			turnBack(a, t, err)
			return
		}
		a.close(t.from)
		// Where nobody else can come, there is nobody to wait for.
		closed := inner(arrived.server) && a.places.hosting.URL == ""
		enter(a, t, arrived.server, arrived.Session, t.own || closed || w.entered)
		switch f := a.room.view.Frame; {
		case a.hasNotice() || a.settings.HideInvitation:
		case t.fromFlags && a.ignoredBy(f):
			a.warn(a.say("rooms.kept_game", "room", shortName(arrived.Joined().Room, f.Private)))
		case arrived.made && closed && a.Host != nil:
			a.tell(a.say("rooms.made_closed"))
		case arrived.made && !closed && a.room.hosts():
			a.tell(a.say("rooms.made", "room", arrived.Joined().Room))
		}
	})
}

// turnBack ends a trip that has failed. It says why once, and offers only what can work.
func turnBack(a *App, t trip, err error) {
	why := a.explain(err)
	if codeOf(err) == protocol.CodeUnknownRoom && strings.Contains(t.room, "--") {
		why = a.say("rooms.expired")
	}
	offer := func(verb string, next func()) {
		a.open(&question{app: a, title: a.say("common.failed"), text: why, verb: verb, yes: next})
	}
	switch code := codeOf(err); {
	case code == protocol.CodeBlockedName:
		askName(a, why, func() { travel(a, t) })
	case t.fromFlags:
		a.done, a.failure = true, explained{err, why}
	case code == protocol.CodeUnknownRoom && !strings.Contains(t.room, "--") && protocol.CleanRoom(t.room) != "":
		offer(a.say("hint.make_it"), func() { openNewRoom(a, t.find, protocol.CleanRoom(t.room), evening{}) })
	case code == protocol.CodeRoomExists:
		t.join = protocol.Join{Intent: protocol.IntentExisting}
		offer(a.say("hint.join"), func() { travel(a, t) })
	case code == protocol.CodeRoomFull && !t.join.Watch:
		t.join.Watch, why = true, a.say("error.room_full")
		offer(a.say("hint.watch"), func() { travel(a, t) })
	case mayPass(err):
		offer(a.say("hint.try_again"), func() { travel(a, t) })
	default:
		a.alert(a.say("common.failed"), why)
	}
}

func codeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}

// mayPass reports whether trying again could end otherwise.
func mayPass(err error) bool {
	failure, ok := errors.AsType[*client.Error](err)
	return codeOf(err).Temporary() || ok && (failure.Kind == client.Unreachable || failure.Kind == client.Lost)
}

// explained is an error in the player's language.
type explained struct {
	cause error
	text  string
}

func (e explained) Error() string { return e.text }
func (e explained) Unwrap() error { return e.cause }
