package animation

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"

	"snake.example/snake/protocol"
)

// The layout, in pixels.
const (
	margin       = 16
	headerHeight = 44
	panelWidth   = 170
	rowHeight    = 40
	// A board gets the largest cells that fit, in a space no smaller than the least.
	maxCellSide                   = 18
	maxBoardWidth, maxBoardHeight = 780, 520
	minBoardWidth, minBoardHeight = 320, 320
)

// A scene composes the pictures of one animation.
type scene struct {
	canvas
	script  Script
	letters *letters
	stage   image.Rectangle // the space for the board
}

func newScene(first *protocol.Frame, script Script) *scene {
	side := min(maxBoardWidth/first.Width, maxBoardHeight/first.Height, max(maxCellSide, minBoardHeight/first.Height))
	stage := image.Rect(0, 0, max(side*first.Width, minBoardWidth), max(side*first.Height, minBoardHeight)).Add(image.Pt(margin, headerHeight))
	whole := image.Rect(0, 0, stage.Max.X+margin+panelWidth+margin, stage.Max.Y+margin)
	return &scene{canvas: canvas{Paletted: image.NewPaletted(whole, newPalette())}, script: script, letters: newLetters(script.FontDirs), stage: stage}
}

// draw returns a picture that is valid until the next.
func (s *scene) draw(frame *protocol.Frame, at time.Duration) *image.Paletted {
	s.fill(s.Rect, page)
	side := min(s.stage.Dx()/frame.Width, s.stage.Dy()/frame.Height)
	spare := s.stage.Size().Sub(image.Pt(frame.Width, frame.Height).Mul(side))
	board{canvas: &s.canvas, frame: frame, origin: s.stage.Min.Add(spare.Div(2)), side: side}.draw()
	s.drawHeader(frame, at)
	s.drawStandings(frame)
	if frame.Phase == protocol.PhaseOver {
		s.drawVerdict(frame)
	}
	return s.Paletted
}

func (s *scene) drawHeader(frame *protocol.Frame, at time.Duration) {
	const baseline = 28
	x := s.write("SNAKE", margin, baseline, leaf) + margin
	s.write(s.letters.fit(s.script.Title(frame), s.stage.Max.X-x), x, baseline, quiet)
	clock := fmt.Sprintf("%d:%02d", int(at.Minutes()), int(at.Seconds())%60)
	s.write(clock, s.Rect.Max.X-margin-s.letters.width(clock), baseline, quiet)
}

func (s *scene) drawStandings(frame *protocol.Frame) {
	snakes := slices.DeleteFunc(slices.Clone(frame.Snakes), func(snake protocol.Snake) bool { return snake.Benched })
	slices.SortStableFunc(snakes, func(a, b protocol.Snake) int { return cmp.Compare(b.Score, a.Score) })
	left, right := s.stage.Max.X+margin, s.Rect.Max.X-margin
	for row, snake := range snakes[:min(len(snakes), s.stage.Dy()/rowHeight, 10)] {
		baseline, color := s.stage.Min.Y+row*rowHeight+16, white
		if slices.Contains(frame.Winners, snake.ID) {
			color = gold
		} else if !snake.Alive {
			color = quiet
		}
		score := strconv.Itoa(snake.Score)
		scoreLeft := right - s.letters.width(score)
		s.write(score, scoreLeft, baseline, color)
		s.write(s.letters.fit(snake.Name, scoreLeft-left-8), left, baseline, color)

		const radius = 3
		start, length := point{float64(left + radius), float64(baseline + 11)}, float64(panelWidth-2*radius)
		progress := float64(max(snake.Score, 0)) / float64(max(frame.Target, snakes[0].Score, 1))
		s.stroke(start, start.plus(length, 0), radius, checker)
		s.stroke(start, start.plus(max(length*progress, 2*radius), 0), radius, skin(snake.Color))
	}
}

func (s *scene) drawVerdict(frame *protocol.Frame) {
	var winners []string
	for _, snake := range frame.Snakes {
		if slices.Contains(frame.Winners, snake.ID) {
			winners = append(winners, snake.Name)
		}
	}
	verdict := s.letters.fit(s.script.Verdict(winners), s.stage.Dx()-6*margin)
	middle, half := s.stage.Min.Add(s.stage.Max).Div(2), s.letters.width(verdict)/2
	centre, reach := point{float64(middle.X), float64(middle.Y)}, float64(half+8)
	s.stroke(centre.plus(-reach, 0), centre.plus(reach, 0), 24, gold)
	s.stroke(centre.plus(-reach, 0), centre.plus(reach, 0), 22, page)
	s.write(verdict, middle.X-half, middle.Y+5, gold)
}

// write returns where the text ends.
func (s *scene) write(text string, x, baseline int, with ink) int {
	for _, r := range text {
		glyph := s.letters.glyph(r)
		for row := glyph.Rect.Min.Y; row < glyph.Rect.Max.Y; row++ {
			for column := glyph.Rect.Min.X; column < glyph.Rect.Max.X; column++ {
				s.paint(x+column, baseline+row, with, float64(glyph.AlphaAt(column, row).A)/0xff)
			}
		}
		x += glyph.advance
	}
	return x
}
