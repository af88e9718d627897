package palette

import "encoding/json"

const defaultLook = "default"

// A Look is what makes a mode's board itself. In the file, a mode's look holds
// only what differs from the default one.
type Look struct {
	Ground, PatternColor, BorderColor Color
	// Pattern, Border, Snake and Food name shapes that the browser draws, and a
	// terminal with large cells.
	Pattern, Border, Snake, Food string
	// SoloColor, if set, takes the seat's place for a snake that is alone.
	SoloColor *Color
	// SampleFoodSize is the side of the food in a menu's preview, if not 1.
	SampleFoodSize int
	// Follow keeps the view on one snake even where the whole board would fit.
	Follow bool
	// Preview is the little board that stands for the mode in the browser's menus.
	Preview  json.RawMessage
	Terminal TerminalLook
}

// A TerminalLook is a Look in characters. Whatever is nil is drawn plainly.
type TerminalLook struct {
	// Ground covers the terminal's own background.
	Ground *Color
	Floor  *Floor
	Food   *Sprite
	// Solo is the body of a snake that is alone.
	Solo *Sprite
	// Fence is a border made of whole cells.
	Fence *Sprite
}

// A Floor is a glyph on every free cell, or, if Sparse, on a few.
type Floor struct {
	Glyph
	Color  Color
	Sparse bool
}

// A Sprite is a glyph, or a solid block if its Text is empty. Its Colors are
// scattered, or else take turns in stripes of Stripe cells.
type Sprite struct {
	Glyph
	Colors []Color
	Stripe int
}

// Look returns a mode's own look, or the default one.
func (p *Palette) Look(mode string) *Look {
	if look, found := p.looks[mode]; found {
		return look
	}
	return p.looks[defaultLook]
}
