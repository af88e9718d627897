package palette

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/protocol"
)

// Package board tests the seats on a terminal's backgrounds, and for colour blindness.

func colorOf(t *testing.T, text string) (c Color) {
	t.Helper()
	if err := c.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheFileHasNoMisspeltField(t *testing.T) {
	var all struct {
		Palette
		Looks map[string]Look
	}
	decoder := json.NewDecoder(strings.NewReader(File))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&all); err != nil {
		t.Error(err)
	}
}

func TestAColourKnowsItsNumberInATerminal(t *testing.T) {
	for number := 16; number < 256; number++ {
		if c := colorOf(t, tcell.PaletteColor(number).CSS()); int(c.Numbered) != number {
			t.Errorf("%s has number %d, want %d", c, c.Numbered, number)
		}
	}
	for text, basic := range map[string]uint8{
		"#ff005f": 1, "#00d787": 2, "#d7af00": 3, "#0087ff": 4, "#ff5fd7": 5, "#00d7ff": 6, "#808080": 0, "#ffffd7": 0, "#000000": 0,
	} {
		if c := colorOf(t, text); c.Basic != basic {
			t.Errorf("%s is basic colour %d, want %d", c, c.Basic, basic)
		}
	}
	for _, text := range []string{"00d7ff", "#0df", "#00d7fg", "#00d7ff80"} {
		if new(Color).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q is taken for a colour", text)
		}
	}
}

func TestATerminalOf256ColoursShowsEverySeatExactly(t *testing.T) {
	for i, seat := range Get().Seats {
		if seat.Color.Numbered == 0 || seat.Tip.Numbered == 0 || seat.Color.Basic == 0 {
			t.Errorf("seat %d is %+v", i, seat)
		}
		if seat.OnLight != nil && seat.OnLight.Basic != seat.Color.Basic {
			t.Errorf("seat %d changes its hue on a light background", i)
		}
	}
}

// contrast is the ratio of WCAG 2.
func contrast(a, b Color) float64 {
	luminance := func(c Color) float64 {
		light := func(level uint8) float64 { return math.Pow((float64(level)/255+0.055)/1.055, 2.4) }
		return 0.2126*light(c.R) + 0.7152*light(c.G) + 0.0722*light(c.B) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func TestEverySeatShowsOnTheDefaultGroundAndUnderItsFace(t *testing.T) {
	p := Get()
	for i, seat := range p.Seats {
		if ground, face := contrast(seat.Color, p.Look("").Ground), contrast(seat.Color, p.Terminal.Black); ground < 4 || face < 4.5 {
			t.Errorf("seat %d has a contrast of %.1f with the ground and %.1f with its face", i, ground, face)
		}
	}
}

func TestALookIsTheDefaultOneExceptWhereItSaysOtherwise(t *testing.T) {
	unknown, pond := Get().Look("hopscotch"), Get().Look("pond")
	if unknown.Snake != "tube" || unknown.Terminal != (TerminalLook{}) {
		t.Errorf("an unknown mode looks like %+v", unknown)
	}
	if pond.Snake != "beads" || pond.Border != unknown.Border {
		t.Errorf("the pond looks like %+v", pond)
	}
}

func TestNoTwoSeatsShareTheirColoursOrTheirGlyph(t *testing.T) {
	seen := map[string]int{}
	for i, seat := range Get().Seats {
		colors := []string{seat.Color.String(), cmp.Or(seat.Band, &seat.Color).String()}
		slices.Sort(colors)
		for _, look := range []string{colors[0] + colors[1], "text " + seat.Text, "ascii " + seat.ASCII} {
			if other, taken := seen[look]; taken {
				t.Errorf("seats %d and %d are both %s", other, i, look)
			}
			seen[look] = i
		}
		if seat.Band != nil && seat.Band.Numbered == 0 {
			t.Errorf("a terminal lacks the band of seat %d", i)
		}
	}
	if len(Get().Seats) != protocol.Colors {
		t.Errorf("there are %d seats", len(Get().Seats))
	}
}
