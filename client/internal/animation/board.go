package animation

import (
	"image"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/protocol"
)

// A board draws one frame's cells on a canvas.
type board struct {
	*canvas
	frame  *protocol.Frame
	origin image.Point
	side   int // of a cell, in pixels
}

func (b board) draw() {
	b.drawGround()
	for _, cell := range b.frame.Walls {
		b.fill(b.square(cell), stone)
	}
	for _, cell := range b.frame.Hazards {
		b.tint(b.square(cell), hazard, 0.2)
	}
	for _, cell := range b.frame.Traps {
		b.cross(b.centre(cell), b.cells(0.28), b.cells(0.1), white)
		b.disc(b.centre(cell), b.cells(0.22), trap)
	}
	for _, food := range b.frame.Food {
		b.drawFood(food)
	}
	for i := range b.frame.Snakes {
		b.drawSnake(&b.frame.Snakes[i])
	}
	for i := range b.frame.Snakes {
		b.drawShield(&b.frame.Snakes[i])
		b.drawCrash(&b.frame.Snakes[i])
	}
}

// cells converts a length to pixels.
func (b board) cells(length float64) float64 { return length * float64(b.side) }

func (b board) square(cell protocol.Cell) image.Rectangle {
	return image.Rect(0, 0, b.side, b.side).Add(image.Pt(cell.X, cell.Y).Mul(b.side)).Add(b.origin)
}

func (b board) centre(cell protocol.Cell) point {
	corner := b.square(cell).Min
	return point{float64(corner.X), float64(corner.Y)}.plus(b.cells(0.5), b.cells(0.5))
}

func (b board) area() image.Rectangle {
	return image.Rect(0, 0, b.frame.Width*b.side, b.frame.Height*b.side).Add(b.origin)
}

func (b board) drawGround() {
	if !b.frame.Wrap {
		b.fill(b.area().Inset(-2), stone)
	}
	b.fill(b.area(), ground)
	for y := range b.frame.Height {
		for x := y % 2; x < b.frame.Width; x += 2 {
			b.fill(b.square(protocol.Cell{X: x, Y: y}), checker)
		}
	}
}

func (b board) drawFood(food protocol.Food) {
	size := b.cells(float64(food.Size))
	centre := b.centre(protocol.Cell{X: food.X, Y: food.Y}).plus((size-b.cells(1))/2, (size-b.cells(1))/2)
	if with, known := foodInk(food.Kind); known {
		b.drawKind(food, centre, size/2, with)
		return
	}
	b.disc(centre.plus(0, size*0.06), size*0.33, apple)
	b.stroke(centre.plus(size*0.04, -size*0.28), centre.plus(size*0.18, -size*0.38), size*0.07, leaf)
}

func (b board) drawSnake(snake *protocol.Snake) {
	color := skin(b.frame, snake.Color)
	for _, cell := range snake.Entry {
		b.disc(b.centre(cell), b.cells(0.14), color)
	}
	if !snake.Alive {
		return
	}
	if palette.Ghostly(b.frame, snake) {
		b.drawGhost(snake, color)
		return
	}
	// Whole pixels keep the long edges crisp, and so cheap to store.
	radius := b.cells(0.5) - float64(b.side/8)
	for i, cell := range snake.Body {
		next := snake.Body[min(i+1, len(snake.Body)-1)]
		if dx, dy := cell.X-next.X, cell.Y-next.Y; dx*dx+dy*dy > 1 {
			next = cell // it goes through the edge
		}
		b.stroke(b.centre(cell), b.centre(next), radius, color)
	}
	for _, cell := range snake.Body {
		if band := band(b.frame, snake.Color); band != color && palette.Banded(cell.X, cell.Y) {
			b.disc(b.centre(cell), radius, band)
		}
	}
	b.drawHead(b.centre(snake.Body[0]), snake.Dir, color)
}

func (b board) drawHead(centre point, dir protocol.Dir, color ink) {
	b.disc(centre, b.cells(0.48), color)
	if b.side < 10 {
		b.disc(centre, b.cells(0.22), eye)
		return
	}
	var open protocol.Frame
	ahead := open.Neighbor(protocol.Cell{}, dir)
	x, y := b.cells(float64(ahead.X)), b.cells(float64(ahead.Y))
	for _, side := range []float64{-0.22, 0.22} {
		at := centre.plus(0.08*x+side*y, 0.08*y+side*x)
		b.disc(at, b.cells(0.18), eye)
		b.disc(at.plus(0.06*x, 0.06*y), b.cells(0.1), pupil)
	}
}

func (b board) drawCrash(snake *protocol.Snake) {
	if snake.Alive || snake.Death.Cause == "" {
		return
	}
	at := snake.Death.At
	centre := b.centre(protocol.Cell{X: min(max(at.X, 0), b.frame.Width-1), Y: min(max(at.Y, 0), b.frame.Height-1)})
	b.cross(centre, b.cells(0.26), b.cells(0.2), page)
	b.cross(centre, b.cells(0.26), b.cells(0.1), skin(b.frame, snake.Color))
}
