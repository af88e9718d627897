package protocol

// Join is a client's first message. Only Name is required.
type Join struct {
	Name string `json:"name"`
	// Mode, Speed and Options count only for whoever makes the room.
	Mode    string  `json:"mode,omitempty"`
	Speed   Speed   `json:"speed,omitempty"`
	Options Options `json:"options,omitzero"`
	Watch   bool    `json:"watch,omitempty"`
	// Steps asks for ordinary ticks as binary steps instead of frames.
	Steps bool `json:"steps,omitempty"`
	// Extended asks that those steps also carry what AppendExtension adds.
	Extended bool `json:"extended,omitempty"`
	// Timing asks for Timing messages.
	Timing bool `json:"timing,omitempty"`
	// Token is the secret that makes someone the same person on each visit; a
	// guest has none. With it and the same Name, a held seat is given back.
	Token string `json:"token,omitempty"`
	// Resume, from Joined, takes a held seat back.
	Resume string `json:"resume,omitempty"`
	// Load, from Saved, continues that game in a new private room.
	Load string `json:"load,omitempty"`
	// Intent says whether a named room should be new; without it, either will do.
	Intent Intent `json:"intent,omitempty"`
	// Bot says that a program plays. It is marked so, and stays off the score lists.
	Bot bool `json:"bot,omitempty"`
	// Queue asks to watch a room that is full, in line for a seat. See Seated.
	Queue bool `json:"queue,omitempty"`
	// Color is the one wanted, if no other person has it.
	Color *int `json:"color,omitempty"`
}

// An Intent is what someone who names a room expects to find.
type Intent string

// A Join that finds otherwise is refused with CodeRoomExists or CodeUnknownRoom.
const (
	IntentNew      Intent = "new"
	IntentExisting Intent = "existing"
)

// Speed scales a mode's tick. The empty Speed means Normal.
type Speed string

// The speeds multiply a mode's tick by 1.5, 1 and 0.6.
const (
	Easy   Speed = "easy"
	Normal Speed = "normal"
	Hard   Speed = "hard"
)

// Rising quickens with the score, in the modes whose Goals have it.
const Rising Speed = "rising"

// Options change a mode's preset. A nil or empty field leaves it alone, and
// any field but Private, Fit and MaxPlayers makes the room unranked.
type Options struct {
	Width  *int  `json:"width,omitempty"`
	Height *int  `json:"height,omitempty"`
	TickMS *int  `json:"tick_ms,omitempty"`
	Wrap   *bool `json:"wrap,omitempty"`
	Target *int  `json:"target,omitempty"`
	// Bots is the number of snakes that bots fill the room to.
	Bots *int `json:"bots,omitempty"`
	// BotLevel is a rival's level from "1" to "12", or one of the perfect players
	// "easy", "normal" and "hard". Without it, rivals are matched to the people.
	BotLevel   string `json:"bot_level,omitempty"`
	MaxPlayers *int   `json:"max_players,omitempty"`
	Private    bool   `json:"private,omitempty"`
	Lockstep   *bool  `json:"lockstep,omitempty"`
	Seed       *int64 `json:"seed,omitempty"`
	// Map names one of Info.Maps, which sets the board's size.
	Map string `json:"map,omitempty"`
	// Countdown is the seconds counted before play starts or resumes.
	Countdown *int `json:"countdown,omitempty"`
	// Fit sizes each round's board for those who play. Such a room seats 32, unless
	// MaxPlayers or its map says otherwise.
	Fit bool `json:"fit,omitempty"`
	// Rounds makes a series, and Mix gives each round the next of the modes that
	// people race in.
	Rounds *int `json:"rounds,omitempty"`
	Mix    bool `json:"mix,omitempty"`
	Teams  *int `json:"teams,omitempty"`
}

// Ready asks for the next round. From a benched player it enters the running
// one, where the mode allows that.
type Ready struct {
	// Ready is the state wanted; nil means true.
	Ready   *bool `json:"ready,omitempty"`
	Request int   `json:"request,omitempty"`
}

// Turn steers the sender's snake.
type Turn struct {
	Dir Dir `json:"dir"`
	// Tick is the frame that should first show the turn; 0 is the next free one.
	Tick int `json:"tick,omitempty"`
	// Fault, from a program's seat, says why its bot gave no answer: CauseBotCrash,
	// CauseBotTimeout or CauseBotAnswer. A crash before the next Turn has that cause.
	Fault Cause `json:"fault,omitempty"`
}

// Pause pauses or resumes the game. Between the rounds of a series, the host's
// holds the next one back.
type Pause struct {
	// Paused is the state wanted; nil toggles.
	Paused  *bool `json:"paused,omitempty"`
	Request int   `json:"request,omitempty"`
}

// Step plays one tick and then pauses. It is for whoever may pause.
type Step struct {
	// Dir, unless empty, is the sender's turn for that tick.
	Dir     Dir `json:"dir,omitempty"`
	Request int `json:"request,omitempty"`
}

