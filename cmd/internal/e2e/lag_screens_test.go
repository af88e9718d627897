package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"snake.example/snake/protocol"
)

// A lagScreen is a real client as a player meets it.
type lagScreen interface {
	// press types a key, by tmux's name for it.
	press(key string)
	// study is called once, while the snake runs to the right along that row.
	study(row int)
	// head returns the cell on which the own head is drawn, if it is in sight.
	head() (protocol.Cell, bool)
}

// A lagTerminal finds the head in the text of the screen.
type lagTerminal struct {
	t    *testing.T
	tmux *tmuxControl
	// Cell 0, 0 is drawn at corner, and each is that many columns wide.
	corner  protocol.Cell
	columns int
}

func openLagTerminal(t *testing.T, through *proxy, room string) lagScreen {
	term := startTerminal(t, 80, 24, clientEnv(t, "LC_ALL=C"), plainBinary(t, "snake-client"), through.Address, "--room", room, "--name", "ada")
	return &lagTerminal{t: t, tmux: term.control}
}

func (s *lagTerminal) press(key string) { s.tmux.Run("send-keys " + key) }

// asciiHead matches a snake's head in a terminal without Unicode.
var asciiHead = regexp.MustCompile(`/\\|:>|\\/|<:`)

// findHead returns the head's column and row. In the middle of a redrawing there
// may be none, or two.
func (s *lagTerminal) findHead() (protocol.Cell, bool) {
	var found []protocol.Cell
	for row, line := range s.tmux.Run("capture-pane -p") {
		for _, match := range asciiHead.FindAllStringIndex(line, -1) {
			found = append(found, protocol.Cell{X: utf8.RuneCountInString(line[:match[0]]), Y: row})
		}
	}
	if len(found) != 1 {
		return protocol.Cell{}, false
	}
	return found[0], true
}

// study learns where the board is by watching the head pass every cell of a row.
func (s *lagTerminal) study(row int) {
	rowByColumn := map[int]int{}
	for giveUp := time.Now().Add(patience); len(rowByColumn) < lagBoardWidth; time.Sleep(lagLookEvery) {
		if at, inSight := s.findHead(); inSight {
			rowByColumn[at.X] = at.Y
		}
		if time.Now().After(giveUp) {
			s.t.Fatalf("the head was seen in only %d columns", len(rowByColumn))
		}
	}
	columns := slices.Sorted(maps.Keys(rowByColumn))
	s.columns = columns[1] - columns[0]
	s.corner = protocol.Cell{X: columns[0], Y: rowByColumn[columns[0]] - row*s.columns/2}
}

func (s *lagTerminal) head() (protocol.Cell, bool) {
	at, inSight := s.findHead()
	return protocol.Cell{X: (at.X - s.corner.X) / s.columns, Y: 2 * (at.Y - s.corner.Y) / s.columns}, inSight
}

// A lagBrowser reads the head from each scene that the page paints: it is the
// cell that the head is sliding into.
type lagBrowser struct{ page *browser }

func openLagBrowser(t *testing.T, through *proxy, room string) lagScreen {
	page := startSmoothBrowser(t)
	// Chromium paints in software here, and a large canvas would take a whole core.
	page.Call("Emulation.setDeviceMetricsOverride", fields{"width": 480, "height": 360, "deviceScaleFactor": 1, "mobile": false}, nil)
	page.Enter(through.URL+"/r/"+room, "ada")
	return lagBrowser{page}
}

func (s lagBrowser) press(key string) {
	if key != "Enter" {
		key = "Arrow" + key
	}
	s.page.Press(key, key)
}

func (s lagBrowser) study(int) {
	s.page.inPage(`
		const { prototype } = (await load("net/timeline.js")).Timeline;
		const { scene } = prototype;
		prototype.scene = function (...args) { return (window.painted = scene.apply(this, args)); };`)
	eventually(s.page.t, "the page to paint the snake", func() bool {
		_, inSight := s.head()
		return inSight
	})
}

func (s lagBrowser) head() (head protocol.Cell, inSight bool) {
	_, err := fmt.Sscanf(s.page.Eval(`String(window.painted?.lead?.to[0])`), "%d,%d", &head.X, &head.Y)
	return head, err == nil
}
