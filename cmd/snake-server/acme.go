package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"snake.example/snake/cmd/internal/cli"
)

const (
	acmeFolder = "acme"
	// Authorities allow only a few failures an hour.
	firstRetry, lastRetry = 5 * time.Minute, time.Hour
)

// An acmeCertificate is one that an authority issues for --domain. Only obtain
// asks for it, so that visitors can't use up the authority's patience.
type acmeCertificate struct {
	domain   string
	manager  *autocert.Manager
	obtained atomic.Bool
	log      *slog.Logger
}

func (c *commandLine) acmeCertificate(log *slog.Logger) (*acmeCertificate, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if c.ACMERoot != "" {
		text, err := os.ReadFile(c.ACMERoot)
		if err != nil {
			return nil, fmt.Errorf("can't read --acme-root: %w", err)
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("--acme-root: %s holds no PEM certificate", c.ACMERoot)
		}
	}
	directory := cmp.Or(string(c.ACMEDirectory), acme.LetsEncryptURL)
	authority, _ := url.Parse(directory) // it has been parsed before
	// Each authority has its own folder, or a trial's certificate would outlast the trial.
	folder := filepath.Join(c.Data, acmeFolder, strings.NewReplacer(":", "_", "/", "_").Replace(authority.Host+authority.EscapedPath()))
	log = log.With("domain", string(c.Domain))
	return &acmeCertificate{domain: string(c.Domain), log: log, manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS, Email: c.ACMEEmail,
		Cache: loggedCache{autocert.DirCache(folder), string(c.Domain), log},
		Client: &acme.Client{
			DirectoryURL: directory, UserAgent: "snake-server/" + cli.Version(),
			HTTPClient: &http.Client{Transport: &problemLog{next: transport, log: log, loggedAt: map[string]time.Time{}}},
		},
	}}, nil
}

func (a *acmeCertificate) tlsConfig() *tls.Config {
	return &tls.Config{GetCertificate: a.forVisitor, NextProtos: []string{"http/1.1", acme.ALPNProto}}
}

func (a *acmeCertificate) forVisitor(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	switch {
	case slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}):
		return a.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: a.domain, SupportedProtos: hello.SupportedProtos})
	case !a.obtained.Load():
		return nil, errors.New("there is no certificate yet")
	}
	return a.current()
}

// current is the same for all, whichever name and ciphers they ask for.
func (a *acmeCertificate) current() (*tls.Certificate, error) {
	return a.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: a.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
}

// obtain returns once there is a certificate, stored or new. From then on the
// manager renews it.
func (a *acmeCertificate) obtain(ctx context.Context) {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		certificate, err := a.current()
		if err == nil {
			a.obtained.Store(true)
			a.log.Info("HTTPS is ready", "valid_until", certificate.Leaf.NotAfter)
			return
		}
		a.log.Error("there is no certificate, so nobody can connect: check that the domain's DNS names this machine, "+
			"that port 443 or 80 reaches it from the internet, and that it can reach the authority", "error", err, "next_try_in", wait.String())
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// loggedCache tells of new certificates, and of failures to keep them, about
// which the manager is silent.
type loggedCache struct {
	autocert.DirCache
	domain string
	log    *slog.Logger
}

func (c loggedCache) Put(ctx context.Context, name string, data []byte) error {
	err := c.DirCache.Put(ctx, name, data)
	if err != nil {
		c.log.Error("can't keep the certificate or its account in the data folder", "error", err)
	} else if name == c.domain {
		c.log.Info("stored a new certificate", "folder", string(c.DirCache))
	}
	return err
}
