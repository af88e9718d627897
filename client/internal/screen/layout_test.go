package screen

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// boardRows is the height of the board on show, by its left border.
func (d *desk) boardRows() int {
	for x := range d.w {
		var inked []int
		for y := range d.h {
			if c := d.grid.At(x, y); c.Text != " " || c.Style.BG != 0 {
				inked = append(inked, y)
			}
		}
		// The header and the hints may be in this column too, and a border may be dashed.
		if len(inked) > 4 {
			return inked[len(inked)-2] - inked[1] + 1
		}
	}
	return 0
}

func TestEveryModeUsesItsWindow(t *testing.T) {
	for _, f := range []*protocol.Frame{
		race(), arena(), game("battlesnake", 11, 11, "ada", "小明"), game("classic", 30, 20, "ada"),
		game("pond", 64, 48, "ada"), game("garden", 28, 28, "ada"), game("traps", 59, 19, "ada"),
	} {
		for _, look := range []theme.Theme{rich, {Depth: theme.Basic}, {ASCII: true}} {
			for _, size := range [][2]int{{80, 24}, {200, 60}} {
				// Traps is too wide to be high in a large window, and only pixels can make 11 cells 17 rows.
				if f.Mode == "traps" && size[0] > 80 || f.Mode == "battlesnake" && size[0] == 80 && look != rich {
					continue
				}
				atDesk(t, size[0], size[1], "en", look, func(d *desk) {
					if d.show(f); 3*d.boardRows() < 2*d.h {
						t.Errorf("%s has %d rows in %v with %+v", f.Mode, d.boardRows(), size, look)
					}
				})
			}
		}
	}
}

func TestGameOverCutsNoWordOfTheSidebar(t *testing.T) {
	for _, f := range []*protocol.Frame{game("classic", 30, 20, "ada"), game("garden", 28, 28, "ada"), game("traps", 59, 19, "ada")} {
		for w := 50; w <= 130; w += 4 {
			atDesk(t, w, w*3/10, "en", rich, func(d *desk) {
				d.show(f, inPhase(crashed(f, 1, protocol.CauseWall, 0), protocol.PhaseOver))
				before := strings.Split(d.look(), "\n")
				time.Sleep(lastLook)
				for y, line := range strings.Split(d.look(), "\n") {
					// A fact is there whole, or else the row ends with a border.
					fact := regexp.MustCompile(`(Score|Length|Time) +\S+$`).FindString(before[y])
					if !strings.HasSuffix(line, fact) && regexp.MustCompile(`\w$`).MatchString(line) {
						t.Errorf("%q is cut:\n%s", fact, d.look())
					}
				}
			})
		}
	}
}

func TestResultsGiveThePlaceTheRatingAndEachSnakesFigures(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		f := results()
		for i := range f.Results {
			f.Results[i].Millis = 48_340
		}
		d.show(race())
		d.sees("Lv 2", "Lv 4")
		d.show(f)
		time.Sleep(lastLook)
		d.seesInOrder("Place", "Rating", "Time", "Food", "Crashes", "Knock-outs", "4 of 4", "530 -18", "48.3 s", "660 +29", "Lv 4", "you host")
	})
}

func TestSomeoneWhoComesBackToTheResultsIsListedOnce(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		f := results()
		f.Snakes[1].ID = 9
		d.show(f)
		if picture := d.look(); strings.Count(picture, "█ 小明") != 1 || strings.Contains(picture, "left") {
			t.Error(picture)
		}
	})
}
