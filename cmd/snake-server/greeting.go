package main

import (
	"fmt"
	"net"
	"strconv"
	"strings"

	"snake.example/snake/client/ssh"
	"snake.example/snake/protocol"
)

// greeting is what a host reads at the start. Scripts take the server's
// address from its first line.
func (c *commandLine) greeting(ports listeners, invitation protocol.Invitation, door *ssh.Server) string {
	scheme := "http"
	if c.servesTLS() {
		scheme = "https"
	}
	served := scheme + "://" + localAddress(ports.game) + string(c.PathPrefix)
	if c.Domain != "" {
		served, _ = protocol.CutKey(invitation.URL) // the certificate is for no other name
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Snake is being served at %s\n\nTo join:\n", served)
	fmt.Fprintf(&text, "  in a browser    %s\n", invitation.URL)
	fmt.Fprintf(&text, "  in a terminal   %s\n", invitation.Command)
	if door != nil {
		fmt.Fprintf(&text, "  over SSH        %s\n", invitation.SSH)
		fmt.Fprintf(&text, "                  (host key %s)\n", door.Fingerprint())
	}
	if c.Password != "" {
		text.WriteString("\nFor members only. These invitations need no password, so give them to members alone.\n")
	}
	if ports.acme != nil {
		text.WriteString("\nThe log will say when the certificate is there, or what is in the way.\n")
	}
	if ports.metrics != nil {
		fmt.Fprintf(&text, "\nMetrics are at http://%s/metrics\n", localAddress(ports.metrics))
	}
	text.WriteString("\nPress Ctrl-C to stop. Games go on at the next start.\n")
	return text.String()
}

// localAddress is where this machine reaches a listener.
func localAddress(listener net.Listener) string {
	if listener.Addr().(*net.TCPAddr).IP.IsUnspecified() {
		return net.JoinHostPort("localhost", strconv.Itoa(portOf(listener)))
	}
	return listener.Addr().String()
}
