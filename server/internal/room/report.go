package room

import (
	"time"

	"snake.example/snake/protocol"
)

// A crash may cost five seconds of play, and writing takes some of them.
const checkpointEvery = 4500 * time.Millisecond

// A Listing is what the room list, quick match and the metrics know of a room.
type Listing struct {
	Mode                string
	Speed               protocol.Speed
	Phase               protocol.Phase
	Players, MaxPlayers int
	Private, Locked     bool
	// Variant is "" for a mode's own rules, and otherwise stands for the options.
	// Quick match seats people only under the rules that they would have made.
	Variant string
	// Pending says that only watchers have come, so the name is still free.
	Pending bool
	// Open says that quick match may seat someone here.
	Open bool
}

// Listing describes the room as it is now.
func (c *Core) Listing() Listing {
	people, private := c.people(), c.rules.Options.Private
	deserted := people > 0 && c.present() == 0
	// A classic game under way is somebody's own.
	underWay := c.rules.Solo && c.phase != protocol.PhaseLobby
	return Listing{
		Mode: c.rules.Name, Speed: c.rules.Speed, Phase: c.phase, Players: people, MaxPlayers: c.rules.MaxPlayers, Private: private,
		Locked: c.locked, Variant: c.rules.Variant(),
		Open: people < c.rules.MaxPlayers && !private && !c.locked && !deserted && !underWay && c.phase != protocol.PhasePaused,
	}
}

// relist must come before members hear of a change, so that the room list is
// never behind what they know.
func (c *Core) relist() {
	if !c.unreported && !c.changed {
		return
	}
	if listing := c.Listing(); listing != c.listing {
		c.listing = listing
		c.env.Keeper.Listed(listing)
	}
}

// report tells the Keeper of changes at once, and of mere ticks now and then.
func (c *Core) report(now time.Time) {
	c.relist()
	if c.unreported || c.tick() != c.checkpointTick && now.Sub(c.checkpointAt)+c.rules.period() > checkpointEvery {
		c.checkpoint(now)
	}
	c.unreported = false
}

func (c *Core) checkpoint(now time.Time) {
	c.checkpointAt, c.checkpointTick = now, c.tick()
	if c.env.Checkpoints {
		c.env.Archive.Checkpointed(c.state(), c.Listing())
	}
}
