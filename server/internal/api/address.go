package api

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/hub"
)

// ParseAddress reads an IP address with or without a port. Anything else, such
// as a pipe's address, gives the zero Addr.
func ParseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	addr, _ := netip.ParseAddr(text)
	return addr.Unmap()
}

func (a *API) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(a.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr.WithZone("")) })
}

// clientAddress follows X-Forwarded-For from the right for as long as each hop
// is trusted: whatever stands further left, the client may have made up.
func (a *API) clientAddress(r *http.Request) netip.Addr {
	addr := ParseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		next := ParseAddress(hop)
		if !a.trusts(addr) || !next.IsValid() {
			break
		}
		addr = next
	}
	return addr
}

// forwarded returns a header that a trusted proxy has set, or "".
func (a *API) forwarded(r *http.Request, header string) string {
	if !a.trusts(ParseAddress(r.RemoteAddr)) {
		return ""
	}
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}

// forwardedField is forwarded for a field of RFC 7239's Forwarded header.
func (a *API) forwardedField(r *http.Request, name string) string {
	for field := range strings.SplitSeq(a.forwarded(r, "Forwarded"), ";") {
		if key, value, _ := strings.Cut(strings.TrimSpace(field), "="); strings.EqualFold(key, name) {
			return strings.Trim(value, `"`)
		}
	}
	return ""
}

// checkOrigin keeps other sites' pages from playing through a visitor's browser.
func (a *API) checkOrigin(r *http.Request) *protocol.Error {
	origin := r.Header.Get("Origin")
	if origin == "" || slices.ContainsFunc(a.AllowedOrigins, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	}) {
		return nil
	}
	own := []string{r.Host, a.host(r)}
	if a.PublicURL != nil {
		own = append(own, a.PublicURL.Host)
	}
	if page, err := url.Parse(origin); err == nil && page.Host != "" &&
		slices.ContainsFunc(own, func(host string) bool { return strings.EqualFold(host, page.Host) }) {
		return nil
	}
	return protocol.Errorf(protocol.CodeBadOrigin, "Pages from %s may not connect to this server. Its host can allow them with --allowed-origins.",
		protocol.CleanText(origin, protocol.MaxChatRunes))
}

// secure reports whether the client used TLS, to this server or to a proxy.
func (a *API) secure(r *http.Request) bool {
	// Some proxies say wss for a websocket. A page's origin tells even behind a
	// proxy that says nothing.
	hints := []string{a.forwarded(r, "X-Forwarded-Proto"), a.forwarded(r, "X-Forwarded-Scheme"), a.forwardedField(r, "proto")}
	return r.TLS != nil || strings.EqualFold(a.forwarded(r, "X-Forwarded-Ssl"), "on") ||
		slices.Contains([]string{"https", "wss"}, strings.ToLower(cmp.Or(hints...))) ||
		strings.EqualFold(r.Header.Get("Origin"), "https://"+a.host(r))
}

// host is the server's name as the client gave it.
func (a *API) host(r *http.Request) string {
	return cmp.Or(a.forwarded(r, "X-Forwarded-Host"), a.forwardedField(r, "host"), r.Host)
}

// endpoint is the way this request came in, unless that is no use to others.
func (a *API) endpoint(r *http.Request) hub.Endpoint {
	known := cmp.Or(a.PublicURL, a.advertised.Load())
	if _, overTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); a.PublicURL != nil || !overTCP || a.host(r) == "" {
		return a.endpointAt(known)
	}
	used := &url.URL{Scheme: "http", Host: a.host(r), Path: strings.TrimSuffix(cmp.Or(a.forwarded(r, "X-Forwarded-Prefix"), a.PathPrefix), "/")}
	if a.secure(r) {
		used.Scheme = "https"
	}
	addr := ParseAddress(used.Hostname())
	onlyHere := used.Hostname() == "localhost" || addr.IsLoopback() || addr.IsUnspecified()
	if onlyHere && known != nil && used.Port() == known.Port() {
		used.Host = known.Host
	}
	return a.endpointAt(used)
}

// endpointAt puts the members' key into the path, where every client keeps it,
// even one that knows nothing of keys.
func (a *API) endpointAt(address *url.URL) hub.Endpoint {
	if address != nil && a.Members != nil {
		address = &url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path + protocol.KeyPath + a.Members.Key()}
	}
	return hub.Endpoint{URL: address, SSHPort: a.SSHPort}
}

// Advertise records where the server listens, and returns the ways into it.
func (a *API) Advertise(listen net.Addr) protocol.Invitation {
	if tcp, ok := listen.(*net.TCPAddr); ok {
		host := tcp.IP.String()
		if tcp.IP == nil || tcp.IP.IsUnspecified() {
			host = networkAddress()
		}
		address := &url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(tcp.Port)), Path: a.PathPrefix}
		if a.TLS {
			address.Scheme = "https"
		}
		a.advertised.Store(address)
	}
	return a.endpointAt(cmp.Or(a.PublicURL, a.advertised.Load())).Invite("")
}

// networkAddress guesses this machine's address on its own network. Interfaces
// come in the order they were made, so real ones precede bridges and tunnels.
func networkAddress() string {
	interfaces, _ := net.Interfaces()
	for _, candidate := range interfaces {
		if candidate.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := candidate.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				return network.IP.String()
			}
		}
	}
	return "127.0.0.1"
}
