package main

import (
	"net"
	"strings"
	"testing"
)

// These tests only parse, so no authority is asked for anything.

func TestADomainMovesTheDefaultPortsAndNoOthers(t *testing.T) {
	for settings, want := range map[string]string{
		`domain = "Snake.Example.org."`:                        "snake.example.org :443 :80",
		`domain = "贪吃蛇.example"`:                               "xn--3pr649id9d.example :443 :80",
		"domain = 'a.example'\nlisten = ':7654'":               "a.example :7654 :80",
		"domain = 'a.example'\nlisten = '192.0.2.1:443'":       "a.example 192.0.2.1:443 192.0.2.1:80",
		"domain = 'a.example'\nredirect = 'off'":               "a.example :443 ",
		"domain = 'a.example'\nredirect = 8080\nlisten = 8443": "a.example :8443 :8080",
		`domain = ""`: " :7654 ",
	} {
		c, err := parseFile(t, t.TempDir(), settings)
		if got := strings.Join([]string{string(c.Domain), string(c.Listen), string(c.Redirect)}, " "); err != nil || got != want {
			t.Errorf("%q gives %q, %v", settings, got, err)
		}
	}
	if c, _ := parse("--domain", "a.example", "--listen", ":7654"); c.Listen != ":7654" {
		t.Errorf("the flag gave way to %s", c.Listen)
	}
	t.Setenv("SNAKE_LISTEN", ":7654")
	if c, _ := parse("--domain", "a.example"); c.Listen != ":7654" {
		t.Errorf("the variable gave way to %s", c.Listen)
	}
}

type listenerAt struct {
	net.Listener
	port int
}

func (l listenerAt) Addr() net.Addr { return &net.TCPAddr{Port: l.port} }

func TestInvitationsNameTheDomainAndOnlyAnUnusualPort(t *testing.T) {
	c := &commandLine{Domain: "a.example"}
	for port, want := range map[int]string{443: "https://a.example", 8443: "https://a.example:8443"} {
		if got := c.publicURL(listeners{game: listenerAt{port: port}}); got != want {
			t.Errorf("port %d gives %s", port, got)
		}
	}
}

func TestWhatContradictsADomainIsRefused(t *testing.T) {
	for args, says := range map[string]string{
		"--domain https://a.example":                             "without https://",
		"--domain a.example:443":                                 "not one domain name",
		"--domain a.example,b.example":                           "not one domain name",
		"--domain *.example.org":                                 "not one domain name",
		"--domain a..example":                                    "not one domain name",
		"--domain localhost":                                     "not one domain name",
		"--domain 192.0.2.1":                                     "not one domain name",
		"--domain a.example --tls-cert c --tls-key k":            "either it, or --tls-cert",
		"--domain a.example --advertise b":                       "lone server",
		"--domain a.example --public-url http://a.example":       "must begin with https://a.example",
		"--domain a.example --public-url https://b.example":      "must begin with https://a.example",
		"--domain a.example --acme-root r":                       "--acme-directory too",
		"--domain a.example --acme-directory=":                   "not a URL",
		"--domain a.example --acme-directory http://b.example/d": "not a URL",
		"--redirect :80":                                         "with --domain",
		"--acme-email ada@a.example":                             "with --domain",
	} {
		if _, err := parse(strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gives %v, want %q", args, err, says)
		}
	}
}
