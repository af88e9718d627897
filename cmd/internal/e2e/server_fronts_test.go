package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"regexp"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// A setUp is one of those in docs/proxies.md, moved to loopback. Its server runs.
type setUp struct {
	t *testing.T
	// config is the proxy's, which is to listen at front.
	config, front string
	certificate   testCertificate
}

// manualsSetUp starts the command before the manual's block in a language.
func manualsSetUp(t *testing.T, language string, moreFlags ...string) *setUp {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```sh\nsnake-server --listen 127.0.0.1:7654 ([^\n]*)\n```\n\n```" + language + "\n(.*?)```").FindStringSubmatch(readManual(t, "proxies.md"))
	if blocks == nil {
		t.Fatalf("docs/proxies.md has no command followed by a block of %s", language)
	}
	s := &setUp{t, blocks[2], freeAddress(t), newTestCertificate(t)}
	s.swap("127.0.0.1:7654", startServer(t, append(strings.Fields(blocks[1]), moreFlags...)...).Address)
	return s
}

func (s *setUp) swap(old, replacement string) {
	s.t.Helper()
	if !strings.Contains(s.config, old) {
		s.t.Fatalf("%q is no longer in:\n%s", old, s.config)
	}
	s.config = strings.ReplaceAll(s.config, old, replacement)
}

// await returns the site that players would use, once the proxy leads to it.
func (s *setUp) await(proxy *process) site {
	s.t.Helper()
	public := s.certificate.trustedAt(s.t, "https://"+s.front)
	eventually(s.t, "the proxy", func() bool {
		response, err := (&http.Client{Transport: public.Transport}).Get(public.URL + "/healthz")
		return !proxy.Running() || err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return public
}

var frontFlags = []string{"--max-per-address", "1", "--password", clubPassword}

// tryFront plays on a server with frontFlags, as a member with a browser.
func tryFront(t *testing.T, public site) {
	t.Helper()
	expectStatus(t, public.Get("/r/otter"), http.StatusUnauthorized, "Members only")
	login := public.With("Content-Type", "application/x-www-form-urlencoded").Request(http.MethodPost, "/r/otter", "password="+clubPassword)
	cookie, err := http.ParseSetCookie(login.Header.Get("Set-Cookie"))
	if err != nil || !cookie.Secure {
		t.Fatalf("logging in gives %+v", login)
	}
	member := public.With("Cookie", cookie.Name+"="+cookie.Value)
	for _, path := range []string{"/", "/r/otter", "/readyz", "/api/v1/rooms"} {
		expectStatus(t, member.Get(path), http.StatusOK)
	}
	expectStatus(t, fromOrigin(member, "https://other.example"), http.StatusForbidden)

	ada, link := startRound(member, "otter", soloPond, ""), public.URL+protocol.KeyPath+cookie.Value
	if ada.Invite.URL != link+"/r/otter" || ada.Invite.Command != "snake-client "+link+" --room otter" {
		t.Errorf("the invitation is %+v", ada.Invite)
	}
	id, _ := pauseAndSave(ada)
	expectStatus(t, member.As(adasToken).Get("/api/v1/saves"), http.StatusOK, id)

	expectDismissal(t, member.With("X-Forwarded-For", "192.0.2.1").Dial("otter"), protocol.CodeTooManyConnections, mayRetry)
	page := regexp.MustCompile(`^https://[^/]+`).FindString(public.URL)
	fromLoopback(member.With("Origin", page), 2).Join("otter", `"name":"bob"`)
}

func manualsNginx(t *testing.T, moreDirectives string, moreFlags ...string) site {
	t.Helper()
	need(t, "nginx")
	s := manualsSetUp(t, "nginx", moreFlags...)
	s.swap("listen 443", "listen "+s.front)
	s.swap("/etc/letsencrypt/live/example.org", s.certificate.dir)
	startNginx(t, s.front, moreDirectives+s.config)
	return s.certificate.trustedAt(t, "https://"+s.front+"/games/snake")
}

func TestTheManualsNginxSetUpWorks(t *testing.T) {
	t.Parallel()
	public := manualsNginx(t, "", frontFlags...)
	expectStatus(t, public.Get(""), http.StatusMovedPermanently)
	tryFront(t, public)
}

func TestTheManualsCaddySetUpWorks(t *testing.T) {
	t.Parallel()
	caddy, s := need(t, "caddy"), manualsSetUp(t, "caddyfile", frontFlags...)
	s.swap("example.org {", fmt.Sprintf("https://%s {\nbind 127.0.0.1\ntls %s %s", s.front, s.certificate.chainFile, s.certificate.keyFile))
	config := scratchFile(t, "Caddyfile", "{\nadmin off\nauto_https off\nocsp_stapling off\nskip_install_trust\n}\n"+s.config)
	tryFront(t, s.await(startProcess(t, offlineEnv(t), caddy, "run", "--config", config, "--adapter", "caddyfile")))
}

func TestTheManualsTraefikSetUpWorks(t *testing.T) {
	t.Parallel()
	traefik, s := need(t, "traefik"), manualsSetUp(t, "yaml", frontFlags...)
	s.swap("example.org", "127.0.0.1")
	s.swap("certResolver: letsencrypt", "{}")
	routes := scratchFile(t, "snake.yml", fmt.Sprintf("%s\ntls: {stores: {default: {defaultCertificate: {certFile: %q, keyFile: %q}}}}\n",
		s.config, s.certificate.chainFile, s.certificate.keyFile))
	// Naming a file keeps Traefik from reading the machine's own.
	static := scratchFile(t, "traefik.yml", fmt.Sprintf(`
global: {checkNewVersion: false, sendAnonymousUsage: false}
entryPoints: {websecure: {address: %q}}
providers: {file: {filename: %q, watch: false}}`, s.front, routes))
	tryFront(t, s.await(startProcess(t, offlineEnv(t), traefik, "--configFile", static)))
}

func TestABotPlaysThroughAnHTTPSProxy(t *testing.T) {
	t.Parallel()
	s, certificate := startServer(t), newTestCertificate(t)
	pair, err := tls.LoadX509KeyPair(certificate.chainFile, certificate.keyFile)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.Host = s.Address }}).ServeHTTP(w, r)
		} else if far, err := net.Dial("tcp", s.Address); err == nil {
			near, _, _ := http.NewResponseController(w).Hijack()
			defer near.Close()
			_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
			go func() { _, _ = io.Copy(far, near); far.Close() }()
			_, _ = io.Copy(near, far)
		}
	}))
	proxy.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
	proxy.StartTLS()
	defer proxy.Close()
	env := clientEnv(t, "HTTP_PROXY="+proxy.URL, "SSL_CERT_FILE="+certificate.chainFile)
	mustSucceed(t, runCommand(t, env, "snake-client", "scores", "game.invalid"))
	startProcess(t, env, binary(t, "snake-client"), "bot", "game.invalid", "--room", "otter", "--", need(t, "cat")).AwaitOutput("game.invalid:7654/r/otter")
}
