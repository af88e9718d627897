package api

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"

	"snake.example/snake/protocol"
)

const proxy, stranger = "10.0.0.1:5000", "192.0.2.9:5000"

func behindProxy() *API {
	return &API{Config: Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}}
}

func request(from, host string, headers ...string) *http.Request {
	r := httptest.NewRequestWithContext(context.WithValue(context.Background(), http.LocalAddrContextKey, &net.TCPAddr{}), http.MethodGet, "/ws", nil)
	r.RemoteAddr, r.Host = from, host
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func TestOnlyTrustedProxiesNameTheClient(t *testing.T) {
	for _, test := range []struct{ from, forwardedFor, want string }{
		{stranger, "198.51.100.1", "192.0.2.9"},
		{proxy, "198.51.100.1", "198.51.100.1"},
		{proxy, "203.0.113.5, 198.51.100.1, 10.0.0.2", "198.51.100.1"},
		{proxy, "[2001:db8::1]:443", "2001:db8::1"},
		{proxy, "unknown", "10.0.0.1"},
		{proxy, "", "10.0.0.1"},
	} {
		if got := behindProxy().clientAddress(request(test.from, "example.org", "X-Forwarded-For", test.forwardedFor)); got.String() != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestWhichPagesMayConnect(t *testing.T) {
	a := behindProxy()
	a.AllowedOrigins = []string{"https://friend.example/"}
	for _, test := range []struct {
		from, origin string
		allowed      bool
	}{
		{stranger, "", true},
		{stranger, "http://inner:7654", true},
		{stranger, "https://FRIEND.example", true},
		{proxy, "https://outer.example", true},
		{stranger, "https://outer.example", false},
		{stranger, "http://inner:8080", false},
		{stranger, "null", false},
	} {
		r := request(test.from, "inner:7654", "Origin", test.origin, "X-Forwarded-Host", "outer.example")
		if refusal := a.checkOrigin(r); (refusal == nil) != test.allowed {
			t.Errorf("%+v: got %v", test, refusal)
		}
	}
}

func TestAnInvitationNamesAnAddressThatFriendsCanUse(t *testing.T) {
	a := behindProxy()
	a.SSHPort = 2222
	a.Advertise(&net.TCPAddr{IP: net.IPv4(192, 168, 1, 5), Port: 7654})
	invites := func(r *http.Request, want protocol.Invitation) {
		t.Helper()
		if got := a.endpoint(r).Invite("otter"); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	invites(request("127.0.0.1:5000", "localhost:7654"), protocol.Invitation{
		URL: "http://192.168.1.5:7654/r/otter", Command: "snake-client 192.168.1.5 --room otter", SSH: "ssh -t -p 2222 192.168.1.5 otter",
		TV: "http://192.168.1.5:7654/tv/otter",
	})
	public := protocol.Invitation{
		URL: "https://example.org/snake/r/otter", Command: "snake-client https://example.org/snake --room otter", SSH: "ssh -t -p 2222 example.org otter",
		TV: "https://example.org/snake/tv/otter",
	}
	invites(request(proxy, "inner", "X-Forwarded-Host", "example.org", "X-Forwarded-Proto", "https", "X-Forwarded-Prefix", "/snake/"), public)
	a.PublicURL = &url.URL{Scheme: "https", Host: "example.org", Path: "/snake"}
	invites(request(stranger, "inner"), public)
}

func TestEveryWayOfSayingTLSReachesTheInvitation(t *testing.T) {
	for _, test := range []struct{ from, header, value, want string }{
		{proxy, "X-Forwarded-Proto", "wss", "https://example.org"},
		{proxy, "X-Forwarded-Proto", "HTTPS", "https://example.org"},
		{proxy, "X-Forwarded-Proto", "WSS, ws", "https://example.org"},
		{proxy, "X-Forwarded-Scheme", "https", "https://example.org"},
		{proxy, "X-Forwarded-Ssl", "on", "https://example.org"},
		{proxy, "Forwarded", `for=192.0.2.1; Proto=wss;host="outer.example:8443", proto=http`, "https://outer.example:8443"},
		{stranger, "Origin", "https://example.org", "https://example.org"},
		{proxy, "X-Forwarded-Proto", "ws", "http://example.org"},
		{proxy, "X-Forwarded-Ssl", "off", "http://example.org"},
		{proxy, "Origin", "https://friend.example", "http://example.org"},
		{stranger, "X-Forwarded-Proto", "wss", "http://example.org"},
		{stranger, "Forwarded", "proto=https;host=outer.example", "http://example.org"},
	} {
		got := behindProxy().endpoint(request(test.from, "example.org", test.header, test.value)).Invite("")
		if got.URL != test.want || got.Command != "snake-client "+test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestATLSListenerIsAdvertisedAsSuch(t *testing.T) {
	a := &API{Config: Config{TLS: true}}
	if got := a.Advertise(&net.TCPAddr{IP: net.IPv4(192, 168, 1, 5), Port: 7654}).Command; got != "snake-client https://192.168.1.5:7654" {
		t.Fatal(got)
	}
}
