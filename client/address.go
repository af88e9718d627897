package client

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"snake.example/snake/protocol"
)

const maxAddressBytes = 2048

// An Address says where a server is, and perhaps which of its rooms is meant.
type Address struct {
	// Secure selects TLS.
	Secure bool
	// Host is host:port, as net.Dial takes it.
	Host string
	// Prefix is the path that the server is under, percent-encoded, such as
	// "/games/snake". It is empty for a server at the root.
	Prefix string
	// Room is the ROOM of a link that ends in /r/ROOM.
	Room string
	// Key opens a server for members. It is the KEY of a link that holds
	// /key/KEY, or what Server.Login returns. URL and String leave it out.
	Key string
	// Course marks a link that ends in #today, as a shared result of the daily course does.
	Course bool
}

// ParseAddress reads what people type or paste: host, host:port, or an http,
// https, ws or wss URL, each with a path prefix, /key/KEY and /r/ROOM if it has them.
// Without a port, a URL means its scheme's and anything else means 7654.
// The error is an *Error of kind BadAddress.
func ParseAddress(text string) (Address, error) {
	address, problem := parseAddress(strings.Trim(strings.TrimSpace(text), `"'<>`))
	if problem != "" {
		return Address{}, &Error{Kind: BadAddress, Address: cleanLine(text), Detail: problem}
	}
	return address, nil
}

func parseAddress(text string) (a Address, problem string) {
	if len(text) > maxAddressBytes {
		return a, "it is too long"
	}
	scheme, rest, isURL := strings.Cut(text, "://")
	if !isURL {
		scheme, rest = "", text
	}
	port := protocol.DefaultPort
	switch scheme = strings.ToLower(scheme); {
	case scheme == "http" || scheme == "ws":
		port = 80
	case scheme == "https" || scheme == "wss":
		a.Secure, port = true, 443
	case isURL:
		return a, "it can start with http://, https://, ws:// or wss:// only"
	}
	end := strings.IndexAny(rest+"/", "/?#")
	if isScheme(rest[:end]) && strings.HasPrefix(rest[end:], "/") && (rest[end-1] == ':' || strings.HasPrefix(rest[end:], "//")) {
		return a, "it must start with one scheme and ://, as in https://"
	}
	if a.Host, problem = parseHost(rest[:end], port); problem != "" {
		return a, problem
	}
	a.Prefix, a.Room, problem = parsePath(rest[end:])
	a.Prefix, a.Key = protocol.CutKey(a.Prefix)
	a.Course = a.Room == "" && strings.HasSuffix(rest, "#today")
	return a, problem
}

func isScheme(text string) bool {
	switch strings.ToLower(strings.TrimRight(text, ":;")) {
	case "http", "https", "ws", "wss":
		return true
	}
	return false
}

func parseHost(text string, port int) (hostPort, problem string) {
	// Chinese input methods type full-width colons and full stops.
	text = strings.ReplaceAll(width.Fold.String(text), "。", ".")
	if strings.Contains(text, "@") {
		return "", "it takes no user name; give your name with --name"
	}
	if strings.ContainsFunc(text, unicode.IsSpace) {
		return "", "it has a space in it; a port follows a colon"
	}
	host := text
	if _, err := netip.ParseAddr(text); err != nil && strings.Contains(text, ":") && !strings.HasSuffix(text, "]") {
		var portText string
		if host, portText, err = net.SplitHostPort(text); err != nil {
			return "", "it has too many colons; an IPv6 address goes in brackets, as in [::1]:7654"
		}
		if port, err = strconv.Atoi(portText); err != nil || port < 1 || port > 65535 {
			return "", "the port must be a number from 1 to 65535"
		}
		if host == "" {
			host = "localhost"
		}
	}
	host = strings.Replace(strings.TrimSuffix(strings.TrimPrefix(host, "["), "]"), "%25", "%", 1)
	if ip, err := netip.ParseAddr(host); err == nil && !strings.ContainsFunc(ip.Zone(), foreignToHost) {
		return net.JoinHostPort(ip.String(), strconv.Itoa(port)), ""
	}
	return net.JoinHostPort(strings.ToLower(host), strconv.Itoa(port)), hostNameProblem(host)
}

func hostNameProblem(host string) string {
	switch i := strings.IndexFunc(host, foreignToHost); {
	case host == "":
		return "it names no host"
	case i >= 0:
		return fmt.Sprintf("a host's name can't hold %q", []rune(host[i:])[0])
	case strings.Trim(host, "0123456789") == "":
		return "a port needs a host before it, as in localhost:" + host
	case strings.Trim(host, "0123456789.") == "":
		return "an IP address is four numbers from 0 to 255, and its port follows a colon"
	case host[0] == '.' || strings.Contains(host, ".."):
		return "it has a dot too many"
	}
	return ""
}

func foreignToHost(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
}

func parsePath(text string) (prefix, room, problem string) {
	u, err := url.Parse("http://host" + text)
	if err != nil {
		return "", "", "its path can't be read; a percent sign is written %25"
	}
	parts := strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' })
	switch n := len(parts); {
	case n >= 2 && parts[n-2] == "r":
		parts, room = parts[:n-2], parts[n-1]
	case n >= 1 && parts[n-1] == "ws":
		parts, room = parts[:n-1], u.Query().Get("room")
	}
	for _, part := range parts {
		prefix += "/" + url.PathEscape(part)
	}
	return prefix, protocol.CleanRoom(room), ""
}

// URL returns the server's web address, without the room or a final slash.
func (a Address) URL() string {
	// An IPv6 zone's percent sign must be escaped in a URL.
	host := strings.Replace(a.Host, "%", "%25", 1)
	if a.Secure {
		return "https://" + strings.TrimSuffix(host, ":443") + a.Prefix
	}
	return "http://" + strings.TrimSuffix(host, ":80") + a.Prefix
}

// String returns the server's address as a player would type it, without the room.
func (a Address) String() string {
	if a.Secure {
		return a.URL()
	}
	return a.Host + a.Prefix
}
