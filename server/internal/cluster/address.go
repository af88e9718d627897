package cluster

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"snake.example/snake/protocol"
)

// ParseAddress turns HOST, HOST:PORT or an http or https URL into the URL at
// which other nodes reach this one.
func ParseAddress(text string) (string, error) {
	bad := func(why string) (string, error) {
		return "", fmt.Errorf("the address to advertise, %q, %s: give the one at which other nodes reach this one, such as 10.0.0.5:7654", text, why)
	}
	full, defaultPort := strings.TrimSpace(text), "80"
	if !strings.Contains(full, "://") {
		full, defaultPort = "http://"+full, strconv.Itoa(protocol.DefaultPort)
	}
	u, err := url.Parse(full)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return bad("is neither HOST:PORT nor an http or https URL")
	}
	host, port := strings.ToLower(u.Hostname()), u.Port()
	if ip, err := netip.ParseAddr(host); host == "" || ip.IsUnspecified() || err != nil && strings.ContainsAny(host, ":[]") {
		return bad("names no machine")
	}
	if u.Scheme == "https" {
		defaultPort = "443"
	}
	if port == "" {
		port = defaultPort
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return bad("has no usable port")
	}
	return (&url.URL{Scheme: u.Scheme, Host: net.JoinHostPort(host, port), Path: strings.TrimRight(u.Path, "/")}).String(), nil
}
