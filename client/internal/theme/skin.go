package theme

import (
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
)

// Skins is the number of seats that anyone tells apart at a glance. More are a crowd.
const Skins = 8

// A Skin is how one seat's snake looks.
type Skin struct {
	// Body is one cell, two columns wide, in Style.
	Body  string
	Style grid.Style
	// Color is the snake's colour, and Tip a shade of it for a head too small
	// for a face.
	Color, Tip grid.Color
	// Band is the colour of every other cell, which for most seats is Color.
	Band grid.Color
	// Face is the style of the head, and of a label on the snake's colour.
	Face grid.Style
}

// Seat returns the colour that goes with a seat's colour number.
func (t Theme) Seat(number int) palette.Color {
	seat := palette.Get().Seat(number)
	if seat.OnLight != nil && t.Background == Light {
		return *seat.OnLight
	}
	return seat.Color
}

// Skin returns the look of a seat's colour number.
func (t Theme) Skin(number int) Skin {
	seat, color := palette.Get().Seat(number), t.Color(t.Seat(number))
	skin := Skin{
		Body: t.Pick(seat.Text, seat.ASCII), Style: grid.Style{FG: color},
		Color: color, Tip: t.Color(seat.Tip), Band: color,
		Face: grid.Style{FG: color, Reverse: true, Bold: true},
	}
	if t.Depth == Rich {
		if seat.Band != nil {
			skin.Band = t.Color(*seat.Band)
		}
		skin.Face = grid.Style{FG: t.Color(Colors().Black), BG: color, Bold: true}
		if !t.ASCII {
			// The background fills the gaps that many fonts leave between blocks.
			skin.Body, skin.Style.BG = "██", color
		}
	}
	return skin
}

// Banded is the skin as it looks on a band.
func (s Skin) Banded() Skin {
	if s.Band == s.Color {
		return s
	}
	if s.Style.FG, s.Color = s.Band, s.Band; s.Body == "██" {
		s.Style.BG = s.Band
	}
	return s
}

// OwnFace is the head of a snake that is steered from this keyboard.
func (Theme) OwnFace() grid.Style { return grid.Style{Reverse: true, Bold: true} }

// OwnSkin is for finding oneself in a crowd or a team: the terminal's own ink, which
// no other snake has, with bands of the seat's colour. The second player on a
// keyboard has another pattern.
func (t Theme) OwnSkin(number int, second bool) Skin {
	body := t.Pick("▓▓", "HH")
	if second {
		body = "NN"
	}
	if t.Depth == Rich {
		body = t.Pick("██", body)
	}
	return Skin{Body: body, Face: t.OwnFace(), Band: t.Color(t.Seat(number))}
}
