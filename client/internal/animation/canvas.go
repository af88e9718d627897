package animation

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/protocol"
)

// An ink is a colour, by its place in the palette.
type ink = uint8

// A new image is all transparent.
const (
	transparent ink = iota
	page
	ground
	checker
	// Each of the rest is in the palette in several shades, for smooth edges.
	stone
	quiet
	white
	gold
	apple
	leaf
	trap
	hazard
	eye
	pupil
	soloSkin
	firstSkin
)

const (
	// The seats have this many colours between them, their bands' apart.
	skins       = 12
	inks        = firstSkin + skins
	shades      = 6
	paletteSize = 256
)

// skin returns the ink of a seat's snake. One that is alone has its mode's own.
func skin(frame *protocol.Frame, seat int) ink {
	if len(frame.Snakes) == 1 && len(frame.Results) <= 1 && palette.Get().Look(frame.Mode).SoloColor != nil {
		return soloSkin
	}
	p := palette.Get()
	return firstSkin + ink(slices.IndexFunc(p.Seats, func(first palette.Seat) bool { return first.Color == p.Seat(seat).Color }))
}

// band returns the ink of every other cell of a seat's snake.
func band(frame *protocol.Frame, seat int) ink {
	if own := skin(frame, seat); own == soloSkin || palette.Get().Seat(seat).Band == nil {
		return own
	}
	return firstBand + ink(seat%protocol.Colors)
}

// The bands, and then the kinds of food, take what the shades leave of the palette.
const (
	firstBand = inks + (inks-stone)*(shades-1)
	firstFood = firstBand + protocol.Colors
)

func foodKinds() []string {
	kinds := slices.Sorted(maps.Keys(palette.Get().Foods))
	return kinds[:min(len(kinds), paletteSize-int(firstFood))]
}

func newPalette(look *palette.Look) color.Palette {
	p := palette.Get()
	colors := color.Palette{
		transparent: color.RGBA{}, page: p.Page["page"].Dark, ground: look.Ground, checker: look.PatternColor,
		stone: look.BorderColor, quiet: p.Page["faint"].Dark, white: p.Page["ink"].Dark, gold: p.Page["warn"].Dark,
		apple: p.Board.Food, leaf: p.Board.Leaf, trap: p.Board.Trap, hazard: p.Board.Hazard, eye: p.Board.Eye, pupil: p.Board.Pupil,
		soloSkin: *cmp.Or(look.SoloColor, &p.Seats[0].Color),
	}
	for seat := range skins {
		colors = append(colors, p.Seat(seat).Color)
	}
	for full := stone; full < inks; full++ {
		for shade := 1; shade < shades; shade++ {
			colors = append(colors, blend(colors[ground], colors[full], shade))
		}
	}
	for _, seat := range p.Seats {
		colors = append(colors, *cmp.Or(seat.Band, &seat.Color))
	}
	for _, kind := range foodKinds() {
		colors = append(colors, p.Foods[kind].Color)
	}
	for len(colors) < paletteSize {
		colors = append(colors, colors[page])
	}
	return colors
}

func blend(under, over color.Color, shade int) color.Color {
	a, b := color.RGBAModel.Convert(under).(color.RGBA), color.RGBAModel.Convert(over).(color.RGBA)
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(shades-shade) + int(b)*shade) / shades) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// A canvas paints smooth shapes in the colours of one small palette.
type canvas struct {
	*image.Paletted
	blends [paletteSize][paletteSize][shades + 1]uint8 // filled in as needed
}

// paint covers a share of one pixel, from 0 to 1.
func (c *canvas) paint(x, y int, with ink, cover float64) {
	shade := int(math.Round(min(cover, 1) * shades))
	if shade <= 0 || !image.Pt(x, y).In(c.Rect) {
		return
	}
	pixel := &c.Pix[c.PixOffset(x, y)]
	blended := &c.blends[*pixel][with][shade]
	if *blended == transparent {
		*blended = page + uint8(c.Palette[page:].Index(blend(c.Palette[*pixel], c.Palette[with], shade)))
	}
	*pixel = *blended
}

func (c *canvas) fill(area image.Rectangle, with ink) {
	area = area.Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.Pix[c.PixOffset(area.Min.X, y):][:area.Dx()]
		for x := range row {
			row[x] = with
		}
	}
}

// A point is in pixels, whose centres lie at halves.
type point struct{ x, y float64 }

func (p point) plus(x, y float64) point { return point{p.x + x, p.y + y} }

// stroke draws a line with round ends.
func (c *canvas) stroke(from, to point, radius float64, with ink) {
	dx, dy := to.x-from.x, to.y-from.y
	for y := int(min(from.y, to.y) - radius); y <= int(max(from.y, to.y)+radius); y++ {
		for x := int(min(from.x, to.x) - radius); x <= int(max(from.x, to.x)+radius); x++ {
			px, py := float64(x)+0.5-from.x, float64(y)+0.5-from.y
			along := min(max((px*dx+py*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
			px, py = px-along*dx, py-along*dy
			c.paint(x, y, with, radius+0.5-math.Sqrt(px*px+py*py))
		}
	}
}

func (c *canvas) disc(centre point, radius float64, with ink) { c.stroke(centre, centre, radius, with) }

func (c *canvas) cross(centre point, reach, radius float64, with ink) {
	c.stroke(centre.plus(-reach, -reach), centre.plus(reach, reach), radius, with)
	c.stroke(centre.plus(-reach, reach), centre.plus(reach, -reach), radius, with)
}

// tint lets what is there show through.
func (c *canvas) tint(area image.Rectangle, with ink, cover float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c.paint(x, y, with, cover)
		}
	}
}
