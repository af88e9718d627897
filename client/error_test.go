package client

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

func serverAt(t *testing.T, text string) Server {
	t.Helper()
	address, err := ParseAddress(text)
	if err != nil {
		t.Fatal(err)
	}
	return Server{Address: address}
}

func serving(t *testing.T, handler http.HandlerFunc) Server {
	site := httptest.NewServer(handler)
	t.Cleanup(site.Close)
	return serverAt(t, site.URL)
}

// expectFailure checks that a request and a join fail alike.
func expectFailure(t *testing.T, server Server, kind Kind, says string) {
	t.Helper()
	_, asking := server.Info(t.Context())
	_, joining := server.Join(t.Context(), "", protocol.Join{Name: "ada"})
	for _, err := range []error{asking, joining} {
		failure, ok := errors.AsType[*Error](err)
		if !ok || failure.Kind != kind || !strings.Contains(err.Error(), says) || !strings.Contains(err.Error(), server.Address.String()) {
			t.Errorf("got %#v, want %s saying %q", err, kind, says)
		}
	}
}

func TestSaysThatNothingListens(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	expectFailure(t, serverAt(t, closed.URL), Unreachable, "refused")
}

func TestSaysThatAHostIsUnknown(t *testing.T) {
	server := serverAt(t, "exmaple.invalid")
	server.Dial = func(context.Context) (net.Conn, error) {
		return nil, &net.OpError{Op: "dial", Err: &net.DNSError{Err: "no such host", IsNotFound: true}}
	}
	expectFailure(t, server, UnknownHost, "Check the spelling")
}

func TestSaysThatSomethingElseAnswers(t *testing.T) {
	page := serving(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") })
	expectFailure(t, page, NotSnake, "not a snake server")
	expectFailure(t, serving(t, http.NotFound), NotSnake, "404")

	page.Address.Secure = true
	expectFailure(t, page, NotSnake, "does not speak TLS")

	expectFailure(t, serving(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }), Unreachable, "proxy says 502")
}

func TestSaysThatAPortSpeaksAnotherProtocol(t *testing.T) {
	expectFailure(t, serving(t, func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		_, _ = io.WriteString(conn, "SSH-2.0-snake\r\n")
	}), NotSnake, "does not speak HTTP")
}

func TestKeepsTheTokenFromWhereARedirectPoints(t *testing.T) {
	other := serving(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	server := serving(t, http.RedirectHandler(other.Address.URL(), http.StatusFound).ServeHTTP)
	server.Token = "a secret of some length"
	expectFailure(t, server, NotSnake, "points to "+other.Address.URL())
}

func TestDistrustsASelfSignedCertificate(t *testing.T) {
	site := httptest.NewUnstartedServer(nil)
	site.Config.ErrorLog = log.New(io.Discard, "", 0)
	site.StartTLS()
	defer site.Close()
	expectFailure(t, serverAt(t, site.URL), BadCertificate, "can't be trusted")
}

func TestAVersionMismatchNamesBothVersions(t *testing.T) {
	expectFailure(t, serving(t, func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			_, _ = io.WriteString(w, `{"protocol":"snake.v9"}`)
		} else if socket, err := new(websocket.Upgrader).Upgrade(w, r, http.Header{"Sec-Websocket-Protocol": {"snake.v9"}}); err == nil {
			socket.Close()
		}
	}), WrongVersion, "speaks snake.v9 and this client speaks snake.v1")
}

func mute() Server {
	return Server{Address: Address{Host: "mute:1"}, Dial: func(context.Context) (net.Conn, error) {
		near, far := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, far) }()
		return near, nil
	}}
}

func TestGivesUpOnAServerThatSaysNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { expectFailure(t, mute(), Unreachable, "timed out") })
}

func TestCancellingEndsAJoinAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		start := time.Now()
		if _, err := mute().Join(ctx, "", protocol.Join{Name: "ada"}); !errors.Is(err, context.Canceled) || time.Since(start) != time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
	})
}
