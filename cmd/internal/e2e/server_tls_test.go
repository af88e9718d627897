package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A testCertificate is self-signed for 127.0.0.1, in files named as by certbot.
type testCertificate struct {
	dir, chainFile, keyFile string
	roots                   *x509.CertPool
}

func newTestCertificate(t testing.TB) testCertificate {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(err)
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	chain, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check(err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	check(err)
	dir := t.TempDir()
	c := testCertificate{dir, filepath.Join(dir, "fullchain.pem"), filepath.Join(dir, "privkey.pem"), x509.NewCertPool()}
	chainText := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: chain})
	c.roots.AppendCertsFromPEM(chainText)
	check(os.WriteFile(c.chainFile, chainText, 0o600))
	check(os.WriteFile(c.keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
	return c
}

// trustedAt returns a site that accepts this certificate and no other.
func (c testCertificate) trustedAt(t testing.TB, url string) site {
	s := siteAt(t, url)
	s.Transport.TLSClientConfig = &tls.Config{RootCAs: c.roots}
	return s
}

func TestTLSServesPlayersAndFollowsARenewal(t *testing.T) {
	t.Parallel()
	first, renewed := newTestCertificate(t), newTestCertificate(t)
	for _, file := range []string{first.chainFile, first.keyFile, renewed.chainFile, renewed.keyFile} {
		if err := os.Chtimes(file, time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	s := startServer(t, "--tls-cert", first.chainFile, "--tls-key", first.keyFile)
	url := "https://" + s.Address
	if greeting := s.Stdout(); !strings.Contains(greeting, "snake-client "+url) || strings.Contains(greeting, "http://") {
		t.Errorf("the greeting must lead to %s:\n%s", url, greeting)
	}
	expectStatus(t, s.Get("/"), http.StatusBadRequest, "HTTPS")
	p := startRound(first.trustedAt(t, url), "otter", soloPond, "")
	if p.Invite.URL != url+"/r/otter" {
		t.Errorf("the invitation is %s", p.Invite.URL)
	}

	if err := os.Rename(renewed.chainFile, first.chainFile); err != nil {
		t.Fatal(err)
	}
	// Halfway through, the files don't match each other, and the old pair serves on.
	expectStatus(t, first.trustedAt(t, url).Get("/healthz"), http.StatusOK)
	if err := os.Rename(renewed.keyFile, first.keyFile); err != nil {
		t.Fatal(err)
	}
	expectStatus(t, renewed.trustedAt(t, url).Get("/healthz"), http.StatusOK)
	pauseAndSave(p)
}
