package protocol

// Joined accepts a Join. A Frame follows at once.
type Joined struct {
	// Room is the room's real name, which may differ from the one asked for.
	Room string `json:"room"`
	// You is the player's snake, or 0 for a watcher.
	You int `json:"you"`
	// Resume is the seat's secret. A watcher has none, and simply joins again.
	Resume string     `json:"resume"`
	Invite Invitation `json:"invite,omitzero"`
	// Watcher is a watcher's own id.
	Watcher int `json:"watcher,omitempty"`
	// Requests says that this server answers each message that has a Request.
	Requests bool `json:"requests,omitempty"`
	// Queued says that the room is full, and this watcher is in line for a seat.
	Queued bool `json:"queued,omitempty"`
}

// Seated tells the first in line that a seat is held for them. The server then
// hangs up, and a Join with Resume takes the seat.
type Seated struct {
	Resume string `json:"resume"`
}

// An Invitation lists the ways into a room. It is empty on a server that
// nobody else can reach.
type Invitation struct {
	// URL opens the room in a browser.
	URL string `json:"url,omitempty"`
	// Command and SSH are lines to type into a shell.
	Command string `json:"command,omitempty"`
	SSH     string `json:"ssh,omitempty"`
	// TV opens the room's big screen in a browser.
	TV string `json:"tv,omitempty"`
}

// Timing tells a client how its connection is doing. It comes every second or
// two, also in an idle room, and just before the frame that shows a late turn.
type Timing struct {
	// RTTMS is the latest round trip.
	RTTMS int `json:"rtt_ms"`
	// SpareMS is the least time by which a tagged turn beat its tick since the
	// last Timing: negative if one was late, nil if there was none.
	SpareMS *int `json:"spare_ms,omitempty"`
	// Late is the tag of a turn that came after its tick, or 0.
	Late int `json:"late,omitempty"`
}

// Saved says that a save is on disk.
type Saved struct {
	ID      string `json:"id"`
	Request int    `json:"request,omitempty"`
}

// Done says that the message with that Request was carried out.
type Done struct {
	Request int `json:"request"`
}

// Audience lists those in a room who have no seat. It follows a change within a
// second, but comes no more often than that.
type Audience struct {
	// Watching counts the watchers. Watchers names up to MaxListedWatchers of
	// them, those who came or spoke last; in a larger crowd, to players alone.
	Watching int      `json:"watching"`
	Watchers []Person `json:"watchers,omitempty"`
	// Line holds the ids of the watchers who wait for a seat, the next first.
	Line []int `json:"line,omitempty"`
	// Banned goes to the host alone.
	Banned []Person `json:"banned,omitempty"`
}

// A Person is someone in an Audience.
type Person struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

func (*Joined) messageType() string   { return "joined" }
func (*Seated) messageType() string   { return "seated" }
func (*Timing) messageType() string   { return "timing" }
func (*Saved) messageType() string    { return "saved" }
func (*Done) messageType() string     { return "done" }
func (*Audience) messageType() string { return "audience" }
