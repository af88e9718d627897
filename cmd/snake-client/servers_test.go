package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

func scratchServers(t *testing.T, localPort uint16) *servers {
	s := (&globals{Data: t.TempDir(), LocalPort: localPort, HostOn: "127.0.0.1"}).servers()
	s.probeWait = time.Minute
	t.Cleanup(func() { s.Close() })
	return s
}

func portAnswering(t *testing.T, answer string) uint16 {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the probe carried a token")
		}
		_, _ = io.WriteString(w, answer)
	}))
	t.Cleanup(site.Close)
	return uint16(site.Listener.Addr().(*net.TCPAddr).Port)
}

func TestRacesUseTheLocalPortOnlyIfASnakeServerAnswers(t *testing.T) {
	for answer, used := range map[string]bool{`{"protocol":"snake.v1"}`: true, `{"protocol":"snake.v9"}`: true, "<html>": false} {
		nearby, err := scratchServers(t, portAnswering(t, answer)).Nearby(t.Context())
		if err != nil || (nearby.Dial == nil) != used || nearby.Token == "" {
			t.Errorf("%s: got %+v, %v", answer, nearby, err)
		}
	}
}

func TestEachServerHasItsOwnToken(t *testing.T) {
	s := scratchServers(t, 0)
	at := func(host string) string { return s.At(client.Address{Host: host}).Token }
	inner, _ := s.Inner(t.Context())
	if first := at("a:1"); first != at("a:1") || at("a:1") == at("a:2") || at("localhost:1") != at("127.0.0.1:1") || inner.Token == at("localhost:1") {
		t.Errorf("tokens are %q and, inside, %q", []string{at("a:1"), at("a:2"), at("localhost:1"), at("127.0.0.1:1")}, inner.Token)
	}
}

func TestPlayGoesOnAsAGuestWhenTheTokensAreDamaged(t *testing.T) {
	s := scratchServers(t, 0)
	if err := os.WriteFile(filepath.Join(s.Data, "tokens.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	inner, _ := s.Inner(t.Context())
	session, err := inner.Join(t.Context(), "", protocol.Join{Name: "ada"})
	if err != nil {
		t.Fatal(err)
	}
	session.Close()
	if err := s.Close(); err == nil || !strings.Contains(err.Error(), "tokens.json is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestTheInnerServerRestoresNoRooms(t *testing.T) {
	first := scratchServers(t, 0)
	inner, _ := first.Inner(t.Context())
	session, err := inner.Join(t.Context(), "otter", protocol.Join{Name: "ada"})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	if invitation := session.Joined().Invite; invitation != (protocol.Invitation{}) || first.Close() != nil {
		t.Errorf("a server without a port invites to %+v", invitation)
	}
	second := first.servers()
	defer second.Close()
	inner, _ = second.Inner(t.Context())
	if rooms, err := inner.Rooms(t.Context()); len(rooms) > 0 || err != nil {
		t.Errorf("got %+v, %v", rooms, err)
	}
}

func TestHostingSeatsTheNetworkInOwnRoomsAndServesThePage(t *testing.T) {
	s := scratchServers(t, portAnswering(t, "another program has the port"))
	invitation, err := s.Host(t.Context())
	if again, _ := s.Host(t.Context()); err != nil || again != invitation {
		t.Fatalf("got %+v and then %+v, %v", invitation, again, err)
	}
	own, _ := s.Nearby(t.Context())
	host, err := own.Join(t.Context(), "otter", protocol.Join{Name: "ada"})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()

	link := host.Joined().Invite.URL
	address, _ := client.ParseAddress(link)
	guest, err := client.Server{Address: address}.Join(t.Context(), address.Room, protocol.Join{Name: "lin"})
	if err != nil {
		t.Fatal(err)
	}
	defer guest.Close()
	if snakes := guest.Recent()[0].Snakes; snakes[0].Name != "ada" {
		t.Errorf("%s leads to %+v", link, snakes)
	}
	page, err := http.Get(link)
	if err != nil || page.StatusCode != http.StatusOK || !strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
		t.Fatalf("the page is %+v, %v", page, err)
	}
	page.Body.Close()

	// Once the port is free any program may take it, so the caller comes before that.
	caller, err := net.Dial("tcp", address.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer caller.Close()
	if err := s.Close(); err != nil {
		t.Error(err)
	}
	_, _ = io.WriteString(caller, "GET / HTTP/1.0\r\n\r\n")
	if answer, _ := io.ReadAll(caller); len(answer) > 0 {
		t.Errorf("the port still answers %.40q", answer)
	}
}
