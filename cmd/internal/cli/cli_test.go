package cli

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

type greeter struct {
	MaxGuests int `default:"4"`
	outcome   error
}

func (g *greeter) Run(context.Context) error { return g.outcome }

func TestExitCodes(t *testing.T) {
	for _, test := range []struct {
		name, args, says string
		outcome          error
		code             int
	}{
		{name: "success"},
		{name: "failure", outcome: errors.New("disk on fire"), code: 1, says: "greet: disk on fire\n"},
		{name: "usage found late", outcome: Usagef("no such guest"), code: 2, says: "greet --help"},
		{name: "unknown flag", args: "--max-guest 3", code: 2, says: `did you mean "--max-guests"`},
		{name: "bad value", args: "--max-guests many", code: 2, says: "--max-guests"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var output strings.Builder
			parser := newParser("greet", "", &greeter{outcome: test.outcome}, kong.Writers(&output, &output))
			if code := run(t.Context(), parser, strings.Fields(test.args)); code != test.code || !strings.Contains(output.String(), test.says) {
				t.Errorf("exit %d saying %q, want %d saying %q", code, &output, test.code, test.says)
			}
		})
	}
}

func TestFlagBeatsVariableBeatsDefault(t *testing.T) {
	t.Setenv("SNAKE_VERSION", "1.2") // often set by deployment scripts; not a request for --version
	for _, test := range []struct {
		variable, args string
		want           int
	}{{"", "", 4}, {"5", "", 5}, {"5", "--max-guests 6", 6}} {
		t.Setenv("SNAKE_MAX_GUESTS", test.variable)
		var g greeter
		if code := run(t.Context(), newParser("greet", "", &g), strings.Fields(test.args)); code != 0 || g.MaxGuests != test.want {
			t.Errorf("variable %q, flags %q: exit %d with %d guests, want %d", test.variable, test.args, code, g.MaxGuests, test.want)
		}
	}
}