// Save stores the running round, replacing an earlier save of that round. It
// does not pause. The answer is Saved or an Error.
type Save struct {
	Request int `json:"request,omitempty"`
}

// End finishes the running round as it stands, and the scores count. It is for
// someone who is alone among people, or for the host of a round that has no end
// of its own. Between the rounds of a series, the host's decides it as it stands.
type End struct {
	Request int `json:"request,omitempty"`
}

// Chat is one line said between rounds. The server fills in the sender and
// passes it to everyone in the room, the sender included.
type Chat struct {
	Text string `json:"text"`
	// From is the sender's snake, or 0 for a watcher.
	From int    `json:"from,omitempty"`
	Name string `json:"name,omitempty"`
	// Watcher is the id of the watcher who spoke, or 0 for a player.
	Watcher int `json:"watcher,omitempty"`
	Request int `json:"request,omitempty"`
}

// Kick removes a person and keeps them out. Only the host may send it.
type Kick struct {
	// ID is a snake's or a watcher's: no two in a room are the same.
	ID int `json:"id"`
	// Watcher may be given instead, as in a Chat.
	Watcher int `json:"watcher,omitempty"`
	Request int `json:"request,omitempty"`
}

// Unban lets one of Audience.Banned come back. Only the host may send it.
type Unban struct {
	ID      int `json:"id"`
	Request int `json:"request,omitempty"`
}

// Promote makes the person whose snake is ID the host. Only the host may send it.
type Promote struct {
	ID      int `json:"id"`
	Request int `json:"request,omitempty"`
}

// Lock closes the room to newcomers or opens it again. Only the host may send it.
type Lock struct {
	Locked  bool `json:"locked"`
	Request int  `json:"request,omitempty"`
}

// BotsMatched is the BotLevel of rivals that are matched to the people.
const BotsMatched = "matched"

// Setup changes the fields that are not empty. Only the host may send it,
// between rounds or in one that has no end of its own.
type Setup struct {
	Mode  string `json:"mode,omitempty"`
	Speed Speed  `json:"speed,omitempty"`
	// These are as in Options. BotsMatched takes a BotLevel back.
	Bots     *int   `json:"bots,omitempty"`
	BotLevel string `json:"bot_level,omitempty"`
	// So are these, and 0 or "" takes one back.
	Rounds  *int    `json:"rounds,omitempty"`
	Mix     *bool   `json:"mix,omitempty"`
	Teams   *int    `json:"teams,omitempty"`
	Map     *string `json:"map,omitempty"`
	Request int     `json:"request,omitempty"`
}

// Start begins the next round now, with everyone who is seated. Only the host may
// send it.
type Start struct {
	Request int `json:"request,omitempty"`
}

// Team moves the snake with that ID to a team, between rounds. Without an ID it
// deals all the teams anew, evenly by rating. Only the host may send it.
type Team struct {
	ID      int `json:"id,omitempty"`
	Team    int `json:"team,omitempty"`
	Request int `json:"request,omitempty"`
}

// Color gives the sender's snake one of Colors that no other person has, between
// rounds.
type Color struct {
	Color   int `json:"color"`
	Request int `json:"request,omitempty"`
}

// Leave gives up the seat at once; a socket that merely closes keeps it for
// SeatHold.
type Leave struct{}

func (*Join) messageType() string    { return "join" }
func (*Ready) messageType() string   { return "ready" }
func (*Turn) messageType() string    { return "turn" }
func (*Pause) messageType() string   { return "pause" }
func (*Step) messageType() string    { return "step" }
func (*Save) messageType() string    { return "save" }
func (*Chat) messageType() string    { return "chat" }
func (*Kick) messageType() string    { return "kick" }
func (*Lock) messageType() string    { return "lock" }
func (*Setup) messageType() string   { return "setup" }
func (*Leave) messageType() string   { return "leave" }
func (*End) messageType() string     { return "end" }
func (*Unban) messageType() string   { return "unban" }
func (*Promote) messageType() string { return "promote" }
func (*Start) messageType() string   { return "start" }
func (*Team) messageType() string    { return "team" }
func (*Color) messageType() string   { return "color" }

// RequestOf points to the Request field of a client's message, or returns nil
// if it has none. A message whose Request is not 0 gets exactly one answer with
// that number: an Error, a Saved, or else a Done.
func RequestOf(m Message) *int {
	switch m := m.(type) {
	case *Ready:
		return &m.Request
	case *Pause:
		return &m.Request
	case *Step:
		return &m.Request
	case *Save:
		return &m.Request
	case *End:
		return &m.Request
	case *Chat:
		return &m.Request
	case *Kick:
		return &m.Request
	case *Unban:
		return &m.Request
	case *Promote:
		return &m.Request
	case *Lock:
		return &m.Request
	case *Setup:
		return &m.Request
	case *Start:
		return &m.Request
	case *Team:
		return &m.Request
	case *Color:
		return &m.Request
	}
	return nil
}
