package board

import (
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A tile is one board cell, in glyphs and as one pixel.
type tile struct {
	// text is two columns wide.
	text  string
	style grid.Style
	// single keeps text from being repeated over a larger cell.
	single bool
	// pixel is a colour, ink, or empty.
	pixel grid.Color
}

// A look is what makes one mode's board itself.
type look struct {
	theme.Theme
	*palette.TerminalLook
	// shapes names what a drawing is made of.
	shapes *palette.Look
	// ground lies behind every tile.
	ground grid.Color
}

func newLook(t theme.Theme, mode string) look {
	shapes := palette.Get().Look(mode)
	l := look{Theme: t, TerminalLook: &shapes.Terminal, shapes: shapes}
	if l.Ground != nil && t.Depth == theme.Rich {
		l.ground = t.Color(*l.Ground)
	}
	return l
}

// onGround picks the shade for a drawing, whose ground is light only on a light terminal.
func (l look) onGround(c palette.Ink) palette.Color {
	if l.Background == theme.Light && l.Ground == nil {
		return c.Light
	}
	return c.Dark
}

func (l look) floorColors() (ground, pattern palette.Color) {
	if l.Ground != nil && l.Floor != nil {
		return *l.Ground, l.Floor.Color
	}
	return l.onGround(theme.Colors().Ground), l.onGround(theme.Colors().Pattern)
}

func (l look) borderColor() grid.Color {
	if l.Fence != nil {
		return l.sprite(l.Fence, 0).style.FG
	}
	return l.Color(l.shapes.BorderColor.Rounded())
}

// glyph is a tile that lets the ground show around it.
func (l look) glyph(fancy, plain string, color grid.Color) tile {
	return tile{text: l.Pick(fancy, plain), style: grid.Style{FG: color, BG: l.ground}, pixel: pixelOf(color)}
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
	t := tile{text: "  ", single: true, style: grid.Style{BG: l.ground}, pixel: l.ground}
	// Dots help to line up a turn, and show motion when the view follows.
	dotted := c.X%2 == 1 && c.Y%2 == 1
	switch floor := l.Floor; {
	// Without colour, a glyph on every cell would hide the snake.
	case floor != nil && (floor.Sparse || l.Depth != theme.Mono):
		if !floor.Sparse || sparse(c) {
			t.text, t.style.FG = l.Pick(floor.Text, floor.ASCII), l.Color(floor.Color)
		}
	case dotted:
		t.text, t.style.FG = l.Pick("· ", ". "), l.Faint().FG
	}
	return t
}

// sparse picks one cell in sixteen, in staggered rows.
func sparse(c protocol.Cell) bool { return c.X%4 == 1 && c.Y%4 == (c.X/4%2)*2 }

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

func (l look) crash() grid.Style {
	if l.Depth == theme.Rich {
		return grid.Style{FG: l.Color(theme.Colors().White), BG: l.Color(theme.Colors().Crash), Bold: true}
	}
	return grid.Style{FG: l.Danger().FG, Reverse: true, Bold: true}
}

// food is lit from behind, since a glyph alone is fainter than any snake.
func (l look) food(f protocol.Food) tile {
	text, fruit, letters := "()", l.Color(theme.Colors().Fruit), theme.Colors().White
	switch own, known := palette.Get().Foods[f.Kind]; {
	case known:
		text, fruit, letters = l.Pick(own.Text, own.ASCII), l.Color(own.Color), theme.Colors().Black
	case l.Food == nil:
	case l.Food.Text != "":
		text = l.Pick(l.Food.Text, l.Food.ASCII)
	case l.Depth == theme.Rich && !l.ASCII:
		return l.sprite(l.Food, scatter(f.X, f.Y))
	}
	t := tile{text: text, style: grid.Style{FG: fruit, Reverse: true, Bold: true}, pixel: pixelOf(fruit)}
	if l.Depth == theme.Rich {
		t.style = grid.Style{FG: l.Color(letters), BG: fruit, Bold: true}
	}
	return t
}

func (l look) spark(s spark) tile {
	color := l.Color(l.onGround(theme.Colors().Gold))
	if s.seat == shards {
		color = l.Color(l.bonusColor(palette.Get().Foods[protocol.FoodShield]))
	} else if s.seat != gold {
		color = l.Theme.Skin(s.seat).Color
	}
	t := l.glyph("• ", ", ", color) // a star would pass for a golden fruit
	if s.dying {
		t = l.glyph("· ", ". ", color)
	}
	t.single, t.style.Bold = true, true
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
	return tile{text: skin.Body, style: skin.Style, pixel: pixelOf(skin.Color)}
}

// head shows where a snake points. The player's own is in the terminal's ink,
// which no other head is.
func (l look) head(skin theme.Skin, alone, own bool, dir protocol.Dir) tile {
	way := max(indexOf(dir), 0)
	t := tile{text: faceOf(dir), style: skin.Face, single: true, pixel: pixelOf(skin.Tip)}
	if own {
		t.style, t.pixel = l.OwnFace(), ink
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

func faceOf(dir protocol.Dir) string {
	return [...]string{`/\`, ":>", `\/`, "<:"}[max(indexOf(dir), 0)]
}

func indexOf(dir protocol.Dir) int {
	for i, d := range directions() {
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
