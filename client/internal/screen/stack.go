package screen

import (
	"slices"

	"snake.example/snake/client/internal/ui"
)

// A screen's controls are in force while it is on top.
type screen interface {
	draw(c *ui.Canvas)
	controls() controls
}

// A dialog is a screen that leaves the one below it in view.
type dialog interface{ floats() }

// screens lie on each other, with the main menu at the bottom.
type screens struct {
	stack []screen
	// done ends the client.
	done bool
}

func (all *screens) top() screen { return all.stack[len(all.stack)-1] }

func (all *screens) open(s screen) { all.stack = append(all.stack, s) }

func (all *screens) isOpen(s screen) bool { return slices.Contains(all.stack, s) }

// close takes s and whatever is above it off the stack.
func (all *screens) close(s screen) {
	if i := slices.Index(all.stack, s); i >= 0 {
		all.stack = slices.Delete(all.stack, i, len(all.stack))
	}
	all.done = all.done || len(all.stack) == 0
}

func (all *screens) closeAbove(s screen) {
	if i := slices.Index(all.stack, s); i >= 0 {
		all.stack = all.stack[:i+1]
	}
}

func (all *screens) backToMenu() { all.stack = all.stack[:1] }

// drawStack shows the topmost whole screen, and over it the topmost dialog.
func (all *screens) drawStack(c *ui.Canvas) {
	var floating []screen
	for _, s := range slices.Backward(all.stack) {
		if _, floats := s.(dialog); !floats {
			s.draw(c)
			break
		}
		floating = append(floating, s)
	}
	if len(floating) > 0 {
		c.Targets = nil
		floating[0].draw(c)
	}
}
