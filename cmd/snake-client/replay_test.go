package main

import (
	"testing"
	"time"
)

func TestAPartOfAReplayIsGivenInSecondsByTheClockOrWithUnits(t *testing.T) {
	for typed, seconds := range map[string]float64{"": 0, "20": 20, "2.5": 2.5, "1:30": 90, "0:05": 5, "45s": 45, "1m30s": 90} {
		if got, ok := parseTime(typed); !ok || got != time.Duration(seconds*float64(time.Second)) {
			t.Errorf("%q is %v (%v)", typed, got, ok)
		}
	}
	for _, typed := range []string{"soon", "1:", "1:2:3", ".", "1m30", "99999999999999999999"} {
		if got, ok := parseTime(typed); ok {
			t.Errorf("%q is taken for %v", typed, got)
		}
	}
}
