package room

import (
	"time"

	"snake.example/snake/protocol"
)

// Traffic counts the frames and steps of one broadcast.
type Traffic struct {
	Frames, Bytes, Skipped int
}

// A broadcaster holds the room's last frame in the forms that members need.
type broadcaster struct {
	// shown is the last frame, and spare the memory for the next.
	shown, spare *protocol.Frame
	// stepBytes leads to shown from the frame before; it is empty if no step can.
	stepBytes []byte
	text      []byte // shown as JSON, made on first use
	tape      tape
	// unreported means that a change has yet to reach the listing and checkpoint.
	unreported bool
}

// publish shows the room as it is now to everyone, if it looks any different.
func (c *Core) publish(now time.Time) {
	if c.draw(now) {
		if c.running() {
			c.record(now)
		}
		c.broadcast(now)
	}
}

// draw brings the shown frame up to date, and reports whether it changed.
func (c *Core) draw(now time.Time) bool {
	c.unreported, c.changed = c.unreported || c.changed, false
	c.picture(c.spare, now)
	if c.spare.Equal(c.shown) {
		return false
	}
	c.stepBytes, _ = protocol.AppendStep(c.stepBytes[:0], c.shown, c.spare)
	c.shown, c.spare, c.text = c.spare, c.shown, nil
	return true
}

func (c *Core) wholeFrame() []byte {
	if c.text == nil {
		c.text = protocol.Encode(c.shown)
	}
	return c.text
}

func (c *Core) broadcast(now time.Time) {
	c.relist()
	var traffic Traffic
	ping := c.pingDue(now)
	for _, m := range c.members {
		if m.behind(now) {
			m.stale = true
			traffic.Skipped++
			continue
		}
		traffic.Frames++
		traffic.Bytes += c.sendFrame(m, ping, now)
	}
	c.env.Keeper.Sent(traffic)
}

// catchUp brings one member, new or back from a stall, to the present.
func (c *Core) catchUp(m *Member, now time.Time) {
	c.env.Keeper.Sent(Traffic{Frames: 1, Bytes: c.sendFrame(m, true, now)})
}

// sendFrame returns the number of bytes sent.
func (c *Core) sendFrame(m *Member, ping bool, now time.Time) int {
	var p Packet
	if m.steps && !m.stale && len(c.stepBytes) > 0 {
		p.Step = c.stepBytes
	} else {
		p.Text = c.wholeFrame()
	}
	if ping || m.stale {
		p = m.withPing(p, now)
	}
	if m.report.Late != 0 {
		p.Timing = m.takeTiming()
	}
	m.stale = false
	m.peer.Send(p)
	return len(p.Timing) + len(p.Text) + len(p.Step)
}
