package main

import (
	"fmt"
	"strings"
	"time"
)

// A turnedOff is a switch that is on unless it is set.
type turnedOff bool

func (t *turnedOff) UnmarshalText(text []byte) error {
	switch strings.ToLower(trimmed(text)) {
	case "on", "true", "yes", "1":
		*t = false
	case "off", "false", "no", "0":
		*t = true
	default:
		return fmt.Errorf("%q is not on or off", text)
	}
	return nil
}

// days is a time in whole days. It can't be 0, which one host would mean as "keep
// nothing" and the next as "keep everything".
type days time.Duration

func (d *days) UnmarshalText(text []byte) error {
	const century = 36500
	var n limit
	if n.UnmarshalText(text) != nil || n > century {
		return fmt.Errorf("%q is not a number of days from 1 to %d, in digits alone; leave it out to keep data for good", text, century)
	}
	*d = days(time.Duration(n) * 24 * time.Hour)
	return nil
}
