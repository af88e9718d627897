package screen

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client/internal/grid"
)

// painted is a picture with its colours: to the right of each row stands a
// letter for each cell's style, and below them what the letters mean.
func painted(g *grid.Grid) string {
	letters := []rune(" abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
	for letter := 'À'; letter <= 'ſ'; letter++ {
		letters = append(letters, letter)
	}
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
			paint.WriteRune(letters[slices.Index(styles, cell.Style)])
		}
		row := strings.TrimRight(text.String()+" |"+paint.String(), " ")
		if g.Bounds().W > 80 {
			row = counted(row)
		}
		fmt.Fprintln(&picture, row)
	}
	for i := 1; i < len(styles); i++ {
		fmt.Fprintf(&picture, "%c: %s\n", letters[i], describe(styles[i]))
	}
	return picture.String()
}

// counted keeps a large picture short, by writing a run such as "aaaaaaaa" as "a{8}".
func counted(row string) string {
	const shortestRun = 6
	var short strings.Builder
	for row != "" {
		char, _ := utf8.DecodeRuneInString(row)
		rest := strings.TrimLeft(row, string(char))
		run := row[:len(row)-len(rest)]
		if n := utf8.RuneCountInString(run); n >= shortestRun {
			run = fmt.Sprintf("%c{%d}", char, n)
		}
		short.WriteString(run)
		row = rest
	}
	return short.String()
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
