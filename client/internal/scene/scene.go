// Package scene draws a room in each of its phases, live or replayed. It takes
// no keys and keeps no state.
package scene

import (
	"cmp"

	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A Scene is a frame and what the viewer knows besides.
type Scene struct {
	Frame *protocol.Frame
	// You is the viewer's snake, and Followed the one that the view stays on.
	You, Followed int
	// Focus is the middle of a view that shows only part of the board.
	Focus protocol.Cell
	// Label points out the followed snake.
	Label string
	// Second is another player at the same keyboard, if their ID is not 0.
	Second Second
	// Distant is for an audience across a room. CloseUp then shows only the part
	// around Focus.
	Distant, CloseUp bool
	// Crashes are this round's latest, oldest first.
	Crashes []Crash
	// Motion is nil for a still picture.
	Motion *board.Motion
	// Ghosts are earlier runs of a course, and Ahead how many ticks past the Frame
	// they and the viewer's snake are drawn.
	Ghosts []Ghost
	Ahead  int
	// Best is the viewer's record before this round, or 0.
	Best int

	Title string
	// Goal comes before the Details, in play.
	Goal string
	// Details go to the right of the title, the most needed first.
	Details []ui.Line
	Hints   []ui.Hint
	// Alert is a warning, and Marks are small facts such as that the round is
	// unranked. In play they lie on the board's upper and lower edge.
	Alert string
	// Status says where the viewer stands, if they have no part in the round.
	Status string
	Marks  []string
	// Note takes the place of the hints.
	Note ui.Line
}

// A Second has a snake, a view and a label as a Scene's viewer has.
type Second struct {
	ID    int
	Focus protocol.Cell
	Label string
}

// yours reports whether a snake is steered from the viewer's keyboard.
func (s *Scene) yours(id int) bool { return id != 0 && (id == s.You || id == s.Second.ID) }

// marked reports whether a snake is one that the viewer keeps an eye on.
func (s *Scene) marked(id int) bool { return id != 0 && (id == s.Followed || id == s.Second.ID) }

func (s *Scene) picture(c *ui.Canvas) board.Picture {
	p := board.Picture{
		Frame: s.Frame, Theme: c.Theme, Focus: s.Focus, Motion: s.Motion,
		You: cmp.Or(s.You, s.Followed), Label: s.Label, Second: s.Second.ID, SecondLabel: s.Second.Label,
	}
	for _, g := range s.Ghosts {
		p.Ghosts = append(p.Ghosts, g.Ghost)
	}
	for _, crash := range s.Crashes {
		// In a crowd, marks would be mistaken for things to avoid.
		if crash.freshIn(s.Frame) && (!s.crowded() || s.concerns(crash)) {
			p.Crashes = append(p.Crashes, crash.Snake.Death.At)
		}
	}
	return p
}

func (s *Scene) concerns(crash Crash) bool {
	return s.Distant || s.marked(crash.Snake.ID) || s.marked(crash.Snake.Death.By)
}

// crowded reports whether the scores are a top ten rather than a full list.
func (s *Scene) crowded() bool {
	return palette.Get().Look(s.Frame.Mode).Follow || len(s.Frame.Snakes) > topRanks
}

func (s *Scene) frame(c *ui.Canvas, stage grid.Rect) {
	c.Header(stage, s.Title, s.Details...)
	if s.Note != nil {
		c.Foot(stage, s.Note)
	} else {
		c.Foot(stage, c.Hints(stage.W-2, s.Hints...))
	}
}

// swatch is a cell of a snake's body, to tell whose it is.
func (s *Scene) swatch(c *ui.Canvas, snake *protocol.Snake) ui.Line {
	return Swatch(board.Picture{Frame: s.Frame, Theme: c.Theme, You: cmp.Or(s.You, s.Followed), Second: s.Second.ID}.Skin(snake))
}

// Swatch is one cell that shows a skin, and its band if it has one.
func Swatch(skin theme.Skin) ui.Line {
	if skin.Band == skin.Color {
		return ui.Styled(skin.Body, skin.Style)
	}
	half := len(skin.Body) / 2
	return ui.Styled(skin.Body[:half], skin.Style).Add(skin.Body[half:], skin.Banded().Style)
}

// tag says in a word what is special about a seat.
func (s *Scene) tag(c *ui.Canvas, snake *protocol.Snake) ui.Span {
	switch {
	case snake.Away:
		return ui.Span{Text: c.Say("badge.away"), Style: c.Danger()}
	case s.yours(snake.ID):
		return ui.Span{Text: c.Say("badge.you"), Style: c.Accent().Bolder()}
	case snake.Level > 0:
		return ui.Span{Text: c.Say("badge.level", "level", snake.Level), Style: c.Quiet()}
	case snake.Bot:
		return ui.Span{Text: c.Say("badge.bot"), Style: c.Quiet()}
	}
	return ui.Span{}
}
