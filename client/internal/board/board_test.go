package board

import (
	"math"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

var colorful = theme.Theme{Depth: theme.Rich}

// eightSnakes has one snake in each of the first eight rows, with its body in column 1.
func eightSnakes() *protocol.Frame {
	f := &protocol.Frame{Status: protocol.Status{Mode: "race", Width: 30, Height: 20}}
	for i := range theme.Skins {
		f.Snakes = append(f.Snakes, protocol.Snake{
			Seat: protocol.Seat{ID: i + 1, Color: i}, Alive: true, Dir: protocol.Right, Body: []protocol.Cell{{X: 2, Y: i}, {X: 1, Y: i}},
		})
	}
	return f
}

func draw(p Picture, w, h int) (*grid.Grid, Fit) {
	g, fit := grid.New(w, h), Choose(p.Frame, p.Theme, w, h)
	p.Draw(g, 0, 0, fit)
	return g, fit
}

func bodies(t theme.Theme) (cells []grid.Cell) {
	p := Picture{Frame: eightSnakes(), Theme: t}
	g, fit := draw(p, 80, 24)
	for _, s := range p.Frame.Snakes {
		at := p.Place(s.Body[1], 0, 0, fit)
		cells = append(cells, g.At(at.X, at.Y))
	}
	return cells
}

func TestEightSnakesHaveEightGlyphsWhereColourCannotTellThemApart(t *testing.T) {
	for _, look := range []theme.Theme{{}, {ASCII: true}, {Depth: theme.Basic}, {Depth: theme.Rich, ASCII: true}} {
		seen := map[string]bool{" ": true}
		for _, cell := range bodies(look) {
			if seen[cell.Text] {
				t.Errorf("%+v: %q is blank or used twice", look, cell.Text)
			}
			seen[cell.Text] = true
		}
	}
}

// linear returns a colour's red, green and blue as amounts of light.
func linear(c grid.Color) (light [3]float64) {
	n, _ := c.Index()
	r, g, b := tcell.PaletteColor(n).RGB()
	for i, level := range [...]int32{r, g, b} {
		light[i] = math.Pow((float64(level)/255+0.055)/1.055, 2.4)
	}
	return light
}

func dot(a, b [3]float64) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func TestEverySnakeShowsOnBlackAndOnWhite(t *testing.T) {
	for background, paper := range map[theme.Background]float64{theme.Dark: 0.05, theme.Light: 1.05} {
		for i, cell := range bodies(theme.Theme{Depth: theme.Rich, Background: background}) {
			// The contrast ratio of WCAG 2.
			ink := dot(linear(cell.Style.FG), [3]float64{0.2126, 0.7152, 0.0722}) + 0.05
			if contrast := max(ink/paper, paper/ink); contrast < 2 {
				t.Errorf("snake %d has a contrast of %.1f on background %d", i, contrast, background)
			}
		}
	}
}

func TestEightColoursStayApartForColourBlindPlayers(t *testing.T) {
	// The figures of Machado, Oliveira and Fernandes (2009), at full severity.
	for sight, matrix := range map[string][3][3]float64{
		"ordinary":     {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
		"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
		"tritanopia":   {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
	} {
		for _, background := range []theme.Background{theme.Dark, theme.Light} {
			cells := bodies(theme.Theme{Depth: theme.Rich, Background: background})
			for i, a := range cells {
				for j, b := range cells[:i] {
					if apart := distance(matrix, a.Style.FG, b.Style.FG); apart < 40 {
						t.Errorf("with %s, snakes %d and %d are %.0f of 255 apart", sight, j, i, apart)
					}
				}
			}
		}
	}
}

func distance(sight [3][3]float64, a, b grid.Color) (apart float64) {
	for _, row := range sight {
		level := func(c grid.Color) float64 { return 255 * math.Pow(min(max(dot(row, linear(c)), 0), 1), 1/2.2) }
		apart = math.Hypot(apart, level(a)-level(b))
	}
	return apart
}

func TestCellsLookSquareAtAnySize(t *testing.T) {
	for _, look := range []theme.Theme{colorful, {}, {Depth: theme.Basic}, {Depth: theme.Rich, ASCII: true}} {
		p := Picture{Frame: eightSnakes(), Theme: look, Focus: protocol.Cell{X: 2, Y: 2}}
		for w := 12; w <= 300; w++ {
			for h := 8; h <= 100; h++ {
				fit := Choose(p.Frame, p.Theme, w, h)
				from, to := p.Place(protocol.Cell{}, 0, 0, fit), p.Place(protocol.Cell{X: 4, Y: 4}, 0, 0, fit)
				// A terminal's character is twice as tall as it is wide.
				if to.X-from.X != 2*(to.Y-from.Y) || fit.W > w || fit.H > h {
					t.Fatalf("at %d×%d, %+v makes a square from %v to %v", w, h, fit, from, to)
				}
			}
		}
	}
}

func TestOddScalesAreSkippedWhereColourAloneWouldNotDo(t *testing.T) {
	for look, want := range map[theme.Theme][2]int{
		colorful: {HalfBlocks, 5}, {Depth: theme.Basic}: {HalfBlocks, 4}, {}: {Glyphs, 4}, {Depth: theme.Rich, ASCII: true}: {Glyphs, 4},
	} {
		if got := [2]int{Choose(eightSnakes(), look, 50, 15).Scale, Choose(eightSnakes(), look, 182, 58).Scale}; got != want {
			t.Errorf("%+v gets the scales %v, want %v", look, got, want)
		}
	}
}

func TestAFollowingViewPointsAtFoodOutOfSight(t *testing.T) {
	f := eightSnakes()
	f.Snakes, f.Food = f.Snakes[:1], []protocol.Food{{X: 25, Y: 1, Size: 1}, {X: 3, Y: 15, Size: 1}}
	g, _ := draw(Picture{Frame: f, Theme: theme.Theme{ASCII: true}, You: 1, Focus: f.Snakes[0].Body[0]}, 12, 5)
	want := `
+----------+
|  ##:>    :
|  .   .   >
|          :
+......v...+
`
	if got := g.String(); got != strings.TrimPrefix(want, "\n") {
		t.Errorf("the view is\n%s", got)
	}
}

func TestAKindOfFoodLooksAsThePaletteSaysAndAnUnknownOneIsOrdinary(t *testing.T) {
	plum := palette.Color{R: 0xaf, B: 0xff}.Rounded()
	palette.Get().Foods["plum"] = palette.Food{Color: plum, Glyph: palette.Glyph{Text: "{}", ASCII: "{}"}}
	defer delete(palette.Get().Foods, "plum")
	drawn := func(kind string, look theme.Theme, w, h int) *grid.Grid {
		f := eightSnakes()
		f.Food = []protocol.Food{{X: 9, Y: 9, Size: 1, Kind: kind}}
		g, _ := draw(Picture{Frame: f, Theme: look}, w, h)
		return g
	}
	for _, size := range [][2]int{{50, 15}, {80, 24}, {200, 60}} {
		w, h := size[0], size[1]
		if differ(drawn("", colorful, w, h), drawn("unheard of", colorful, w, h)) || !differ(drawn("", colorful, w, h), drawn("plum", colorful, w, h)) {
			t.Errorf("at %v the kinds are mixed up", size)
		}
	}
	if picture := drawn("plum", theme.Theme{}, 80, 24).String(); !strings.Contains(picture, "{}") {
		t.Errorf("without colour it lacks its glyph:\n%s", picture)
	}
}

func TestANameHidesNothingOfTheGame(t *testing.T) {
	f := eightSnakes()
	f.Food, f.Walls = []protocol.Food{{X: 4, Y: 2, Size: 2}}, []protocol.Cell{{X: 5, Y: 6}}
	named := Picture{Frame: f, Theme: theme.Theme{ASCII: true}, You: 1}
	for i := range f.Snakes {
		f.Snakes[i].Name, named.Named = "zzzz", append(named.Named, f.Snakes[i].ID)
	}
	with, _ := draw(named, 80, 24)
	named.Named = nil
	without, _ := draw(named, 80, 24)
	if names := strings.Count(with.String(), "zzzz"); names != 4 {
		t.Errorf("there are %d names in\n%s", names, with)
	}
	for i := range 80 * 24 {
		if was := without.At(i%80, i/80).Text; was != " " && was != "." && with.At(i%80, i/80).Text != was {
			t.Fatalf("a name covers %q in\n%s", was, with)
		}
	}
}
