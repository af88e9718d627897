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
	*profile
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
func (p *places) roomServer() Finder {
	if p.typed != nil {
		return known(*p.typed)
	}
	return p.config.Nearby
}

// servers finds each server that may hold the player's games: the one for solo
// games, and the one for rooms if that is another.
func (p *places) servers() func(context.Context) ([]client.Server, error) {
	finders := []Finder{p.config.Solo, p.roomServer()}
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

func (p *places) serverName(server client.Server) string {
	switch {
	case inner(server):
		return p.say("menu.this_computer")
	case p.settings.HideInvitation:
		return p.say("menu.a_server")
	}
	return server.Address.String()
}

// invitation is empty for a room that nobody else can reach.
func (p *places) invitation(server client.Server, joined protocol.Joined) protocol.Invitation {
	if !inner(server) || p.hosting.URL == "" {
		return joined.Invite
	}
	// The server can't know which door a player inside its own process would name.
	return protocol.Invitation{
		URL:     p.hosting.URL + "/r/" + url.PathEscape(joined.Room),
		TV:      p.hosting.URL + "/tv/" + url.PathEscape(joined.Room),
		Command: p.hosting.Command + " --room " + joined.Room,
	}
}

// lookAround lets the menu say which server it is on.
func lookAround(a *App) {
	lookUpToday(a)
	background(a.tasks.life, a, a.places.roomServer(), func(server client.Server, err error) {
		if a.places.found = &server; err != nil {
			a.places.found = nil // whatever needs the server next reports why
		}
	})
}
