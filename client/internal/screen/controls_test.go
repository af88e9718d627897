package screen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
)

// A use is how a person operates a control, and what they then expect.
type use struct {
	control string
	reach   step
	// key is pressed. With none, the cursor goes down to the control's row, and Enter is pressed.
	key string
	// text is clicked.
	text   string
	effect effect
}

type (
	step   func(*desk)
	effect func(*desk) bool
)

// keysOnly stands for the text of a control that a pointer has no use for.
const keysOnly = ""

func TestEveryControlWorksByKeyboardAndByPointer(t *testing.T) {
	for _, u := range uses() {
		for way, operate := range map[string]func(*desk, use){"keyboard": byKeyboard, "pointer": byPointer} {
			if way == "pointer" && u.text == keysOnly {
				continue
			}
			t.Run(u.control+" by "+way, func(t *testing.T) {
				atDesk(t, 100, 24, "en", rich, func(d *desk) {
					u.reach(d)
					if d.look(); !slices.Contains(d.controlNames(), u.control) || u.effect(d) {
						t.Fatalf("the control is missing, or its effect is there already:\n%s", d.look())
					}
					if operate(d, u); !u.effect(d) {
						t.Errorf("it had no effect:\n%s", d.look())
					}
				})
			})
		}
	}
}

func byKeyboard(d *desk, u use) {
	if u.key != "" {
		d.press(u.key)
		return
	}
	for range d.top().controls().rows {
		if c := d.top().controls(); c.rows[c.cursor.At].Name == u.control {
			break
		}
		d.press("down")
	}
	d.press("enter")
}

// byPointer clicks again where the first click only chooses a record.
func byPointer(d *desk, u use) {
	x, y := d.find(u.text)
	target, _ := d.input.targets.At(x, y)
	if d.clickOn(u.text); target.Row != ui.NoRow && target.Key == "" && !u.effect(d) {
		d.clickOn(u.text)
	}
}

// find returns where text stands last in the picture.
func (d *desk) find(text string) (x, y int) {
	d.t.Helper()
	for y, line := range slices.Backward(strings.Split(d.look(), "\n")) {
		if i := strings.LastIndex(line, text); i >= 0 {
			return grid.Width(line[:i]), y
		}
	}
	d.t.Fatalf("%q is missing from:\n%s", text, d.look())
	return 0, 0
}

func (d *desk) clickOn(text string) {
	d.t.Helper()
	d.input.click(d.find(text))
	d.settle()
}

var controlName = regexp.MustCompile(`^[a-z-]+/[a-z-]+$`)

// controlNames lists those in force, and insists that each has a name.
func (d *desk) controlNames() (names []string) {
	c := d.top().controls()
	for _, command := range c.commands {
		if command.press != nil {
			names = append(names, command.name)
		}
	}
	for _, row := range c.rows {
		if row.Press != nil || row.Step != nil {
			names = append(names, row.Name)
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !controlName.MatchString(name) }); i >= 0 {
		d.t.Errorf("a control is named %q in:\n%s", names[i], d.look())
	}
	return names
}

// The source is read, so that a control is found in a state that no test poses.
func TestEveryControlHasItsUse(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	declared := map[string]int{}
	for _, path := range files {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok {
				if name, _ := strconv.Unquote(literal.Value); controlName.MatchString(name) {
					declared[name]++
				}
			}
			_, isImport := node.(*ast.ImportSpec)
			return !isImport
		})
	}
	if len(declared) == 0 {
		t.Fatal("no control was found")
	}
	for name, times := range declared {
		if times > 1 || !slices.ContainsFunc(uses(), func(u use) bool { return u.control == name }) {
			t.Errorf("the control %s needs a name of its own and an entry in uses", name)
		}
	}
}

func TestTheWheelStopsAtTheEndsAndArrowsStepBothWays(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.press("enter", "3", "1")
		for _, by := range []int{-1, -1, 1, 1} {
			d.input.roll(by)
		}
		d.clickOn("‹")
		d.sees("‹ Garden ›")
		d.clickOn("Garden")
		d.sees("‹ Race ›")
	})
}

func TestAClickNeverReachesWhatADialogCovers(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.press("enter", "7", "enter")
		d.clickOn("Esc back")
		d.clickOn("Language")
		if d.sees("Other players see this name."); d.settings.Language != "auto" {
			t.Errorf("the language is now %s", d.settings.Language)
		}
	})
}

func TestSpacedMenusTakeClicksInALargeWindow(t *testing.T) {
	atDesk(t, 200, 60, "en", rich, func(d *desk) {
		d.press("enter")
		d.clickOn("Settings")
		d.clickOn("Keyboard")
		d.sees("‹ AZERTY ›")
	})
}
