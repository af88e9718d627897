package client

import (
	"errors"
	"net"
	"net/url"
	"strings"
	"testing"
	"unicode"
)

func TestReadsAddressesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]Address{
		"example.org":                           {Host: "example.org:7654"},
		"  <Example.ORG:80/>\n":                 {Host: "example.org:80"},
		":9000":                                 {Host: "localhost:9000"},
		"192.168.1.5":                           {Host: "192.168.1.5:7654"},
		"192。168。1。5：９０００":                      {Host: "192.168.1.5:9000"},
		"::1":                                   {Host: "[::1]:7654"},
		"[::1]":                                 {Host: "[::1]:7654"},
		"http://[fe80::1%25eth0]:81":            {Host: "[fe80::1%eth0]:81"},
		"http://example.org":                    {Host: "example.org:80"},
		"HTTPS://example.org/":                  {Secure: true, Host: "example.org:443"},
		"example.org/r/otter":                   {Host: "example.org:7654", Room: "otter"},
		"https://example.org/snake/#today":      {Secure: true, Host: "example.org:443", Prefix: "/snake", Course: true},
		"ws://example.org:1/ws?room=Friday+Fun": {Host: "example.org:1", Room: "friday-fun"},
		"wss://example.org/games/snake/":        {Secure: true, Host: "example.org:443", Prefix: "/games/snake"},
		"https://a.org/my games/r/%E8%9B%87?x#": {Secure: true, Host: "a.org:443", Prefix: "/my%20games", Room: "蛇"},
	} {
		if got, err := ParseAddress(text); got != want || err != nil {
			t.Errorf("%q is %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestNamesWhatIsWrongWithAnAddress(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "names no host",
		"http://":                 "names no host",
		"7654":                    "as in localhost:7654",
		"192.168.1.5.7654":        "four numbers",
		"192.168.1.300":           "four numbers",
		"example.org 7654":        "has a space",
		"example.org:76540":       "from 1 to 65535",
		"example.org:snake":       "from 1 to 65535",
		"example.org::7654":       "too many colons",
		"example..org":            "a dot too many",
		"example,org":             "can't hold ','",
		"ada@example.org":         "--name",
		"ssh://example.org":       "http://, https://, ws:// or wss:// only",
		"http:/example.org":       "one scheme",
		"https//example.org":      "one scheme",
		"http://http://a.org":     "one scheme",
		"example.org/100%":        "%25",
		strings.Repeat("a", 3000): "too long",
	} {
		_, err := ParseAddress(text)
		if failure, ok := errors.AsType[*Error](err); !ok || failure.Kind != BadAddress || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{"example.org", "[fe80::1%eth0]:1", "https://a.org/b%20c/r/蛇", "ws://1.2.3.4:80/ws?room=x", "a。b：1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := ParseAddress(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the error %q is not safe to print", err)
			}
			return
		}
		if _, _, err := net.SplitHostPort(address.Host); err != nil {
			t.Fatalf("%+v can't be dialled: %v", address, err)
		}
		if _, err := url.Parse(address.URL()); err != nil {
			t.Fatalf("%+v has no URL: %v", address, err)
		}
		address.Room = "otter"
		for _, written := range []string{address.URL(), address.String()} {
			if again, err := ParseAddress(written + "/r/otter"); again != address && len(written) < maxAddressBytes/2 {
				t.Fatalf("%+v, written as %q, is read as %+v, %v", address, written, again, err)
			}
		}
	})
}
