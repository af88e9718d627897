package board

import (
	"slices"
	"testing"
	"time"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

func oneSnake(tickMS int, dir protocol.Dir, body ...protocol.Cell) *protocol.Frame {
	f := &protocol.Frame{Status: protocol.Status{Mode: "race", Width: 12, Height: 12, TickMS: tickMS}}
	f.Snakes = []protocol.Snake{{Seat: protocol.Seat{ID: 1}, Alive: true, Dir: dir, Body: body}}
	return f
}

func stepped(before *protocol.Frame) *protocol.Frame {
	f := before.Clone()
	s := &f.Snakes[0]
	f.Tick, s.Body = f.Tick+1, slices.Insert(s.Body[:len(s.Body)-1], 0, f.Neighbor(s.Body[0], s.Dir))
	return f
}

// film returns each picture from a frame's arrival until nothing moves, and how long that takes.
func film(before, f *protocol.Frame, look theme.Theme, scale int) (pictures []*grid.Grid, took time.Duration) {
	start, fit := time.Now(), Within(f, look, scale, 300, 100)
	p := Picture{Frame: f, Theme: look, You: 1, Motion: &Motion{}}
	p.Motion.Observe(before, start.Add(-time.Second))
	for now := start; !now.IsZero(); {
		g := grid.New(fit.W, fit.H)
		p.Motion.Observe(f, now)
		pictures, took = append(pictures, g), now.Sub(start)
		now = p.Draw(g, 0, 0, fit)
	}
	return pictures, took
}

// pixelsOf lists the board's pixels of one colour.
func pixelsOf(g *grid.Grid, color grid.Color) (pixels []protocol.Cell) {
	for y := range 2 * g.Bounds().H {
		for x := range g.Bounds().W {
			c := g.At(x, y/2)
			if lit := c.Text == "▄" && y%2 == 1; lit && c.Style.FG == color || !lit && c.Style.BG == color {
				pixels = append(pixels, protocol.Cell{X: x - 1, Y: y - 2})
			}
		}
	}
	return pixels
}

func TestAGlidingHeadHasItsEyesInItsTrueCell(t *testing.T) {
	for scale := drawnScale; scale <= maxScale; scale++ {
		pupil := colorful.Color(theme.Colors().Black)
		if scale < 5 {
			pupil = colorful.Color(theme.Colors().White)
		}
		for _, tickMS := range []int{120, 500} {
			for _, dir := range []protocol.Dir{protocol.Up, protocol.Right, protocol.Down} {
				before := oneSnake(tickMS, dir, protocol.Cell{X: 5, Y: 5}, protocol.Cell{X: 4, Y: 5}, protocol.Cell{X: 3, Y: 5})
				f := stepped(before)
				pictures, took := film(before, f, colorful, scale)
				first, last := pixelsOf(pictures[0], pupil), pixelsOf(pictures[len(pictures)-1], pupil)
				if slices.Equal(first, last) || took.Milliseconds() >= int64(tickMS) {
					t.Errorf("at scale %d the eyes go from %v to %v in %v", scale, first, last, took)
				}
				for _, g := range pictures {
					var sum protocol.Cell
					eyes := pixelsOf(g, pupil)
					for _, pixel := range eyes {
						sum.X, sum.Y = sum.X+pixel.X, sum.Y+pixel.Y
					}
					if seen := (protocol.Cell{X: sum.X / len(eyes) / scale, Y: sum.Y / len(eyes) / scale}); seen != f.Snakes[0].Body[0] {
						t.Errorf("at scale %d, going %s, the head is seen in %v", scale, dir, seen)
					}
				}
			}
		}
	}
}

func TestEatingCrashingAndWinningShowBrieflyAndHideNothing(t *testing.T) {
	before := oneSnake(60, protocol.Right, protocol.Cell{X: 5, Y: 5}, protocol.Cell{X: 4, Y: 5})
	for i := range 12 {
		before.Food = append(before.Food, protocol.Food{X: i, Y: 4, Size: 1})
	}
	for event, happen := range map[string]func(*protocol.Frame){
		"eating":  func(f *protocol.Frame) { f.Snakes[0].Score++ },
		"winning": func(f *protocol.Frame) { f.Winners = []int{1} },
		"crashing": func(f *protocol.Frame) {
			f.Snakes[0] = protocol.Snake{Seat: f.Snakes[0].Seat, Death: protocol.Death{Cause: protocol.CauseTrap, At: protocol.Cell{X: 6, Y: 5}}}
		},
	} {
		f := stepped(before)
		happen(f)
		for _, scale := range []int{HalfBlocks, Glyphs, 5} {
			pictures, took := film(before, f, colorful, scale)
			still, _ := film(f, f, colorful, scale)
			if !differ(pictures[0], still[0]) || differ(pictures[len(pictures)-1], still[0]) || took > time.Second {
				t.Errorf("%s at scale %d is not shown, or is for too long (%v)", event, scale, took)
			}
			fruit := colorful.Color(theme.Colors().Fruit)
			for _, g := range pictures {
				if scale != HalfBlocks && !slices.Equal(pixelsOf(g, fruit), pixelsOf(still[0], fruit)) {
					t.Errorf("%s at scale %d hides food", event, scale)
				}
			}
		}
	}
}

func differ(a, b *grid.Grid) bool {
	for i := range a.Bounds().W * a.Bounds().H {
		if x, y := i%a.Bounds().W, i/a.Bounds().W; a.At(x, y) != b.At(x, y) {
			return true
		}
	}
	return false
}

func TestFoodFillsMostOfItsCellAtEveryScale(t *testing.T) {
	f := oneSnake(120, protocol.Right, protocol.Cell{})
	f.Food = []protocol.Food{{X: 5, Y: 5, Size: 1}}
	for scale := HalfBlocks; scale <= maxScale; scale++ {
		pictures, _ := film(f, f, colorful, scale)
		if lit := len(pixelsOf(pictures[0], colorful.Color(theme.Colors().Fruit))); 5*lit < 3*scale*scale {
			t.Errorf("at scale %d it has %d pixels", scale, lit)
		}
	}
}
