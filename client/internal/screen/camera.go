package screen

import (
	"slices"

	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A camera keeps a view that can't show the whole board on one snake.
type camera struct {
	followed int
	focus    protocol.Cell
	placed   bool
}

// track stays on the viewer's own snake, and else picks the leader.
func (cam *camera) track(f *protocol.Frame, you int) {
	present := func(s *protocol.Snake) bool { return s != nil && len(s.Body)+len(s.Entry) > 0 }
	if present(f.Snake(you)) {
		cam.followed = you
	} else if s := f.Snake(cam.followed); len(f.Snakes) > 0 && (s == nil || s.Benched) {
		cam.followed = scene.Standings(f)[0].ID
	}
	if s := f.Snake(cam.followed); present(s) {
		cam.focus, cam.placed = slices.Concat(s.Entry, s.Body[:min(len(s.Body), 1)])[0], true
	} else if !cam.placed || !f.Contains(cam.focus) {
		cam.focus = protocol.Cell{X: f.Width / 2, Y: f.Height / 2}
	}
}

// next moves on to another living snake.
func (cam *camera) next(f *protocol.Frame) {
	var living []int
	for _, s := range f.Snakes {
		if s.Alive {
			living = append(living, s.ID)
		}
	}
	cam.followed = ui.Cycle(living, cam.followed, 1)
}
