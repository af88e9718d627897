package main

import (
	"strings"
	"testing"
)

func FuzzParseEntrant(f *testing.F) {
	for _, text := range []string{"easy", "a=http://localhost:8000", "b=X=1 python3 'my bot.py'", "=hard"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if e, ok := parseSpec(text); ok && (e.name == "" || strings.ContainsAny(e.name, "\x1b\n")) {
			t.Errorf("%q gives %+v", text, e)
		}
	})
}
