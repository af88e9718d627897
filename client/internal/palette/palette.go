// Package palette holds the colours of the terminal, the browser and the GIF.
// They are data, in palette.json, which the browser reads too.
package palette

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"sync"
)

// File is palette.json.
//
//go:embed palette.json
var File string

// A Palette is shared by all its readers, who must not change it.
type Palette struct {
	// Seats show on black and on white. The first eight stay apart under the three
	// kinds of colour blindness; then come four more hues, and then bands.
	Seats []Seat
	// Board is for what lies on any mode's board.
	Board struct {
		Food, Leaf, Trap, Spikes, Hazard, Crash, Eye, Pupil Color
		// AssortedFood is for looks whose food comes in many colours.
		AssortedFood []Color
	}
	// Foods is by a food's kind. One that is not here looks like ordinary food.
	Foods map[string]Food
	// Ghosts is by the role of an earlier run of a course.
	Ghosts map[string]Ghost
	// Page is for what surrounds a board in the browser and the GIF, by the
	// name of its CSS variable.
	Page     map[string]struct{ Dark, Light Color }
	Terminal Terminal

	looks map[string]*Look
}

// A Seat is the colour of one snake.
type Seat struct {
	Color Color
	// OnLight, if set, is a deeper shade for where Color is faint on white.
	OnLight *Color
	// Band, if set, colours every other cell of the body.
	Band *Color
	// Tip is another shade, for a head too small for a face.
	Tip Color
	// Glyph tells the seat from the others where colour cannot.
	Glyph
}

// A Food is the look of one kind of food, in every mode.
type Food struct {
	Color Color
	// Shape is a name as in a Look's Food, or one that has an Outline.
	Shape string
	Glyph
}

// A Ghost is the look of an earlier run. The browser's board takes the Dark shade.
type Ghost struct {
	Ink
	// Pattern is one cell, in ASCII, for where colour can't tell it from the others.
	Pattern string
}

// Ghost returns the look of a role. One that only a newer server knows looks like a rival.
func (p *Palette) Ghost(role string) Ghost {
	if look, found := p.Ghosts[role]; found {
		return look
	}
	return p.Ghosts["ahead"]
}

// A Glyph is one cell of a terminal's board, two columns wide.
type Glyph struct{ Text, ASCII string }

// Terminal has the colours that are drawn on a terminal's own background. They
// are among its 256 numbered ones.
type Terminal struct {
	Accent, Gold, Danger, Quiet, Faint, HazardFill Ink
	// Ground and Pattern are the floor of a board that is large enough to be drawn.
	Ground, Pattern Ink
	// Logo has a colour for each row of the block letters.
	Logo                                         []Ink
	Selected, Wall, Hazard, Trap, Crash, Pointer Color
	Fruit, Leaf                                  Color
	// Black and White are for text on a colour.
	Black, White Color
}

// An Ink has a shade for each background, and one that suits Either.
type Ink struct{ Either, Dark, Light Color }

// Get returns the palette, which is parsed on first use.
func Get() *Palette { return parsed() }

var parsed = sync.OnceValue(func() *Palette {
	p, err := parse([]byte(File))
	if err != nil {
		panic(err) // the file is part of the program, and a test reads it
	}
	return p
})

func parse(file []byte) (*Palette, error) {
	var all struct {
		Palette
		Looks map[string]json.RawMessage
	}
	if err := json.Unmarshal(file, &all); err != nil {
		return nil, fmt.Errorf("palette.json: %w", err)
	}
	all.looks = map[string]*Look{}
	for mode, own := range all.Looks {
		all.looks[mode] = &Look{}
		for _, layer := range []json.RawMessage{all.Looks[defaultLook], own} {
			if err := json.Unmarshal(layer, all.looks[mode]); err != nil {
				return nil, fmt.Errorf("palette.json: the look of %s: %w", mode, err)
			}
		}
	}
	return &all.Palette, nil
}

// Seat returns the look of a snake's colour number. In an arena the seats repeat.
func (p *Palette) Seat(number int) Seat { return p.Seats[uint(number)%uint(len(p.Seats))] }

// Banded reports whether a body wears its Band on that cell. The bands lie still
// while the snake moves through them, so a long trail doesn't flicker.
func Banded(x, y int) bool { return (x+y)%2 != 0 }
