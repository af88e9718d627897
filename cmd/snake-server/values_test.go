package main

import (
	"encoding"
	"fmt"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestValuesAsPeopleTypeThem(t *testing.T) {
	const refused = "refused"
	for _, test := range []struct {
		value encoding.TextUnmarshaler
		cases map[string]string
	}{
		{new(address), map[string]string{"8000": ":8000", " [::1]:0 ": "[::1]:0", "": "", //nolint:gocritic // typed with spaces
			"localhost": refused, ":70000": refused, "-1": refused, "http://localhost:80": refused}},
		{new(count), map[string]string{"0": "0", "010": "10", "1_000": "1000", "-1": refused, "1,000": refused, "1.5": refused}},
		{new(limit), map[string]string{"1": "1", "0": refused, "none": refused}},
		{new(days), map[string]string{"1": fmt.Sprint(int64(24 * time.Hour)), "0": refused, "36501": refused, "90d": refused}},
		{new(byteSize), map[string]string{"500MB": "500000000", "1.5 gib": "1610612736", "4096": "4096",
			"1,5GB": refused, "-1": refused, "0": refused, "lots": refused, "9EiB": refused}},
		{new(network), map[string]string{"10.1.2.3/8": "10.0.0.0/8", "::1": "::1/128", "::ffff:10.0.0.1": "10.0.0.1/32", "10.0.0.1:80": refused}},
		{new(origin), map[string]string{"HTTPS://Example.org:443/games/": "https://example.org", "http://a:8080": "http://a:8080", "*": "*",
			"example.org": refused}},
		{new(webURL), map[string]string{"https://example.org/snake/": "https://example.org/snake",
			"ftp://a": refused, "https://a/?b": refused, "https://a:b@c": refused, "https://": refused}},
		{new(pathPrefix), map[string]string{"games/snake/": "/games/snake", "/": "", "/a b": refused, "/a/../b": refused, "/{x}": refused}},
		{new(logLevel), map[string]string{"WARNING": "4", "debug": "-4", "loud": refused}},
		{new(logFormat), map[string]string{"JSON": "json", "xml": refused}},
	} {
		for text, want := range test.cases {
			err := test.value.UnmarshalText([]byte(text))
			got := fmt.Sprint(reflect.ValueOf(test.value).Elem())
			if n, ok := test.value.(*network); ok {
				got = netip.Prefix(*n).String()
			}
			if err != nil {
				got = refused
			}
			if got != want {
				t.Errorf("%T %q: got %q (%v), want %q", test.value, text, got, err, want)
			}
		}
	}
}

func TestSettingsThatNeedEachOther(t *testing.T) {
	for args, want := range map[string]string{
		"--cluster-secret s":                      "--advertise",
		"--tls-cert a.pem":                        "--tls-key",
		"--advertise a:1 --cluster-secret s":      "--database",
		"--advertise a:1 --database postgres://a": "--cluster-secret",
	} {
		if _, err := parse(strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a word on %s", args, err, want)
		}
	}
}
