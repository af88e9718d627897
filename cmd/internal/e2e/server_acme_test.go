package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const testDomain = "snake.test"

// offlineEnv is scratchEnv with a proxy that fails the test. Go programs send it
// whatever is not for loopback.
func offlineEnv(t testing.TB, extra ...string) []string {
	tripwire := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a program tried to reach %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(tripwire.Close)
	return scratchEnv(t, append(extra, "HTTP_PROXY="+tripwire.URL, "HTTPS_PROXY="+tripwire.URL)...)
}

func portPart(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

// A pebble is a certificate authority for which every name is 127.0.0.1.
type pebble struct {
	*process
	// Flags lead a snake-server to it.
	Flags []string
	// roots are those of the certificates that it issues.
	roots *x509.CertPool
}

// startPebble starts an authority that looks for port 443 at secure, and for 80 at plain.
func startPebble(t testing.TB, secure, plain string, validity time.Duration) pebble {
	t.Helper()
	own, address, management, dns := newTestCertificate(t), freeAddress(t), freeAddress(t), freeAddress(t)
	startProcess(t, offlineEnv(t), need(t, "pebble-challtestsrv"), "-dns01", dns, "-management", freeAddress(t),
		"-defaultIPv4", "127.0.0.1", "-defaultIPv6", "", "-http01", "", "-https01", "", "-tlsalpn01", "")
	config := scratchFile(t, "pebble.json", fmt.Sprintf(`{"pebble": {"listenAddress": %q, "managementListenAddress": %q,
		"certificate": %q, "privateKey": %q, "tlsPort": %s, "httpPort": %s, "certificateValidityPeriod": %.0f}}`,
		address, management, own.chainFile, own.keyFile, portPart(secure), portPart(plain), validity.Seconds()))
	p := pebble{
		process: startProcess(t, offlineEnv(t, "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"), need(t, "pebble"), "-config", config, "-dnsserver", dns),
		Flags:   []string{"--acme-directory", "https://" + address + "/dir", "--acme-root", own.chainFile},
		roots:   x509.NewCertPool(),
	}
	eventually(t, "Pebble to listen", func() bool { return accepts(dns) && accepts(address) && accepts(management) })
	p.roots.AppendCertsFromPEM([]byte(own.trustedAt(t, "https://"+management).Get("/roots/0").Body))
	return p
}

// serve starts s with a certificate from p, and returns it as visitors know it.
func (p pebble) serve(s *testServer, plain string, flags ...string) site {
	s.Args, s.Env = slices.Concat([]string{"--domain", testDomain, "--redirect", plain}, p.Flags, flags), offlineEnv(s.site.t)
	s.Start()
	public := siteAt(s.site.t, "https://"+testDomain+":"+portPart(s.Address))
	public.Transport.TLSClientConfig = &tls.Config{RootCAs: p.roots}
	public.Transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, s.Address)
	}
	return public
}

func servedCertificate(t testing.TB, address string) *x509.Certificate {
	t.Helper()
	conn, err := tls.Dial("tcp", address, &tls.Config{InsecureSkipVerify: true})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0]
}

func TestADomainGetsACertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	s, plain := newServer(t), freeAddress(t)
	authority := startPebble(t, s.Address, plain, 90*24*time.Hour)
	public := authority.serve(s, plain)
	s.AwaitOutput("HTTPS is ready")
	mustContain(t, s.Stdout(), "snake-client "+public.URL+"\n")
	if got := public.Join("otter", `"name":"ada"`).Invite.URL; got != public.URL+"/r/otter" {
		t.Errorf("the invitation is %s", got)
	}
	if got := siteAt(t, "http://"+plain).Get("/r/a%2Fb?x=1"); got.Status != http.StatusPermanentRedirect || got.Header.Get("Location") != public.URL+"/r/a%2Fb?x=1" {
		t.Errorf("plain HTTP gives %+v", got)
	}
	health := append([]string{"health", "--listen", s.Address}, s.Args...)
	mustSucceed(t, runCommand(t, s.Env, "snake-server", health...))
	files, _ := filepath.Glob(filepath.Join(s.Data, "acme", "*", testDomain))
	if info, err := os.Stat(strings.Join(files, "")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the certificate is kept in %v: %v, %v", files, info, err)
	}

	first := servedCertificate(t, s.Address)
	authority.Kill()
	s.Stop()
	if got := runCommand(t, s.Env, "snake-server", health...); got.Code != 1 {
		t.Errorf("the health of a stopped server is %+v", got)
	}
	s.Start()
	s.AwaitOutput("HTTPS is ready")
	if !servedCertificate(t, s.Address).Equal(first) {
		t.Error("a restart changed the certificate")
	}

	// Another authority must issue its own, and this one's name is no longer served.
	s.Stop()
	s.Args[slices.Index(s.Args, "--acme-directory")+1] += "/other"
	s.Start()
	s.AwaitOutput("there is no certificate")
	mustContain(t, s.Output(), "authority can't be reached", "connection refused")
}

func TestACertificateIsRenewedThroughPort80UnderAPlayer(t *testing.T) {
	t.Parallel()
	s, plain := newServer(t), freeAddress(t)
	public := startPebble(t, freeAddress(t), plain, 21*time.Second).serve(s, plain)
	s.AwaitOutput("HTTPS is ready")
	// Port 443 is shut to this authority, and the log has its words for that.
	mustMatch(t, s.Output(), `authority reports a problem.*Failed to connect`)
	first := servedCertificate(t, s.Address)
	public.Transport.TLSClientConfig.Time = func() time.Time { return servedCertificate(t, s.Address).NotBefore }
	ada := public.Join("otter", `"name":"ada"`)
	eventually(t, "a new certificate", func() bool { return servedCertificate(t, s.Address).NotAfter.After(first.NotAfter) })
	ada.Send(`{"type":"chat","text":"still here"}`)
	ada.Await("chat")
}
