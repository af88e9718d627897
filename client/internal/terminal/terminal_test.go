package terminal

import (
	"slices"
	"strings"
	"testing"

	"snake.example/snake/client/internal/theme"
)

func TestAnArrowThatASlowLinkSplitIsJoined(t *testing.T) {
	for typed, want := range map[string]string{
		"esc [ A": "up", "esc O D w": "left w", "esc": "esc", "esc esc [ B": "esc down", "esc [ x": "esc [ x", "[ A": "[ A",
	} {
		var got []string
		joiner := keyJoiner{emit: func(key string) { got = append(got, key) }}
		for key := range strings.FieldsSeq(typed) {
			joiner.add(key)
		}
		if joiner.flush(); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s gives %v", typed, got)
		}
	}
}

func TestTheBackgroundIsToldFromAnAnswerOrTheEnvironment(t *testing.T) {
	for answer, want := range map[string]theme.Background{
		"w\x1b]11;rgb:ffff/ffff/dddd\x1b\\": theme.Light, "\x1b]11;rgb:1e/1e/2e\a": theme.Dark, "\x1b[A": theme.Unknown,
	} {
		if got := backgroundIn([]byte(answer)); got != want {
			t.Errorf("%q gives %d", answer, got)
		}
	}
	for pair, want := range map[string]theme.Background{"0;15": theme.Light, "15;default;0": theme.Dark, "": theme.Unknown} {
		if got := (Env{"COLORFGBG=" + pair}).background(); got != want {
			t.Errorf("%q gives %d", pair, got)
		}
	}
}
