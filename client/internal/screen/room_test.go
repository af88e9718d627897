package screen

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

func TestEveryoneIsToldWhoHitWhom(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {50, 15}, {200, 60}} {
		for _, crash := range []struct {
			victim, killer int
			want           string
		}{{1, 2, "ada ran into 小明"}, {2, 1, "小明 ran into ada"}, {2, 3, "小明 ran into"}} {
			atDesk(t, size[0], size[1], "en", rich, func(d *desk) {
				d.show(race(), crashed(race(), crash.victim, protocol.CauseSnake, crash.killer))
				d.sees(strings.Fields(crash.want)...)
			})
		}
	}
}

func TestACrashSaysWhenATurnCameTooLate(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(race())
		d.seat.view.LateTurn = true
		d.show(crashed(race(), 1, protocol.CauseWall, 0))
		d.sees("You hit the wall. Your turn arrived too late.", "23 ms")
	})
}

func TestOddNamesLeaveTheScoresInLine(t *testing.T) {
	names := []string{"ada", "贪吃蛇大王", "👩‍👩‍👧 🐍", "\x1b[2Jwipe", "\u202eright", strings.Repeat("long", 125)}
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		f := game("race", 30, 20, names...)
		for i := range f.Snakes {
			f.Snakes[i].Score = 44
		}
		d.show(f)
		d.sees("贪吃蛇大王", "👩‍👩‍👧 🐍", "longlong")
		scores := 0
		for line := range strings.Lines(d.look()) {
			if strings.ContainsAny(line, "\x1b\u202e") {
				t.Errorf("%q commands the terminal", line)
			}
			if strings.HasSuffix(line, " 44\n") && grid.Width(line) == 80 {
				scores++
			}
		}
		if scores != len(names) {
			t.Errorf("%d scores end in the last column:\n%s", scores, d.look())
		}
	})
}

func TestEveryWayOfSteeringWorksInEitherCase(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(race())
		d.press(strings.Fields("up left down right w a s d W A S D k h j l K H J L")...)
		if want := slices.Repeat([]protocol.Dir{protocol.Up, protocol.Left, protocol.Down, protocol.Right}, 5); !slices.Equal(d.seat.steered, want) {
			t.Errorf("steered %v", d.seat.steered)
		}
	})
}

func TestAKeyCanBeRebound(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.press("enter", "7")
		d.clickOn("Steer up")
		d.press("i", "enter")
		d.show(race())
		d.press("w", "I")
		if !slices.Equal(d.seat.steered, []protocol.Dir{protocol.Up}) {
			t.Errorf("W and I steered %v", d.seat.steered)
		}
	})
}

func TestKeysInFlightDoNotDismissGameOver(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		f := game("classic", 30, 20, "ada")
		d.show(f, withRecord(inPhase(crashed(f, 1, protocol.CauseSelf, 0), protocol.PhaseOver)))
		d.press("enter", "esc", "q")
		time.Sleep(lastLook)
		d.press("up", "w", " ")
		if d.sees("GAME OVER", "New best!", "Play again?"); len(d.seat.sent) > 0 {
			t.Fatalf("sent %v", d.seat.sent)
		}
		if d.press("enter"); !reflect.DeepEqual(d.seat.sent, []protocol.Message{&protocol.Ready{}}) {
			t.Errorf("Enter sent %v", d.seat.sent)
		}
	})
}

func TestQuitSavesWhenAloneAndStaysInCompany(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(game("traps", 59, 19, "ada"))
		d.press("Q")
		if want := []protocol.Message{&protocol.Pause{Paused: new(true)}, &protocol.Save{}}; !reflect.DeepEqual(d.seat.sent, want) {
			t.Errorf("sent %v", d.seat.sent)
		}
		d.seat.answer <- client.Answer{Err: protocol.Errorf(protocol.CodeSaveFailed, "The disk is full.")}
		d.sees("The disk is full.", "leave anyway")
		d.press("esc", "q")
		d.seat.answer <- client.Answer{SaveID: "s1"}
		d.sees("Quick race", "Game saved.")

		d.show(race())
		d.press("q")
		d.sees("To leave a shared round, press Esc.")
	})
}

func TestEscapeNeverQuits(t *testing.T) {
	for _, p := range everyScreen() {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			p.reach(d)
			if d.press("esc", "esc", "esc", "esc", "esc", "esc"); d.done {
				t.Errorf("Esc quit from %s", p.name)
			}
		})
	}
}

func TestTheInvitationCanBeHidden(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(lobby())
		d.sees("http://example.org/r/otter", "snake-client example.org --room otter", "ssh -t example.org otter")
		d.settings.HideInvitation = true
		if picture := d.look(); strings.Contains(picture, "otter") || strings.Contains(picture, "example.org") {
			t.Errorf("it still shows:\n%s", picture)
		}
	})
}

func TestEmptyListsSaySo(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.answers = map[string]any{"info": d.answers["info"]}
		d.press("enter")
		for key, want := range map[string]string{"3": "No open rooms", "4": "No saved games", "5": "No games yet", "6": "No replays yet"} {
			d.press(key)
			d.sees(want)
			d.press("esc")
		}
	})
}

func TestATinyWindowNamesTheSizeNeeded(t *testing.T) {
	atDesk(t, 29, 11, "en", theme.Theme{}, func(d *desk) {
		d.show(race())
		if d.sees("30×12"); d.room == nil {
			t.Error("the room was left")
		}
	})
}

func TestRandomKeysAlwaysLeaveAScreen(t *testing.T) {
	keys := strings.Fields("enter enter esc up down left right tab home end pgdn backspace ? 1 2 3 4 5 6 7 8 m n o q r t v x y , . 蛇")
	for seed, p := range everyScreen() {
		atDesk(t, 50, 15, "en", rich, func(d *desk) {
			p.reach(d)
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			for i := 0; i < 60 && !d.done; i++ {
				time.Sleep(patience)
				if d.press(keys[random.IntN(len(keys))]); !d.done && strings.TrimSpace(d.look()) == "" {
					t.Fatalf("key %d from %s left a blank screen", i, p.name)
				}
			}
		})
	}
}
