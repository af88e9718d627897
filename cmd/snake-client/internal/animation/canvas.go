package animation

import (
	"image"
	"image/color"
	"math"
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
	firstSkin
)

const (
	skins       = 8
	inks        = firstSkin + skins
	shades      = 6
	paletteSize = 128
)

func skin(seat int) ink { return firstSkin + ink(seat%skins) }

func newPalette() color.Palette {
	palette := color.Palette{color.RGBA{}}
	for _, rgb := range [inks - 1]uint32{
		0x0b111e, 0x121b2e, 0x151f34, 0x3b4f7a, 0x8b98b5, 0xf2f5fb, 0xffd257, 0xff4d67, 0x7be06b,
		// The terminal's eight hues, lightened for a dark ground.
		0x22d3d8, 0xe8bf2e, 0xd457d8, 0x5f8fff, 0xff915f, 0x3fb950, 0x9670ff, 0xf0488b,
	} {
		palette = append(palette, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	for full := stone; full < inks; full++ {
		for shade := 1; shade < shades; shade++ {
			palette = append(palette, blend(palette[ground], palette[full], shade))
		}
	}
	for len(palette) < paletteSize {
		palette = append(palette, palette[page])
	}
	return palette
}

func blend(under, over color.Color, shade int) color.Color {
	a, b := under.(color.RGBA), over.(color.RGBA)
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(shades-shade) + int(b)*shade) / shades) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// A canvas paints smooth shapes in the colours of one small palette.
type canvas struct {
	*image.Paletted
	blends [paletteSize][inks][shades + 1]uint8 // filled in as needed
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
