package screen

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

var update = flag.Bool("update", false, "rewrite the golden files in testdata")

var rich = theme.Theme{Depth: theme.Rich}

type pose struct {
	name  string
	reach func(*desk)
}

func everyScreen() []pose {
	menu := func(keys ...string) func(*desk) {
		return func(d *desk) { d.press(append([]string{"enter"}, keys...)...) }
	}
	playing := func(f *protocol.Frame, keys ...string) func(*desk) {
		return func(d *desk) { d.show(f); time.Sleep(lastLook); d.press(keys...) }
	}
	ending := func(before, after *protocol.Frame, keys ...string) func(*desk) {
		return func(d *desk) { d.show(before); playing(after, keys...)(d) }
	}
	classic, traps, countdown := game("classic", 30, 20, "ada"), game("traps", 59, 19, "ada"), inPhase(race(), protocol.PhaseCountdown)
	traps.Traps, countdown.Countdown = []protocol.Cell{{X: 12, Y: 6}}, 3
	filled := inPhase(classic.Clone(), protocol.PhaseOver)
	filled.Filled, filled.Winners = true, []int{1}
	survival, unstored, pending := game("survival", 30, 20, "ada", "小明"), race(), inPhase(game("race", 30, 20), protocol.PhaseLobby)
	survival.Ranked, survival.Unranked, unstored.StorageDown, pending.Pending, pending.Host = false, protocol.UnrankedKick, true, true, 0
	audience := protocol.Audience{Watching: 3, Watchers: []protocol.Person{{ID: 8, Name: "eve"}}, Banned: []protocol.Person{{ID: 9, Name: "max"}}}
	return append([]pose{
		{"welcome", func(*desk) {}},
		{"menu", menu()},
		{"help", menu("?")},
		{"solo", menu("2")},
		{"speed and map", menu("2", "1", "right")},
		{"rooms", menu("3")},
		{"make a room", menu("3", "1")},
		{"continue", menu("4")},
		{"my games", menu("5")},
		{"best scores", menu("5", "tab")},
		{"leaders", menu("5", "t")},
		{"link code", menu("7", "down", "enter", "enter")},
		{"replays", menu("6")},
		{"replay", menu("6", "enter", ".")},
		{"settings", menu("7")},
		{"about", menu("8")},
		{"lobby", func(d *desk) { d.show(lobby()); d.room.hear(&protocol.Chat{From: 2, Name: "小明", Text: "ready?"}) }},
		{"manage", func(d *desk) { d.show(lobby()); d.seat.audience = audience; d.press("m") }},
		{"pending", func(d *desk) { d.show(pending); d.seat.audience = audience }},
		{"edges closing", func(d *desk) { playing(survival)(d); d.seat.audience = audience }},
		{"storage down", playing(unstored)},
		{"countdown", playing(countdown)},
		{"race", ending(race(), crashed(race(), 3, protocol.CauseSnake, 2))},
		{"why", ending(race(), crashed(race(), 1, protocol.CauseHead, 2), "x")},
		{"rivals", menu("2", "5", "end", "right")},
		{"link", func(d *desk) { d.show(lobby()); d.press("c") }},
		{"reconnecting", func(d *desk) { d.show(race()); d.seat.view.Reconnecting = true }},
		{"results", ending(race(), results())},
		{"arena", playing(arena())},
		{"classic", playing(inPhase(classic.Clone(), protocol.PhaseWaiting))},
		{"tron", playing(game("tron", 30, 20, "ada", "小明"))},
		{"battlesnake", playing(game("battlesnake", 11, 11, "ada", "小明"))},
		{"pond", playing(game("pond", 64, 48, "ada"))},
		{"traps", playing(inPhase(traps, protocol.PhasePaused))},
		{"garden", playing(game("garden", 28, 28, "ada"), "esc")},
		{"game over", ending(classic, withRecord(inPhase(crashed(classic, 1, protocol.CauseWall, 0), protocol.PhaseOver)))},
		{"win", ending(classic, filled)},
		{"colours", playing(lobby(), "o")},
		{"crowd in the lobby", playing(inPhase(crowd(32), protocol.PhaseLobby))},
		{"crowd", playing(crowd(32))},
		{"teams", playing(inTeams(crowd(12), 3))},
		{"standings", playing(afterRound(crowd(32), 2))},
		{"podium", playing(afterRound(inTeams(crowd(12), 3), 5))},
		{"two at a keyboard", seated(crowd(32)).then(paired)},
		{"big screen, lobby", seated(inPhase(crowd(12), protocol.PhaseLobby)).then(onTheWall)},
		{"big screen, podium", seated(afterRound(crowd(12), 5)).then(onTheWall)},
	}, coursePoses()...)
}

func TestScreensLookLikeTheirGoldenFiles(t *testing.T) {
	for _, look := range []struct {
		file, language string
		w, h           int
		theme          theme.Theme
	}{
		{"80x24.txt", "en", 80, 24, theme.Theme{Depth: theme.Rich, Background: theme.Dark}},
		{"80x24-chinese.txt", "zh", 80, 24, rich},
		{"120x40.txt", "en", 120, 40, theme.Theme{Depth: theme.Rich, Background: theme.Light}},
		{"200x60.txt", "en", 200, 60, theme.Theme{Depth: theme.Rich, Background: theme.Dark}},
		{"50x15.txt", "en", 50, 15, theme.Theme{Depth: theme.Rich, Background: theme.Light}},
		{"50x15-8-colours.txt", "en", 50, 15, theme.Theme{Depth: theme.Basic}},
		{"50x15-ascii.txt", "en", 50, 15, theme.Theme{ASCII: true}},
	} {
		var got strings.Builder
		for _, p := range everyScreen() {
			atDesk(t, look.w, look.h, look.language, look.theme, func(d *desk) {
				p.reach(d)
				d.controlNames()
				d.look()
				fmt.Fprintf(&got, "==== %s\n%s", p.name, painted(d.grid))
			})
		}
		path := filepath.Join("testdata", look.file)
		if *update {
			if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for screen := range strings.SplitSeq(got.String(), "\n==== ") {
			if !strings.Contains(string(want), screen) {
				t.Errorf("%s has changed (-update accepts it):\n%s", path, screen)
			}
		}
		foreign := func(r rune) bool { return r > unicode.MaxASCII && !unicode.Is(unicode.Han, r) }
		if i := strings.IndexFunc(got.String(), foreign); look.theme.ASCII && i >= 0 {
			t.Errorf("%s is not ASCII: %.20q", path, got.String()[i:])
		}
	}
}

func TestEveryScreenShowsSomethingAtAnySize(t *testing.T) {
	for _, p := range everyScreen() {
		atDesk(t, 80, 24, "zh", rich, func(d *desk) {
			p.reach(d)
			before := d.look()
			for _, size := range [][2]int{{0, 0}, {1, 1}, {29, 40}, {30, 12}, {31, 13}, {200, 12}, {30, 60}, {67, 19}, {200, 60}} {
				if d.w, d.h = size[0], size[1]; strings.TrimSpace(d.look()) == "" && d.w > 1 {
					t.Errorf("%s is blank at %v", p.name, size)
				}
			}
			if d.w, d.h = 80, 24; d.look() != before {
				t.Errorf("%s came back as:\n%s", p.name, d.look())
			}
		})
	}
}
