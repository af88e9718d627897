package board

import (
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A tile is one board cell, for both ways of drawing it.
type tile struct {
	// text is two columns wide.
	text  string
	style grid.Style
	// pixel fills half a character: a colour, ink, or empty.
	pixel grid.Color
}

const (
	empty grid.Color = grid.Default
	// ink is the terminal's own foreground, which shows on any background.
	ink grid.Color = 1
)

// A look is what makes one mode's board itself.
type look struct {
	theme.Theme
	*palette.TerminalLook
	// ground lies behind everything on the board.
	ground grid.Color
}

func newLook(t theme.Theme, mode string) look {
	l := look{Theme: t, TerminalLook: &palette.Get().Look(mode).Terminal}
	if l.Ground != nil && t.Depth == theme.Rich {
		l.ground = t.Color(*l.Ground)
	}
	return l
}

// glyph is a tile that lets the ground show around it.
func (l look) glyph(fancy, plain string, color grid.Color) tile {
	return tile{l.Pick(fancy, plain), grid.Style{FG: color, BG: l.ground}, pixelOf(color)}
}

// block is a tile filled with colour, or with plain where that can't be done.
func (l look) block(plain string, color grid.Color) tile {
	t := l.glyph("██", plain, color)
	if !l.ASCII && l.Depth == theme.Rich {
		t.style.BG = color
	}
	return t
}

// sprite is a tile of s, in the colour that turn comes to.
func (l look) sprite(s *palette.Sprite, turn int) tile {
	color := l.Danger().FG
	if len(s.Colors) > 0 {
		color = l.Color(s.Colors[turn%len(s.Colors)])
	}
	if s.Text == "" {
		return l.block(s.ASCII, color)
	}
	return l.glyph(s.Text, s.ASCII, color)
}

func pixelOf(color grid.Color) grid.Color {
	if color == grid.Default {
		return ink
	}
	return color
}

func (l look) floor(c protocol.Cell) tile {
	t := tile{text: "  ", style: grid.Style{BG: l.ground}, pixel: l.ground}
	// Dots help to line up a turn, and show motion when the view follows.
	dotted := c.X%2 == 1 && c.Y%2 == 1
	switch floor := l.Floor; {
	// Without colour, a glyph on every cell would hide the snake.
	case floor != nil && (floor.Sparse || l.Depth != theme.Mono):
		if !floor.Sparse || c.X%4 == 1 && c.Y%4 == (c.X/4%2)*2 {
			t.text, t.style.FG = l.Pick(floor.Text, floor.ASCII), l.Color(floor.Color)
		}
	case dotted:
		t.text, t.style.FG = l.Pick("· ", ". "), l.Faint().FG
	}
	return t
}

func (l look) wall() tile {
	if l.Depth != theme.Rich {
		return l.glyph("[]", "[]", grid.Default)
	}
	return l.block("[]", l.Color(theme.Colors().Wall))
}

func (l look) hazard() tile {
	t := l.glyph("░░", "::", l.Color(theme.Colors().Hazard))
	if l.Depth == theme.Rich {
		t.pixel = l.Ink(theme.Colors().HazardFill).FG
	}
	return t
}

func (l look) trap() tile {
	t := l.glyph("><", "><", l.Color(theme.Colors().Trap))
	t.style.Bold = true
	return t
}

func (l look) crash() tile {
	t := tile{"XX", grid.Style{FG: l.Danger().FG, Reverse: true, Bold: true}, ink}
	if l.Depth == theme.Rich {
		t.style = grid.Style{FG: l.Color(theme.Colors().White), BG: l.Color(theme.Colors().Crash), Bold: true}
	}
	return t
}

func (l look) food(f protocol.Food) tile {
	t := l.glyph("()", "()", l.Danger().FG)
	if l.Food != nil {
		t = l.sprite(l.Food, scatter(f.X, f.Y))
	}
	t.style.Bold = true
	return t
}

// segment is the cell of a snake that is i cells behind its head. A snake
// alone on a classic's board wears that game's look, and otherwise its seat's.
func (l look) segment(skin theme.Skin, alone bool, i, round int) tile {
	if alone && l.Solo != nil {
		if l.Solo.Stripe > 0 {
			return l.sprite(l.Solo, i/l.Solo.Stripe)
		}
		return l.sprite(l.Solo, scatter(i, round))
	}
	if skin.Style.BG == grid.Default {
		skin.Style.BG = l.ground
	}
	return tile{skin.Body, skin.Style, pixelOf(skin.Color)}
}

// head shows where a snake points. The player's own is in the terminal's ink,
// which no other head is.
func (l look) head(skin theme.Skin, alone, own bool, dir protocol.Dir) tile {
	way := max(indexOf(dir), 0)
	t := tile{[...]string{`/\`, ":>", `\/`, "<:"}[way], skin.Face, pixelOf(skin.Tip)}
	if own {
		t.style, t.pixel = l.OwnSkin().Face, ink
	}
	if own && l.ground != grid.Default {
		t.style, t.pixel = grid.Style{FG: l.Color(theme.Colors().Black), BG: l.Color(theme.Colors().White), Bold: true}, l.Color(theme.Colors().White)
	}
	// A square face would not suit a string of glyphs.
	if alone && l.Solo != nil && l.Solo.Text != "" {
		return l.glyph([...]string{"▲ ", "► ", "▼ ", "◄ "}[way], t.text, l.Color(theme.Colors().Pointer))
	}
	return t
}

func indexOf(dir protocol.Dir) int {
	for i, d := range [...]protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left} {
		if d == dir {
			return i
		}
	}
	return -1
}

// scatter looks random but is the same in every picture, so nothing flickers.
func scatter(a, b int) int {
	n := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca6b
	n = (n ^ n>>15) * 0x2c1b3c6d
	return int((n ^ n>>13) >> 8)
}
