package screen

import (
	"cmp"
	"context"
	"net/url"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// places is what the client knows of where races and rooms are.
type places struct {
	// typed is a server whose address the player has given under Rooms.
	typed *client.Server
	// found is the latest one that was found for rooms.
	found *client.Server
	// hosting is set once this computer is open to the network.
	hosting protocol.Invitation
	// playedOn is the server of the latest room.
	playedOn client.Address
}

func inner(server client.Server) bool { return server.Address.Host == "" }

func known(server client.Server) Finder {
	return func(context.Context) (client.Server, error) { return server, nil }
}

// roomServer finds the server for races and rooms.
func (a *App) roomServer() Finder {
	if a.typed != nil {
		return known(*a.typed)
	}
	return a.Nearby
}

// lookAround lets the menu say which server it is on.
func (a *App) lookAround() {
	background(a.life, a, a.roomServer(), func(server client.Server, err error) {
		if a.found = &server; err != nil {
			a.found = nil // whatever needs the server next reports why
		}
	})
}

// servers finds each server that may hold the player's games: the one for solo
// games, and the one for rooms if that is another.
func (a *App) servers() func(context.Context) ([]client.Server, error) {
	finders := []Finder{a.Solo, a.roomServer()}
	return func(ctx context.Context) ([]client.Server, error) {
		var servers []client.Server
		var failure error
		for _, find := range finders {
			server, err := find(ctx)
			if failure = cmp.Or(failure, err); err == nil && (len(servers) == 0 || servers[0].Address != server.Address) {
				servers = append(servers, server)
			}
		}
		if len(servers) == 0 {
			return nil, failure
		}
		return servers, nil
	}
}

func (a *App) serverName(server client.Server) string {
	switch {
	case inner(server):
		return a.say("menu.this_computer")
	case a.settings.HideInvitation:
		return a.say("menu.a_server")
	}
	return server.Address.String()
}

// invitation is empty for a room that nobody else can reach.
func (a *App) invitation(server client.Server, joined protocol.Joined) protocol.Invitation {
	if !inner(server) || a.hosting.URL == "" {
		return joined.Invite
	}
	// The server can't know which door a player inside its own process would name.
	return protocol.Invitation{
		URL:     a.hosting.URL + "/r/" + url.PathEscape(joined.Room),
		Command: a.hosting.Command + " --room " + joined.Room,
	}
}

// A trip is a room to go to, and how.
type trip struct {
	find Finder
	room string
	join protocol.Join
	// from is a form that has served its purpose once the room is reached.
	from screen
	// own is a game of one's own, which needs no lobby.
	own bool
	// told is a trip from the command line, whose failure ends the client.
	told bool
}

type arrival struct {
	*client.Session
	server client.Server
}

func (a *App) joinAsTold() {
	t := trip{find: a.Nearby, room: a.Room, join: protocol.Join{Mode: a.Mode, Speed: a.Speed, Watch: a.Watch}, told: true}
	if a.Room == "" && !a.Watch {
		t.find, t.own, t.join.Options.Private = a.Solo, true, true
	}
	a.travel(t)
}

func (a *App) travel(t trip) {
	t.join.Name = a.playerName()
	var w *wait
	w = attempt(a, a.say("common.connecting"), func(ctx context.Context) (arrival, error) {
		server, err := t.find(ctx)
		if err != nil {
			return arrival{}, err
		}
		session, err := server.Join(ctx, t.room, t.join)
		return arrival{session, server}, err
	}, func(arrived arrival, err error) {
		if err != nil {
			a.turnBack(t, err)
			return
		}
		a.close(t.from)
		// Where nobody else can come, there is nobody to wait for.
		closed := inner(arrived.server) && a.hosting.URL == ""
		a.enter(t, arrived.server, arrived.Session, t.own || closed || w.entered)
	})
}

// turnBack ends a trip that has failed.
func (a *App) turnBack(t trip, err error) {
	if t.told {
		a.done, a.failure = true, explained{err, a.language().Explain(err)}
	} else {
		a.report(err)
	}
}

// explained is an error in the player's language.
type explained struct {
	cause error
	text  string
}

func (e explained) Error() string { return e.text }
func (e explained) Unwrap() error { return e.cause }
