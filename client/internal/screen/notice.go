package screen

import (
	"time"

	"snake.example/snake/client/internal/ui"
)

const noticeTime = 5 * time.Second

// A notice is a line that covers the hints for a moment.
type notice struct {
	text  string
	bad   bool
	until time.Time
	// stays keeps it through keys, for a player who is busy steering.
	stays bool
}

func (n *notice) tell(text string) { *n = notice{text: text, until: time.Now().Add(noticeTime)} }

func (n *notice) warn(text string) {
	n.tell(text)
	n.bad = true
}

// announce is warn for what no key has asked for, so that none dismisses it.
func (n *notice) announce(text string) {
	n.warn(text)
	n.stays = true
}

func (n *notice) dismissNotice() {
	if !n.stays {
		*n = notice{}
	}
}

func (n *notice) draw(c *ui.Canvas) {
	if n.text == "" || !c.Now.Before(n.until) {
		return
	}
	style := c.Accent()
	if n.bad {
		style = c.Danger()
	}
	c.Notice(n.text, style.Bolder())
	c.RedrawAt(n.until)
}

func (n *notice) hasNotice() bool { return n.text != "" }
