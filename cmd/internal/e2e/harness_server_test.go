package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
)

// A testServer is a real snake-server. It keeps its address and data folder
// when started again, and its fields may be changed before each Start.
type testServer struct {
	*process // the latest
	site
	Program string // a path; empty for today's snake-server
	Address string // host:port
	Data    string
	Args    []string
	Env     []string
}

// startServer runs snake-server with extra flags, and waits until it is up.
func startServer(t testing.TB, args ...string) *testServer {
	t.Helper()
	s := newServer(t, args...)
	s.Start()
	return s
}

// newServer is startServer without the Start.
func newServer(t testing.TB, args ...string) *testServer {
	t.Helper()
	address := freeAddress(t)
	return &testServer{site: siteAt(t, "http://"+address), Address: address, Data: t.TempDir(), Args: args, Env: scratchEnv(t)}
}

func (s *testServer) Start() {
	t := s.site.t
	t.Helper()
	args := append([]string{"--listen", s.Address, "--data", s.Data}, s.Args...)
	program := s.Program
	if program == "" {
		program = binary(t, "snake-server")
	}
	s.process = startProcess(t, s.Env, program, args...)
	s.AwaitOutput("Ctrl-C")
}

// Stop sends SIGTERM and expects a clean exit.
func (s *testServer) Stop() {
	s.site.t.Helper()
	s.Signal(syscall.SIGTERM)
	if code := s.Wait(); code != 0 {
		s.site.t.Fatalf("snake-server exited with %d after SIGTERM", code)
	}
}

func (s *testServer) Restart() {
	s.site.t.Helper()
	s.Stop()
	s.Start()
}

// A site is a way to reach a server, perhaps through a proxy.
type site struct {
	t testing.TB
	// URL has the path prefix, if any, and no final slash.
	URL string
	// Header goes with every request and websocket handshake.
	Header    http.Header
	Transport *http.Transport
}

func siteAt(t testing.TB, url string) site {
	return site{t: t, URL: url, Header: http.Header{}, Transport: &http.Transport{DisableKeepAlives: true}}
}

// With returns the same site with one more header.
func (s site) With(name, value string) site {
	s.Header = s.Header.Clone()
	s.Header.Add(name, value)
	return s
}

// As returns the same site, asked with a player's token.
func (s site) As(token string) site { return s.With("Authorization", "Bearer "+token) }

type httpAnswer struct {
	Status int
	Header http.Header
	Body   string
}

// Request makes one HTTP request, and follows no redirect.
func (s site) Request(method, path, body string) httpAnswer {
	s.t.Helper()
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header = s.Header.Clone()
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := (&http.Client{Transport: s.Transport, Timeout: patience, CheckRedirect: noRedirect}).Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return httpAnswer{response.StatusCode, response.Header, string(text)}
}

func (s site) Get(path string) httpAnswer {
	s.t.Helper()
	return s.Request(http.MethodGet, path, "")
}

// GetJSON expects status 200, and decodes the answer into target.
func (s site) GetJSON(path string, target any) {
	s.t.Helper()
	answer := s.Get(path)
	if err := json.Unmarshal([]byte(answer.Body), target); err != nil || answer.Status != http.StatusOK {
		s.t.Fatalf("GET %s: status %d, %v:\n%s", path, answer.Status, err, answer.Body)
	}
}
