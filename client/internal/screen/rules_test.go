package screen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

func TestNoModeIsNamedInTheClientsSource(t *testing.T) {
	files := 0
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		// Converting to the INI save and to Battlesnake's rulesets has to name modes.
		case slices.Contains([]string{"node_modules", "inisave", "console", "botrun"}, entry.Name()):
			return fs.SkipDir
		// A route has the name of a mode.
		case filepath.ToSlash(path) == "../../daily.go":
			return nil
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files++
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok {
				if word, _ := strconv.Unquote(literal.Value); text.English.Mode(word) != word {
					t.Errorf("%s names the mode %s", path, word)
				}
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func (d *desk) lacks(texts ...string) {
	d.t.Helper()
	picture := d.look()
	for _, text := range texts {
		if strings.Contains(picture, text) {
			d.t.Errorf("%q shows in:\n%s", text, picture)
		}
	}
}

func (d *desk) seesInOrder(texts ...string) {
	d.t.Helper()
	rest := d.look()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			d.t.Fatalf("%q are not in that order in:\n%s", texts, d.look())
		}
	}
}

func TestPlacesOrderTheScoresWhateverThePoints(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		f := race()
		for i, place := range []int{2, 4, 1, 3} {
			f.Snakes[i].Place = place
		}
		d.show(f)
		d.seesInOrder("Viper", "ada", "Cobra", "小明")
	})
}

func TestAServerWithoutPlacesGetsSeatsInOrderAndNoGoal(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		f := results()
		f.Results, f.Goal = nil, protocol.Goal{}
		for i := range f.Snakes {
			f.Snakes[i].Place = 0
		}
		d.show(f)
		d.seesInOrder("★  ██ 小明", "│    ██ ada", "Viper", "Cobra")
		d.lacks("first to")
	})
}

func TestTheGoalIsOnScreenAtEverySize(t *testing.T) {
	for _, size := range [][2]int{{50, 15}, {62, 24}, {80, 24}, {200, 60}} {
		for goal, f := range map[string]*protocol.Frame{"first to 20": race(), "take the lead": arena(), "score all you can": game("traps", 59, 19, "ada")} {
			atDesk(t, size[0], size[1], "en", rich, func(d *desk) {
				d.show(f)
				d.sees(goal)
			})
		}
	}
}

func TestTheEdgesAreAnnouncedWithACount(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		at := func(tick int) {
			f := game("survival", 30, 20, "ada", "bob")
			f.Tick = tick
			d.show(f)
		}
		at(350)
		d.lacks("The edges close")
		at(359)
		d.sees("The edges close in 5 s!")
		at(399)
		d.sees("The edges close in 1 s!")
		at(400)
		d.lacks("The edges close")
	})
}

func TestARoundSaysSoWhenItBecomesUnrankedAndClaimsNoRecord(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		ranked := game("classic", 30, 20, "ada")
		unranked := ranked.Clone()
		unranked.Ranked, unranked.Unranked = false, protocol.UnrankedPauses
		d.show(ranked, unranked)
		d.press("up")
		d.sees("This game is not ranked: paused too often.", "unranked: paused too often")
		d.show(inPhase(crashed(unranked, 1, protocol.CauseWall, 0), protocol.PhaseOver))
		time.Sleep(lastLook)
		d.sees("GAME OVER")
		d.lacks("New best")
	})
}

func TestOnAnOlderServerARecordIsJudgedByMeritAndNotByScore(t *testing.T) {
	for merit, check := range map[int]func(*desk, ...string){5: (*desk).lacks, 6: (*desk).sees} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			over := results()
			over.Results[len(over.Results)-1].Merit = merit
			d.show(race())
			d.seat.released = true
			d.show(over)
			time.Sleep(lastLook)
			check(d, "New best!")
		})
	}
}

func TestAResultThatIsNotStoredStaysOnScreen(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(race(), results())
		d.room.hear(protocol.Errorf(protocol.CodeNotStored, "The disk is full."))
		time.Sleep(time.Minute)
		d.press("up")
		d.sees("The disk is full.")
	})
}

func TestAnOlderServersRefusalLosesItsSecret(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(lobby())
		d.seat.view.Err = protocol.Errorf(protocol.CodeKicked, "Out of lair--abcdefghijklmnop.")
		d.sees("Out of lair.")
		d.lacks("try again")
	})
}
