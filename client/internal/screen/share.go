package screen

import (
	"cmp"

	"snake.example/snake/client/internal/ui"
)

// share shows links on lines of their own, and leaves the mouse to the terminal,
// so that they can be selected where it does not let a program copy.
type share struct {
	app   *App
	links []string
}

// copying copies the first link that is not empty.
func copying(a *App, name string, links ...string) command {
	return on(name, a.say("hint.copy"), func() {
		if a.clipboard = cmp.Or(links...); a.settings.HideInvitation {
			a.tell(a.say("invite.copied"))
		} else {
			a.open(&share{a, links})
		}
	}, a.free("c", "y")...).when(cmp.Or(links...) != "")
}

func (s *share) controls() controls {
	back := s.app.back("share/back", s)
	back.keys = append(back.keys, "enter")
	return controls{commands: []command{back}}
}

func (s *share) draw(c *ui.Canvas) {
	r := c.Page(c.Say("invite.link"), "", s.app.hintsOf(s)...)
	r = c.Paragraph(r, c.Sentences(c.Say("invite.copied"), c.Say("invite.select")), c.Quiet())
	for _, link := range s.links {
		if link != "" {
			r = c.Paragraph(r.Below(1), link, c.Accent())
		}
	}
}
