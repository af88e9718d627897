package course

import (
	"testing"

	"snake.example/snake/protocol"
)

func TestARunIsComparedWithAGhostFoodByFood(t *testing.T) {
	ghost := protocol.Path{Meals: []int{10, 20, 30}}
	for _, test := range []struct {
		name   string
		run    Progress
		behind int
		known  bool
	}{
		{"nobody has eaten", Progress{Tick: 9}, 0, false},
		{"the ghost has, and the run has not", Progress{Tick: 13}, 3, true},
		{"the run ate first", Progress{Tick: 9, Foods: 1, AteAt: 8}, -2, true},
		{"its lead melts on the way to the next", Progress{Tick: 19, Foods: 1, AteAt: 8}, -1, true},
		{"a gap holds until the next food", Progress{Tick: 22, Foods: 1, AteAt: 15}, 5, true},
		{"the finish", Progress{Tick: 34, Foods: 3, AteAt: 34}, 4, true},
		{"a save was just loaded", Progress{Tick: 15, Foods: 1}, 0, false},
		{"more foods than the ghost's course had", Progress{Tick: 50, Foods: 4, AteAt: 50}, 0, false},
	} {
		if behind, known := test.run.Behind(ghost); behind != test.behind || known != test.known {
			t.Errorf("%s: got %d, %t", test.name, behind, known)
		}
	}
}

func TestOnlyAnAddressThatOthersCanReachIsLinked(t *testing.T) {
	for site, want := range map[string]string{
		"https://example.org/snake": "https://example.org/snake/#today",
		"http://192.168.1.5:7654":   "http://192.168.1.5:7654/#today",
		"http://localhost:7654":     "",
		"http://127.0.0.1:7654":     "",
		"http://[::1]:7654":         "",
		"":                          "",
	} {
		if got := Link(site); got != want {
			t.Errorf("%q gives %q, want %q", site, got, want)
		}
	}
}
