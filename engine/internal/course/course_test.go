package course

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var shown = flag.String("show", "", "print the courses of the two weeks from this date")

func dayOf(t *testing.T, date string) int {
	t.Helper()
	at, err := time.Parse(time.DateOnly, date)
	if err != nil {
		t.Fatal(err)
	}
	return int(at.Unix() / (24 * 60 * 60))
}

// picture letters the food in the order of eating.
func picture(day int) string {
	c := Of(day)
	var text strings.Builder
	fmt.Fprintln(&text, time.Unix(int64(day)*24*60*60, 0).UTC().Format("Monday 2006-01-02"))
	for cell := range wholeBoard {
		mark := " ."
		if i := slices.Index(c.Food, cell); i >= 0 {
			mark = " " + string(rune('a'+i))
		}
		if cell == c.Start {
			mark = "^>v<"[c.Heading:c.Heading+1] + mark[1:]
		} else if slices.Contains(c.Walls, cell) {
			mark = "##"
		}
		if text.WriteString(mark); cell.X == Width-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func pictures(first, days int) (text string) {
	for day := range days {
		text += picture(first + day)
	}
	return text
}

// Released versions deal these, so neither the file nor the sum may ever be replaced.
func TestCoursesNeverChange(t *testing.T) {
	if *shown != "" {
		fmt.Print(pictures(dayOf(t, *shown), 14))
	}
	week, err := os.ReadFile("testdata/week.txt")
	if err != nil {
		t.Fatal(err)
	}
	first := dayOf(t, "2026-12-25")
	if got := pictures(first, 7); got != strings.ReplaceAll(string(week), "\r\n", "\n") {
		t.Errorf("the first week has become\n%s", got)
	}
	sum := sha256.New()
	for day := first; day < first+100*365; day += 73 {
		fmt.Fprint(sum, Of(day))
	}
	if got, want := fmt.Sprintf("%x", sum.Sum(nil)), "a7c609fb2723ff0bce8270230d77d31e8faae821e8116f40fbd5b642a246b01a"; got != want {
		t.Errorf("500 courses of the next hundred years have the sum %s, not %s", got, want)
	}
}

func TestCoursesAreSymmetricAndDiffer(t *testing.T) {
	first, layouts := dayOf(t, "2026-12-25"), map[string]int{}
	const days = 365
	for day := first; day < first+days; day++ {
		c := Of(day)
		var g grid
		for _, wall := range c.Walls {
			g[wall.Y][wall.X] = true
		}
		keeps := func(twins symmetry) bool {
			return !slices.ContainsFunc(c.Walls, func(wall Cell) bool { return !g.solid(twins(wall)[1]) })
		}
		if !keeps(folded) && !keeps(turned) || len(c.Food) != Foods || slices.ContainsFunc(c.Food, g.solid) {
			t.Fatalf("this is lopsided, or its food is wrong:\n%s", picture(day))
		}
		layouts[fmt.Sprint(c.Walls)]++
	}
	if t.Logf("%d days have %d different walls", days, len(layouts)); len(layouts) < days*3/4 {
		t.Error("that is too few")
	}
}

func TestOnlyBoardsWithTwoLanesEverywhereAreRoomy(t *testing.T) {
	for name, c := range map[string]struct {
		walls shape
		roomy bool
	}{
		"a pocket of two lanes": {shape{"#..#", "#..#", "####"}, true},
		"a pocket of one lane":  {shape{"#.#", "#.#", "###"}, false},
		"a closed room":         {shape{"#####", "#...#", "#...#", "#####"}, false},
		"a door of one cell":    {shape{"##.##", "#...#", "#...#", "#####"}, false},
		"a diagonal squeeze":    {shape{"###..", "#....", "#..##", "####."}, false},
	} {
		var g grid
		for _, wall := range c.walls.at(Cell{9, 9}) {
			g[wall.Y][wall.X] = true
		}
		if g.roomy() != c.roomy {
			t.Errorf("%s: roomy is %t", name, !c.roomy)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	for day := 0; b.Loop(); day++ {
		Of(day)
	}
}
