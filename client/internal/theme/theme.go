// Package theme chooses colours and characters that suit a terminal.
package theme

import "snake.example/snake/client/internal/grid"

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

// The basic colours. Black and white are left out: either may be the background.
const (
	none = iota
	red
	green
	yellow
	blue
	magenta
	cyan
)

// Color picks a numbered colour for a Rich terminal, else a basic one or none.
func (t Theme) Color(rich, basic uint8) grid.Color {
	switch {
	case t.Depth == Rich:
		return grid.Index(rich)
	case t.Depth == Basic && basic != none:
		return grid.Index(basic)
	}
	return grid.Default
}

func (t Theme) ink(unknown, dark, light, basic uint8) grid.Style {
	return grid.Style{FG: t.Color([...]uint8{unknown, dark, light}[t.Background], basic)}
}

// Accent is the product's own green.
func (t Theme) Accent() grid.Style { return t.ink(35, 42, 28, green) }

// Gold marks winners and records.
func (t Theme) Gold() grid.Style { return t.ink(172, 220, 130, yellow).Bolder() }

// Danger marks crashes and errors.
func (t Theme) Danger() grid.Style { return t.ink(196, 203, 160, red) }

// Quiet is for text that matters less.
func (t Theme) Quiet() grid.Style { return t.ink(244, 246, 242, none) }

// Faint is for lines and dots that should barely show.
func (t Theme) Faint() grid.Style { return t.ink(243, 238, 251, none) }

// Strong is for text that matters more.
func (Theme) Strong() grid.Style { return grid.Style{Bold: true} }

// Selected marks the chosen row of a list.
func (t Theme) Selected() grid.Style {
	if t.Depth == Rich {
		return grid.Style{FG: grid.Index(231), BG: grid.Index(29), Bold: true}
	}
	return grid.Style{FG: t.Accent().FG, Reverse: true, Bold: true}
}

// Logo is the colour of one row of the block letters, from the top.
func (t Theme) Logo(row int) grid.Style {
	shades := [...]uint8{112, 76, 40, 35, 36, 30}
	if t.Background == Light {
		shades = [...]uint8{70, 34, 28, 29, 30, 23}
	}
	return grid.Style{FG: t.Color(shades[min(row, len(shades)-1)], green)}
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
