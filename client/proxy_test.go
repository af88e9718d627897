package client

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// Only the test's proxies know this name. One on loopback would not be proxied.
const behindProxy = "game.invalid:7654"

func useProxy(t *testing.T, url string) {
	for _, name := range []string{"http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"} {
		t.Setenv(name, url)
	}
	t.Setenv("NO_PROXY", "")
	t.Setenv("no_proxy", "")
}

// listening gives each connection to serve, and returns the address.
func listening(t *testing.T, serve func(net.Conn)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() { defer conn.Close(); serve(conn) }()
		}
	}()
	return listener.Addr().String()
}

func splice(conn net.Conn, address string) {
	if far, err := net.Dial("tcp", address); err == nil {
		go func() { _, _ = io.Copy(far, conn); far.Close() }()
		_, _ = io.Copy(conn, far)
	}
}

func webProxy(game string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Proxy-Authorization") != "Basic YWRhOmh1bnRlcjI=" || r.Host != behindProxy:
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method == http.MethodConnect:
			conn, _, _ := http.NewResponseController(w).Hijack()
			defer conn.Close()
			_, _ = io.WriteString(conn, "HTTP/1.1 200\r\n\r\n")
			splice(conn, game)
		default:
			(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.Host = game }}).ServeHTTP(w, r)
		}
	}
}

func socksProxy(game string) func(net.Conn) {
	return func(conn net.Conn) {
		for _, step := range [][2]string{
			{"\x05\x02\x00\x02", "\x05\x02"},
			{"\x01\x03ada\x07hunter2", "\x01\x00"},
			{"\x05\x01\x00\x03\x0cgame.invalid\x1d\xe6", "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00"},
		} {
			got := make([]byte, len(step[0]))
			if _, _ = io.ReadFull(conn, got); string(got) != step[0] {
				return
			}
			_, _ = io.WriteString(conn, step[1])
		}
		splice(conn, game)
	}
}

// An https proxy needs a process that trusts it, and is tried end to end.
func TestProxiesLeadToTheServer(t *testing.T) {
	game := serving(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
		_, _ = io.WriteString(w, `{"code":"kicked"}`)
	}).Address.Host
	plain := httptest.NewServer(webProxy(game))
	defer plain.Close()
	socks := listening(t, socksProxy(game))
	for _, url := range []string{plain.URL, "socks5://" + socks, "socks5h://" + socks} {
		useProxy(t, strings.Replace(url, "//", "//ada:hunter2@", 1))
		server := serverAt(t, behindProxy)
		_, asking := server.Info(t.Context())
		_, joining := server.Join(t.Context(), "", protocol.Join{Name: "ada"})
		for _, err := range []error{asking, joining} {
			if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.CodeKicked {
				t.Errorf("%s: got %v, not the server's own answer", url, err)
			}
		}
	}
}

func TestAProxyIsBlamedForItsOwnFailures(t *testing.T) {
	answering := func(text string) string {
		return listening(t, func(conn net.Conn) {
			_, _ = http.ReadRequest(bufio.NewReader(conn))
			_, _ = io.WriteString(conn, text)
		})
	}
	closed, untrusted := httptest.NewServer(nil), httptest.NewUnstartedServer(nil)
	closed.Close()
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	for url, says := range map[string]string{
		"http://" + answering("HTTP/1.1 403 Forbidden\r\n\r\n<html>"):     "403 Forbidden",
		"http://" + answering("HTTP/1.1 407\r\n\r\n"):                     "USER:PASSWORD@",
		"http://" + answering("HTTP/1.0 503 \x1b[2J\r\n\r\n"):             "503 Service Unavailable",
		"http://" + answering("HTTP/1.1 302\r\nLocation: /login\r\n\r\n"): "302",
		"http://" + answering("SSH-2.0-other\r\n"):                        "malformed",
		"http://" + answering(""):                                         "EOF",
		"socks5h://" + listening(t, func(net.Conn) {}):                    "socks5h://",
		"socks4://" + answering(""):                                       "only http, https",
		closed.URL:                                                        "refused",
		untrusted.URL:                                                     "certificate",
	} {
		useProxy(t, strings.Replace(url, "//", "//ada:hunter2@", 1))
		for _, address := range []string{behindProxy, "https://" + behindProxy} {
			expectFailure(t, serverAt(t, address), ProxyFailed, says)
			if _, err := serverAt(t, address).Info(context.Background()); !strings.Contains(err.Error(), url) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%v must name %s, and no password", err, url)
			}
		}
	}
}
