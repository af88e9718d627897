package main

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// The types in this file read one setting each, from a flag, a variable or the
// settings file alike. Where a setting can be off, empty text turns it off.

func trimmed(text []byte) string { return strings.TrimSpace(string(text)) }

// An address is a HOST:PORT to listen on. A bare port means every interface.
type address string

func (a *address) UnmarshalText(text []byte) error {
	value := trimmed(text)
	if _, err := strconv.Atoi(value); err == nil {
		value = ":" + value
	}
	_, port, _ := net.SplitHostPort(value) // no port is refused below
	if _, err := strconv.ParseUint(port, 10, 16); value != "" && (err != nil || strings.Contains(value, "/")) {
		return fmt.Errorf("%q is not HOST:PORT with a port up to 65535, such as :7654 or 127.0.0.1:7654", text)
	}
	*a = address(value)
	return nil
}

// A password can't be empty, or a script's unset variable would open the server to all.
type password string

func (p *password) UnmarshalText(text []byte) error {
	if *p = password(trimmed(text)); *p == "" {
		return errors.New("the password is empty; leave it out for a server that is open to all")
	}
	return nil
}

type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(strings.ReplaceAll(trimmed(text), "_", ""), 10, 31)
	if err != nil {
		return fmt.Errorf("%q is not a whole number from 0 to %d, in digits alone", text, math.MaxInt32)
	}
	*c = count(n)
	return nil
}

// A limit is a count that can't be 0, which one host would mean as "none" and
// the next as "any number".
type limit count

func (l *limit) UnmarshalText(text []byte) error {
	if err := (*count)(l).UnmarshalText(text); err != nil || *l == 0 {
		return fmt.Errorf("%q is not a whole number of at least 1 and at most %d, in digits alone", text, math.MaxInt32)
	}
	return nil
}

type byteSize int64

func (s *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(trimmed(text))
	// humanize drops commas, and so would read 1,5GB as fifteen.
	if err != nil || size == 0 || size > math.MaxInt64 || strings.Contains(string(text), ",") {
		return fmt.Errorf("%q is not a size above 0, such as 500MB or 1.5GiB", text)
	}
	*s = byteSize(size)
	return nil
}

// A network is a range of addresses, or a single one.
type network netip.Prefix

func (n *network) UnmarshalText(text []byte) error {
	prefix, err := netip.ParsePrefix(trimmed(text))
	if single, singleErr := netip.ParseAddr(trimmed(text)); singleErr == nil {
		prefix, err = single.Unmap().Prefix(single.Unmap().BitLen())
	}
	if err != nil {
		return fmt.Errorf("%q is not an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8", text)
	}
	*n = network(prefix.Masked())
	return nil
}

// A webURL is an http or https URL without a final slash.
type webURL string

func (w *webURL) UnmarshalText(text []byte) error {
	if trimmed(text) == "" {
		*w = ""
		return nil
	}
	parsed, err := parseWebURL(text)
	if err == nil {
		*w = webURL(parsed.String())
	}
	return err
}

func parseWebURL(text []byte) (*url.URL, error) {
	if strings.Contains(string(text), "@") {
		return nil, errors.New("this URL must not hold a user name or password")
	}
	parsed, err := url.Parse(strings.TrimRight(trimmed(text), "/"))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" || strings.ContainsAny(string(text), "?#") {
		return nil, fmt.Errorf("%q is not a URL such as https://example.org", text)
	}
	return parsed, nil
}

// An origin is "*", or a site spelled as browsers spell it in an Origin header.
type origin string

func (o *origin) UnmarshalText(text []byte) error {
	if trimmed(text) == "*" {
		*o = "*"
		return nil
	}
	parsed, err := parseWebURL(text)
	if err != nil {
		return err
	}
	impliedPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	*o = origin(parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), impliedPort))
	return nil
}

// A pathPrefix is empty, or begins with a slash and ends without one.
type pathPrefix string

var plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

func (p *pathPrefix) UnmarshalText(text []byte) error {
	path := strings.TrimRight("/"+strings.TrimLeft(trimmed(text), "/"), "/")
	if !plainPath.MatchString(path) {
		return fmt.Errorf("%q is not a path of letters, digits and - _ . ~ such as /games/snake", text)
	}
	*p = pathPrefix(path)
	return nil
}

type logLevel slog.Level

func (l *logLevel) UnmarshalText(text []byte) error {
	name := strings.Replace(strings.ToLower(trimmed(text)), "warning", "warn", 1)
	if err := (*slog.Level)(l).UnmarshalText([]byte(name)); err != nil {
		return fmt.Errorf("%q is not debug, info, warn or error", text)
	}
	return nil
}

type logFormat string

func (f *logFormat) UnmarshalText(text []byte) error {
	if *f = logFormat(strings.ToLower(trimmed(text))); *f != "text" && *f != "json" {
		return fmt.Errorf("%q is not text or json", text)
	}
	return nil
}
