package screen

import (
	"cmp"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
)

// share shows links on lines of their own, and leaves the mouse to the terminal,
// so that they can be selected where it does not let a program copy.
type share struct {
	app *App
	// copied says that the first of them is on the clipboard.
	title, copied string
	links         []string
}

// copying copies the first link that is not empty.
func copying(a *App, name string, links ...string) command {
	s := &share{a, a.say("invite.link"), a.say("invite.copied"), links}
	return on(name, a.say("hint.copy"), s.copy, a.free("c", "y")...).when(cmp.Or(links...) != "")
}

func (s *share) copy() {
	if s.app.clipboard = cmp.Or(s.links...); s.app.settings.HideInvitation {
		s.app.tell(s.copied)
	} else {
		s.app.open(s)
	}
}

func (s *share) controls() controls {
	back := s.app.back("share/back", s)
	back.keys = append(back.keys, "enter")
	return controls{commands: []command{back}}
}

func (s *share) draw(c *ui.Canvas) {
	r := c.Page(s.title, "", s.app.hintsOf(s)...)
	r = c.Paragraph(r, c.Sentences(s.copied, c.Say("invite.select")), c.Quiet())
	for _, link := range s.links {
		if grid.Width(link) > r.W { // words before a link must not make it break
			link = strings.Replace(link, " http", "\nhttp", 1)
		}
		if link != "" {
			r = c.Paragraph(r.Below(1), link, c.Accent())
		}
	}
}
