package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/net/idna"
)

const httpPort, httpsPort = "80", "443"

// A domain is a name for which an authority could issue a certificate, in ASCII.
type domain string

func (d *domain) UnmarshalText(text []byte) error {
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(trimmed(text), "."))
	_, notAnAddress := netip.ParseAddr(name)
	labels := strings.Split(name, ".")
	if trimmed(text) != "" && (err != nil || notAnAddress == nil || len(labels) < 2 || slices.Contains(labels, "")) {
		return fmt.Errorf("%q is not one domain name such as snake.example.org, without https://, a port or a path", text)
	}
	*d = domain(name)
	return nil
}

// A directoryURL can't be empty, so that a script's unset variable does not
// send a trial to the real authority.
type directoryURL string

func (d *directoryURL) UnmarshalText(text []byte) error {
	if parsed, err := parseWebURL(text); err != nil || parsed.Scheme != "https" {
		return errors.New("this is not a URL such as https://acme.example.org/directory")
	}
	*d = directoryURL(trimmed(text))
	return nil
}

// A redirectAddress is an address, or "off".
type redirectAddress address

func (r *redirectAddress) UnmarshalText(text []byte) error {
	if strings.EqualFold(trimmed(text), "off") {
		*r = "off"
		return nil
	}
	return (*address)(r).UnmarshalText(text)
}

// checkDomain refuses what contradicts --domain, or means nothing without it.
func (c *commandLine) checkDomain() error {
	switch {
	case c.Domain == "" && (c.ACMEDirectory != "" || c.ACMERoot != "" || c.ACMEEmail != "" || c.Redirect != ""):
		return errors.New("--acme-directory, --acme-root, --acme-email and --redirect are for a server with --domain")
	case c.Domain == "":
		return nil
	case c.TLSCert != "" || c.TLSKey != "":
		return errors.New("--domain gets a certificate by itself: give either it, or --tls-cert and --tls-key")
	case c.Advertise != "":
		return errors.New("--domain is for a lone server: with several nodes, let their balancer get the certificate")
	case c.ACMERoot != "" && c.ACMEDirectory == "":
		return errors.New("--acme-root is for an authority of your own: give its --acme-directory too")
	case c.PublicURL == "":
		return nil
	}
	public, _ := url.Parse(string(c.PublicURL)) // it has been parsed before
	if name, _ := idna.Lookup.ToASCII(public.Hostname()); public.Scheme != "https" || name != string(c.Domain) {
		return fmt.Errorf("with --domain %[1]s, --public-url must begin with https://%[1]s, or be left out", c.Domain)
	}
	return nil
}

// AfterApply moves a server with a domain to the ports on which an authority looks for it.
func (c *commandLine) AfterApply(ctx *kong.Context) error {
	if c.Domain == "" {
		return nil
	}
	listen := flagNamed(ctx.Model.Flags, "listen")
	if os.Getenv(listen.Envs[0]) == "" && !slices.ContainsFunc(ctx.Path, func(given *kong.Path) bool { return given.Flag == listen }) {
		c.Listen = ":" + httpsPort
	}
	host, _, _ := net.SplitHostPort(string(c.Listen))
	if c.Redirect = cmp.Or(c.Redirect, redirectAddress(net.JoinHostPort(host, httpPort))); c.Redirect == "off" {
		c.Redirect = ""
	}
	return nil
}

func (c *commandLine) servesTLS() bool { return c.TLSCert != "" || c.Domain != "" }

// publicURL is the address in invitations, or "" for each player's own.
func (c *commandLine) publicURL(ports listeners) string {
	if c.Domain == "" || c.PublicURL != "" {
		return string(c.PublicURL)
	}
	return "https://" + strings.TrimSuffix(net.JoinHostPort(string(c.Domain), strconv.Itoa(portOf(ports.game))), ":"+httpsPort)
}

// redirectTo sends every request to the same path on the public site, whatever
// host it names.
func redirectTo(publicURL string) http.Handler {
	public, _ := url.Parse(publicURL) // it has been parsed before
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target := url.URL{Scheme: public.Scheme, Host: public.Host, Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, target.String(), http.StatusPermanentRedirect)
	})
}
