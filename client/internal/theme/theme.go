// Package theme fits the palette, and characters, to what a terminal can show.
package theme

import (
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
)

// Depth is how many colours may be used.
type Depth int

// Basic is the eight colours of the oldest colour terminals.
const (
	Mono Depth = iota
	Basic
	Rich
)

// Background is what the terminal's own background is known to be.
type Background int

// On an Unknown background only colours that suit both are used.
const (
	Unknown Background = iota
	Dark
	Light
)

// A Theme never paints the terminal's own background over.
type Theme struct {
	Depth      Depth
	Background Background
	ASCII      bool
}

// Color is the nearest to c that the terminal may show.
func (t Theme) Color(c palette.Color) grid.Color {
	switch {
	case t.Depth == Rich && c.Numbered != 0:
		return grid.Index(c.Numbered)
	case t.Depth == Rich:
		return grid.RGB(c.R, c.G, c.B)
	case t.Depth == Basic && c.Basic != 0:
		return grid.Index(c.Basic)
	}
	return grid.Default
}

// Ink is text in the shade that suits the background.
func (t Theme) Ink(ink palette.Ink) grid.Style {
	return grid.Style{FG: t.Color([...]palette.Color{Unknown: ink.Either, Dark: ink.Dark, Light: ink.Light}[t.Background])}
}

// Colors are the palette's colours for terminals.
func Colors() *palette.Terminal { return &palette.Get().Terminal }

// Accent is the product's own green.
func (t Theme) Accent() grid.Style { return t.Ink(Colors().Accent) }

// Gold marks winners and records.
func (t Theme) Gold() grid.Style { return t.Ink(Colors().Gold).Bolder() }

// Danger marks crashes and errors.
func (t Theme) Danger() grid.Style { return t.Ink(Colors().Danger) }

// Quiet is for text that matters less.
func (t Theme) Quiet() grid.Style { return t.Ink(Colors().Quiet) }

// Faint is for lines and dots that should barely show.
func (t Theme) Faint() grid.Style { return t.Ink(Colors().Faint) }

// Strong is for text that matters more.
func (Theme) Strong() grid.Style { return grid.Style{Bold: true} }

// Selected marks the chosen row of a list.
func (t Theme) Selected() grid.Style {
	if t.Depth == Rich {
		return grid.Style{FG: t.Color(Colors().White), BG: t.Color(Colors().Selected), Bold: true}
	}
	return grid.Style{FG: t.Accent().FG, Reverse: true, Bold: true}
}

// Logo is the colour of one row of the block letters, from the top.
func (t Theme) Logo(row int) grid.Style {
	if t.Depth != Rich {
		return t.Accent()
	}
	shades := Colors().Logo
	return t.Ink(shades[min(row, len(shades)-1)])
}

// Filled is style for a full block. Its background fills the gaps that many
// fonts leave between blocks.
func (t Theme) Filled(style grid.Style) grid.Style {
	if t.Depth == Rich && !t.ASCII {
		style.BG = style.FG
	}
	return style
}

// Pick returns fancy, or plain where only ASCII can be shown.
func (t Theme) Pick(fancy, plain string) string {
	if t.ASCII {
		return plain
	}
	return fancy
}

// Solid is the border of dialogs and of boards with a wall around them.
func (t Theme) Solid() grid.Border { return t.border(t.Pick("─", "-"), t.Pick("│", "|")) }

// Dashed is the border of a board that goes on past it.
func (t Theme) Dashed() grid.Border { return t.border(t.Pick("╌", "."), t.Pick("╎", ":")) }

func (t Theme) border(across, down string) grid.Border {
	return grid.Border{
		Across: across, Down: down,
		TopLeft: t.Pick("╭", "+"), TopRight: t.Pick("╮", "+"), BottomLeft: t.Pick("╰", "+"), BottomRight: t.Pick("╯", "+"),
	}
}

// Plain returns the ASCII stand-in for punctuation that texts use, and any
// other character unchanged.
func Plain(char string) string {
	switch char {
	case "·", "─":
		return "-"
	case "…":
		return "~"
	case "×":
		return "x"
	case "←", "‹":
		return "<"
	case "→", "›":
		return ">"
	case "↑":
		return "^"
	case "↓":
		return "v"
	case "★", "✓":
		return "*"
	}
	return char
}
