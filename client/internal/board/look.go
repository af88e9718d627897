package board

import (
	"snake.example/snake/client/internal/grid"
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
	mode string
	// ground lies behind everything on the board.
	ground grid.Color
}

// Colours by their Rich and Basic numbers.
type shade struct{ rich, basic uint8 }

func (l look) paint(s shade) grid.Color { return l.Color(s.rich, s.basic) }

func newLook(t theme.Theme, mode string) look {
	l := look{Theme: t, mode: mode}
	switch {
	case t.Depth != theme.Rich:
	case mode == "pond":
		l.ground = grid.RGB(28, 115, 119)
	case mode == "garden":
		l.ground = grid.Index(22)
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
	switch {
	case l.mode == "garden" && l.Depth != theme.Mono:
		t.text, t.style.FG = l.Pick("■ ", ". "), l.paint(shade{28, 2})
	case l.mode == "pond":
		if c.X%4 == 1 && c.Y%4 == (c.X/4%2)*2 {
			t.text, t.style.FG = "~ ", l.paint(shade{73, 6})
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
	return l.block("[]", grid.Index(243))
}

func (l look) hazard() tile {
	t := l.glyph("░░", "::", l.paint(shade{131, 1}))
	if l.Depth == theme.Rich {
		t.pixel = grid.Index([...]uint8{95, 52, 224}[l.Background])
	}
	return t
}

func (l look) trap() tile {
	t := l.glyph("><", "><", l.paint(shade{165, 5}))
	t.style.Bold = true
	return t
}

func (l look) crash() tile {
	t := tile{"XX", grid.Style{FG: l.Danger().FG, Reverse: true, Bold: true}, ink}
	if l.Depth == theme.Rich {
		t.style = grid.Style{FG: grid.Index(231), BG: grid.Index(196), Bold: true}
	}
	return t
}

func (l look) food(f protocol.Food) tile {
	t := l.glyph("()", "()", l.Danger().FG)
	switch l.mode {
	case "classic":
		t.text = l.Pick("⊙ ", "()")
	case "garden":
		t = l.glyph("● ", "()", l.paint(shade{210, 1}))
	case "pond":
		shades := [...]shade{{203, 1}, {215, 3}, {227, 3}, {213, 5}, {183, 5}, {231, 6}, {208, 1}}
		t = l.block("()", l.paint(shades[scatter(f.X, f.Y)%len(shades)]))
	}
	t.style.Bold = true
	return t
}

// segment is the cell of a snake that is i cells behind its head. A snake
// alone on a classic's board wears that game's look, and otherwise its seat's.
func (l look) segment(skin theme.Skin, alone bool, i, round int) tile {
	switch {
	case l.mode == "pond" && alone:
		return l.glyph("● ", "O ", l.paint(shade{83, 2}))
	case l.mode == "garden" && alone:
		return l.glyph("★ ", "* ", l.paint(shade{226, 3}))
	case l.mode == "classic" && alone:
		shades := [...]shade{{40, 2}, {44, 6}, {33, 4}, {99, 4}, {170, 5}, {205, 5}, {208, 3}, {178, 3}, {112, 2}, {37, 6}}
		return l.block("##", l.paint(shades[scatter(i, round)%len(shades)]))
	case l.mode == "traps" && alone:
		return l.block("##", l.paint([...]shade{{35, 2}, {29, 2}}[i/2%2]))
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
		t.style, t.pixel = grid.Style{FG: grid.Index(16), BG: grid.Index(231), Bold: true}, grid.Index(231)
	}
	if alone && (l.mode == "pond" || l.mode == "garden") {
		return l.glyph([...]string{"▲ ", "► ", "▼ ", "◄ "}[way], t.text, l.paint(shade{230, 0}))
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
