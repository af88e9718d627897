package cluster

import (
	"net/netip"
	"strings"
	"testing"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"10.0.0.5:8000":               "http://10.0.0.5:8000",
		" Node-1 ":                    "http://node-1:7654", //nolint:gocritic // typed with spaces
		"[fd00::1]:8000":              "http://[fd00::1]:8000",
		"http://node/":                "http://node:80",
		"HTTPS://node.example/snake/": "https://node.example:443/snake",
	} {
		got, err := ParseAddress(text)
		ok(t, err)
		equal(t, got, want)
	}
	for text, cause := range map[string]string{
		":7654": "no machine", "0.0.0.0:7654": "no machine", "[::]:7654": "no machine",
		"node:0": "port", "node:70000": "port", "node:http": "neither", "ftp://node": "neither", "a b": "neither",
	} {
		if _, err := ParseAddress(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got error %v, want one that mentions %q", text, err, cause)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	f.Add("node:8000")
	f.Add("https://[fd00::1]/snake/")
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := ParseAddress(text); err == nil {
			again, err := ParseAddress(address)
			ok(t, err)
			equal(t, again, address)
		}
	})
}

// Nodes of two versions meet in a rolling upgrade, so this ticket must stay good.
const sealedTicket = "eyJ0byI6Im5vZGUiLCJhZGRyZXNzIjoiMTkyLjAuMi43IiwidXJsIjoiaHR0cHM6Ly9leGFtcGxlLm9yZyIsInNzaF9wb3J0IjoyMn0." +
	"i2MUMz-7xcgQXEqXU702HLn2rAIIdfuCB7hERSzCj4Y"

func TestTheTicketsFormatHolds(t *testing.T) {
	want := ticket{To: "node", Address: netip.MustParseAddr("192.0.2.7"), URL: "https://example.org", SSHPort: 22}
	equal(t, want.seal("secret"), sealedTicket)
	got, genuine := unseal(sealedTicket, "secret")
	equal(t, []any{got, genuine}, []any{want, true})
}

func FuzzTicket(f *testing.F) {
	f.Add(sealedTicket)
	f.Add(sealedTicket[1:])
	f.Fuzz(func(t *testing.T, sealed string) {
		_, genuine := unseal(sealed, "secret")
		equal(t, genuine, sealed == sealedTicket)
		// Nor may a node that knows the secret cause a fault.
		body, _, _ := strings.Cut(sealed, ".")
		unseal(body+"."+sign(body, "secret"), "secret")
	})
}
