package hub

import (
	"fmt"
	"net/url"
	"strconv"

	"snake.example/snake/protocol"
)

// An Endpoint is how other people reach this server.
type Endpoint struct {
	// URL is the page's address without a final slash, or nil if there is none.
	URL *url.URL
	// SSHPort is 0 if there is no way in by SSH.
	SSHPort int
}

// Invite lists the ways into a room, or into the server if room is "".
func (e Endpoint) Invite(room string) protocol.Invitation {
	if e.URL == nil {
		return protocol.Invitation{}
	}
	address := e.URL.String()
	if e.URL.Scheme == "http" && e.URL.Path == "" && e.URL.Port() != "" && e.URL.Host[0] != '[' {
		address = e.URL.Host
		if e.URL.Port() == strconv.Itoa(protocol.DefaultPort) {
			address = e.URL.Hostname()
		}
	}
	invitation := protocol.Invitation{URL: e.URL.String(), Command: "snake-client " + address}
	if e.SSHPort != 0 {
		login := e.URL.Hostname()
		if _, key := protocol.CutKey(e.URL.Path); key != "" {
			login = "$USER+" + key + "@" + login
		}
		invitation.SSH = fmt.Sprintf("ssh -t -p %d %s", e.SSHPort, login)
	}
	if room != "" {
		invitation.URL += "/r/" + url.PathEscape(room)
		invitation.TV = e.URL.String() + "/tv/" + url.PathEscape(room)
		invitation.Command += " --room " + room
		if invitation.SSH != "" {
			invitation.SSH += " " + room
		}
	}
	return invitation
}
