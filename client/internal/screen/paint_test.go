package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client/internal/grid"
)

// painted is a picture with its colours: to the right of each row stands a
// letter for each cell's style, and below them what the letters mean.
func painted(g *grid.Grid) string {
	const letters = " abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	var picture strings.Builder
	styles := []grid.Style{{}}
	for y := range g.Bounds().H {
		var text, paint strings.Builder
		for x := range g.Bounds().W {
			cell := g.At(x, y)
			if !slices.Contains(styles, cell.Style) {
				styles = append(styles, cell.Style)
			}
			text.WriteString(cell.Text)
			paint.WriteByte(letters[slices.Index(styles, cell.Style)])
		}
		fmt.Fprintln(&picture, strings.TrimRight(text.String()+" |"+paint.String(), " "))
	}
	for i := 1; i < len(styles); i++ {
		fmt.Fprintf(&picture, "%c: %s\n", letters[i], describe(styles[i]))
	}
	return picture.String()
}

func describe(style grid.Style) string {
	words := colorName(style.FG)
	if style.BG != grid.Default {
		words += " on " + colorName(style.BG)
	}
	if style.Bold {
		words += ", bold"
	}
	if style.Reverse {
		words += ", reversed"
	}
	return words
}

// colorName spells a colour as the palette does, unless the terminal chooses its shade.
func colorName(c grid.Color) string {
	basic := []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}
	if number, ok := c.Index(); ok && number < len(basic) {
		return basic[number]
	} else if ok {
		return fmt.Sprintf("#%06x", tcell.PaletteColor(number).Hex())
	} else if exact, ok := c.Hex(); ok {
		return fmt.Sprintf("#%06x", exact)
	}
	return "ink"
}
