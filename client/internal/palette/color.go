package palette

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strings"
)

// A Color is written "#rrggbb". It is a color.Color.
type Color struct {
	R, G, B uint8
	// Numbered is its number among a terminal's 256 colours, or 0 if it is none of them.
	Numbered uint8
	// Basic is the number of the nearest hue among a terminal's first eight
	// colours. It is 0 for greys: black or white may be the background.
	Basic uint8
}

// UnmarshalText reads "#rrggbb".
func (c *Color) UnmarshalText(text []byte) error {
	digits, marked := strings.CutPrefix(string(text), "#")
	rgb, err := hex.DecodeString(digits)
	if !marked || err != nil || len(rgb) != 3 {
		return fmt.Errorf("%q is not a colour such as #00d7ff", text)
	}
	*c = Color{R: rgb[0], G: rgb[1], B: rgb[2]}
	c.Numbered, c.Basic = c.numbered(), c.basic()
	return nil
}

func (c Color) String() string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// RGBA is that of an opaque colour.
func (c Color) RGBA() (r, g, b, a uint32) { return color.RGBA{R: c.R, G: c.G, B: c.B, A: 0xff}.RGBA() }

// Mix returns the numbered colour that is about that share of the way to other.
func (c Color) Mix(other Color, share float64) Color {
	mix := func(from, to uint8) uint8 { return uint8(float64(from)*(1-share) + float64(to)*share) }
	return Color{R: mix(c.R, other.R), G: mix(c.G, other.G), B: mix(c.B, other.B)}.Rounded()
}

// Rounded returns the nearest among a terminal's 256 colours that keeps the hue.
func (c Color) Rounded() Color {
	// The cube's levels are 0, and then 95 to 255 in steps of 40.
	level := func(n uint8) uint8 {
		if n < 48 {
			return 0
		}
		return uint8(95 + max(int(n)-75, 0)/40*40)
	}
	if c.basic() == 0 {
		grey := uint8(min((int(c.R)+int(c.G)+int(c.B))/30*10+8, 238))
		c.R, c.G, c.B = grey, grey, grey
	} else {
		c.R, c.G, c.B = level(c.R), level(c.G), level(c.B)
	}
	c.Numbered, c.Basic = c.numbered(), c.basic()
	return c
}

// numbered looks in xterm's cube of 6×6×6 colours and its ramp of 24 greys.
func (c Color) numbered() uint8 {
	const firstOfCube, firstGrey, darkestGrey, greyStep, greys = 16, 232, 8, 10, 24
	levels := []uint8{0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff}
	if r, g, b := slices.Index(levels, c.R), slices.Index(levels, c.G), slices.Index(levels, c.B); min(r, g, b) >= 0 {
		return uint8(firstOfCube + 36*r + 6*g + b)
	}
	if grey := c.R / greyStep; c.R == c.G && c.G == c.B && c.R%greyStep == darkestGrey && grey < greys {
		return firstGrey + grey
	}
	return 0
}

func (c Color) basic() uint8 {
	const none, red, green, yellow, blue, magenta, cyan = 0, 1, 2, 3, 4, 5, 6
	r, g, b := int(c.R), int(c.G), int(c.B)
	top, spread := max(r, g, b), max(r, g, b)-min(r, g, b)
	if 5*spread <= top {
		return none
	}
	var degrees int
	switch top {
	case r:
		degrees = (360 + 60*(g-b)/spread) % 360
	case g:
		degrees = 120 + 60*(b-r)/spread
	default:
		degrees = 240 + 60*(r-g)/spread
	}
	switch {
	case degrees < 25 || degrees >= 330:
		return red
	case degrees < 70:
		return yellow
	case degrees < 170:
		return green
	case degrees < 200:
		return cyan
	case degrees < 265:
		return blue
	}
	return magenta
}
