package animation

import (
	"slices"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/protocol"
)

func foodInk(kind string) (with ink, known bool) {
	i := slices.Index(foodKinds(), kind)
	return firstFood + ink(i), i >= 0
}

// drawKind draws food that is not ordinary. While it blinks it is smaller.
func (b board) drawKind(food protocol.Food, centre point, radius float64, with ink) {
	if palette.Blinks(b.frame, food.Until) {
		radius *= 0.6
	}
	if outline := palette.OutlineOf(palette.Get().Foods[food.Kind].Shape); outline != nil {
		b.outline(centre, radius*1.2, outline, with)
	} else {
		b.disc(centre, radius*0.8, with)
	}
}

// outline samples each pixel four times, for a smooth edge.
func (c *canvas) outline(centre point, radius float64, shape palette.Outline, with ink) {
	for y := int(centre.y - radius); y <= int(centre.y+radius); y++ {
		for x := int(centre.x - radius); x <= int(centre.x+radius); x++ {
			var cover [palette.Leafy + 1]float64
			for _, at := range [...]point{{0.25, 0.25}, {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}} {
				cover[shape((float64(x)+at.x-centre.x)/radius, (float64(y)+at.y-centre.y)/radius)] += 0.25
			}
			c.paint(x, y, with, cover[palette.Filled])
			c.paint(x, y, leaf, cover[palette.Leafy])
		}
	}
}

// drawGhost draws a body as a string of rings, behind a pale head.
func (b board) drawGhost(snake *protocol.Snake, color ink) {
	for _, cell := range snake.Body[1:] {
		b.ring(b.centre(cell), b.cells(0.36), 0.65, color)
	}
	pale, _ := foodInk(protocol.FoodGhost)
	b.drawHead(b.centre(snake.Body[0]), snake.Dir, pale)
}

func (b board) drawShield(snake *protocol.Snake) {
	if with, known := foodInk(protocol.FoodShield); known && snake.Shield && snake.Alive {
		b.ring(b.centre(snake.Body[0]), b.cells(0.85), 0.78, with)
	}
}

// ring leaves that share of its radius open.
func (c *canvas) ring(centre point, radius, open float64, with ink) {
	c.outline(centre, radius, func(x, y float64) palette.Part {
		if away := x*x + y*y; away < 1 && away > open*open {
			return palette.Filled
		}
		return palette.Outside
	}, with)
}
