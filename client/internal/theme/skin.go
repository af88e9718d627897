package theme

import "snake.example/snake/client/internal/grid"

// Skins is the number of seats that look different from each other.
const Skins = 8

// A Skin is how one seat's snake looks.
type Skin struct {
	// Body is one cell, two columns wide, in Style.
	Body  string
	Style grid.Style
	// Color is the snake's colour, and Tip a shade of it for a head too small
	// for a face.
	Color, Tip grid.Color
	// Face is the style of the head, and of a label on the snake's colour.
	Face grid.Style
}

// Skin returns the look of a seat's colour number. The eight colours were
// chosen to stay apart under the three kinds of colour blindness, and to show
// on black and on white.
func (t Theme) Skin(seat int) Skin {
	const black, white = 16, 231
	look := [Skins]struct {
		color, tip, face, basic uint8
		pattern, ascii          string
	}{
		{44, 30, black, cyan, "██", "##"},
		{178, 136, black, yellow, "▒▒", "@@"},
		{127, 213, white, magenta, "##", "%%"},
		{69, 25, black, blue, "@@", "=="},
		{209, 166, black, red, "==", "++"},
		{28, 77, white, green, "%%", "&&"},
		{57, 141, white, none, "++", "oo"},
		{161, 211, white, cyan, "oo", "$$"},
	}[seat%Skins]
	if seat%Skins == 0 && t.Background == Light {
		look.color, look.tip = 73, 23 // the bright cyan is faint on white
	}
	color := t.Color(look.color, look.basic)
	skin := Skin{
		Body: t.Pick(look.pattern, look.ascii), Style: grid.Style{FG: color},
		Color: color, Tip: t.Color(look.tip, look.basic),
		Face: grid.Style{FG: color, Reverse: true, Bold: true},
	}
	if t.Depth == Rich {
		skin.Face = grid.Style{FG: grid.Index(look.face), BG: color, Bold: true}
		if !t.ASCII {
			// The background fills the gaps that many fonts leave between blocks.
			skin.Body, skin.Style.BG = "██", color
		}
	}
	return skin
}

// OwnSkin is a ninth look, in the terminal's own ink, for finding oneself in
// a crowd where the eight repeat.
func (t Theme) OwnSkin() Skin {
	body := t.Pick("▓▓", "HH")
	if t.Depth == Rich {
		body = t.Pick("██", "HH")
	}
	return Skin{Body: body, Face: grid.Style{Reverse: true, Bold: true}}
}
