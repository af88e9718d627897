package e2e

import (
	"net"
	"net/http"
	"testing"
	"time"
)

// fromOrigin returns the answer to a page at origin that asks for the websocket.
func fromOrigin(s site, origin string) httpAnswer {
	s.t.Helper()
	return s.With("Origin", origin).Get("/ws")
}

func TestOnlyItsOwnAndAllowedPagesMayConnect(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--allowed-origins", "https://Friends.example/")
	for _, origin := range []string{s.URL, "https://friends.example"} {
		s.With("Origin", origin).Join("", `"name":"ada"`)
	}
	for _, origin := range []string{"https://other.example", "http://friends.example", "https://friends.example.other.example", "null"} {
		expectStatus(t, fromOrigin(s.site, origin), http.StatusForbidden, "bad_origin", "--allowed-origins")
	}
	expectStatus(t, fromOrigin(s.With("X-Forwarded-Host", "other.example"), "https://other.example"), http.StatusForbidden)
	startServer(t, "--allowed-origins", "*").With("Origin", "https://other.example").Join("", `"name":"ada"`)
}

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	t.Parallel()
	admitted := func(s *testServer, forwardedFor string) bool {
		_, refusal := s.With("X-Forwarded-For", forwardedFor).TryJoin("", `"name":"ada"`)
		return refusal == nil
	}
	direct := startServer(t, "--max-per-address", "1")
	if !admitted(direct, "192.0.2.1") || admitted(direct, "192.0.2.2") {
		t.Error("a header that anyone can send changed the client's address")
	}
	proxied := startServer(t, "--max-per-address", "1", "--trusted-proxies", "127.0.0.1,10.0.0.0/8")
	for _, test := range []struct {
		forwardedFor string
		isNew        bool
	}{
		{"192.0.2.1", true},
		{"192.0.2.2", true},
		{"192.0.2.1", false},
		{"192.0.2.1:5555", false},
		{"::ffff:192.0.2.1", false},
		{"192.0.2.9, 192.0.2.1", false}, // the client made the first one up
		{"192.0.2.1, 10.1.1.1", false},  // through a second proxy of ours
		{"192.0.2.3, 10.1.1.1", true},
		{"2001:db8::1", true},
		{"2001:db8::2", false}, // the same household
		{"2001:db8:0:1::1", true},
	} {
		if got := admitted(proxied, test.forwardedFor); got != test.isNew {
			t.Errorf("%s: admitted is %v", test.forwardedFor, got)
		}
	}
}

func TestAPathPrefixServesEveryRoute(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--path-prefix", "games/snake/")
	under := siteAt(t, s.URL+"/games/snake")
	mustContain(t, s.Stdout(), "snake-client "+under.URL)
	for _, path := range []string{"/", "/r/otter", "/healthz", "/api/v1/rooms"} {
		expectStatus(t, under.Get(path), http.StatusOK)
	}
	if got := under.Get("").Header.Get("Location"); got != "/games/snake/" {
		t.Errorf("the prefix without its slash leads to %q", got)
	}
	if got := under.Join("otter", `"name":"ada"`).Invite.URL; got != under.URL+"/r/otter" {
		t.Errorf("the invitation is %s", got)
	}
}

func TestThePublicURLIsWhatInvitationsShow(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--public-url", "https://games.example/snake/")
	mustContain(t, s.Stdout(), s.URL, "snake-client https://games.example/snake\n")
	got := s.With("Origin", "https://games.example").Join("otter", `"name":"ada"`).Invite
	if got.URL != "https://games.example/snake/r/otter" || got.Command != "snake-client https://games.example/snake --room otter" {
		t.Errorf("got %+v", got)
	}
}

// fromLoopback returns the same site, as reached from 127.0.0.host.
func fromLoopback(s site, host int) site {
	s.t.Helper()
	from := &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(host))}
	listener, err := net.ListenTCP("tcp", from)
	if err != nil {
		unavailable(s.t, "this machine has only one loopback address")
	}
	listener.Close()
	s.Transport = s.Transport.Clone()
	s.Transport.DialContext = (&net.Dialer{LocalAddr: from}).DialContext
	return s
}

func TestAnIdleLobbyOutlastsTheProxysTimeout(t *testing.T) {
	t.Parallel()
	p := manualsNginx(t, "proxy_read_timeout 4s;\n").Join("otter", `"name":"ada"`)
	time.Sleep(3 * 4 * time.Second)
	p.Send(`{"type":"chat","text":"still here"}`)
	p.Await("chat")
}
