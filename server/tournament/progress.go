package tournament

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/rivo/uniseg"
)

const barWidth = 30

// progress shows how far a tournament is, and its notices. On a terminal it
// redraws one line; elsewhere it writes a line for each tenth.
type progress struct {
	out      io.Writer
	terminal bool
	words    Words
	total    int
	earlier  int // games that were played before this run
	began    time.Time

	mu      sync.Mutex
	done    int
	drawnAt time.Time
	width   int // of the bar that is on the screen
}

func newProgress(c *Config, earlier int) *progress {
	p := &progress{out: c.Log, terminal: c.Terminal, words: c.Words, total: c.Games, earlier: earlier, done: earlier, began: time.Now()}
	p.redraw()
	return p
}

func (p *progress) show(done int) {
	const redrawEvery = 100 * time.Millisecond
	p.mu.Lock()
	defer p.mu.Unlock()
	newTenth := done*10/p.total > p.done*10/p.total
	p.done = done
	if !p.terminal && newTenth {
		fmt.Fprintln(p.out, p.bar())
	} else if time.Since(p.drawnAt) >= redrawEvery {
		p.redraw()
	}
}

func (p *progress) say(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	fmt.Fprintln(p.out, line)
	p.redraw()
}

// close takes the bar off the screen.
func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}

func (p *progress) bar() string {
	filled := p.done * barWidth / p.total
	var left time.Duration
	if p.done > p.earlier {
		left = time.Since(p.began) / time.Duration(p.done-p.earlier) * time.Duration(p.total-p.done)
	}
	return fmt.Sprintf("[%s%s] %s", strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled),
		p.words.Progress(p.done, p.total, (left+time.Second-1).Truncate(time.Second)))
}

// redraw leaves the cursor at the line's start, where a bot's own output can begin.
func (p *progress) redraw() {
	if p.terminal {
		bar := p.bar()
		fmt.Fprintf(p.out, "%-*s\r", p.width, bar)
		p.width, p.drawnAt = uniseg.StringWidth(bar), time.Now()
	}
}

func (p *progress) erase() {
	if p.width > 0 {
		fmt.Fprintf(p.out, "%*s\r", p.width, "")
		p.width = 0
	}
}
