package scene

import (
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

func rising(f *protocol.Frame) bool { return f.Goal.Rise != protocol.Rise{} }

// paceStyle turns gold once the pace can rise no further.
func paceStyle(c *ui.Canvas, f *protocol.Frame) grid.Style {
	if f.TickMS <= f.Goal.Rise.FloorMS {
		return c.Gold()
	}
	return c.Accent()
}

// paceBar is the way from the first pace to the fastest, in cells a second.
func paceBar(c *ui.Canvas, f *protocol.Frame, width int) ui.Line {
	rise := f.Goal.Rise
	return c.Bar(width, (rise.StartMS-f.TickMS)*rise.FloorMS, (rise.StartMS-rise.FloorMS)*f.TickMS, paceStyle(c, f))
}

// paceDetail is for the header, where no sidebar shows the pace.
func paceDetail(c *ui.Canvas, f *protocol.Frame) ui.Line {
	return ui.Styled(c.Say("pace.title")+" "+c.Pace(f.TickMS), paceStyle(c, f))
}
