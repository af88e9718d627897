package protocol

import "slices"

// A Frame is the whole picture of a room at one moment.
type Frame struct {
	// Tick counts from 0 in each round, and repeats when something changes
	// between ticks.
	Tick int `json:"tick"`
	Status
	// Snakes lists every seat, in the order they were taken.
	Snakes  []Snake `json:"snakes"`
	Food    []Food  `json:"food"`
	Traps   []Cell  `json:"traps"`
	Hazards []Cell  `json:"hazards"`
	Walls   []Cell  `json:"walls"`
	// Winners holds snake ids once the round is over.
	Winners []int `json:"winners"`
	// Results is how the round ended, best first. It stays as it was announced,
	// whoever leaves or comes afterwards.
	Results []Result `json:"results,omitempty"`
	// Series is nil in a room that plays single rounds.
	Series *Series `json:"series,omitempty"`
}

// A Result is how a round ended for one snake.
type Result struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Color int    `json:"color"`
	Bot   bool   `json:"bot,omitempty"`
	Place int    `json:"place"`
	Score int    `json:"score"`
	// Merit is what the score lists rank it by, in the Goal's Unit.
	Merit int `json:"merit"`
	// Wins is the tally of rounds won in this room, this one included.
	Wins  int   `json:"wins,omitempty"`
	Death Death `json:"death,omitzero"`
	// Level is a rival's.
	Level int `json:"level,omitempty"`
	// Food counts the pieces eaten, and KnockOuts the others who crashed into it.
	Food      int `json:"food,omitempty"`
	Crashes   int `json:"crashes,omitempty"`
	KnockOuts int `json:"knock_outs,omitempty"`
	// Millis is how long a winner took to reach the Goal's Points. Of equal
	// merits, the score lists put the quicker first.
	Millis int `json:"millis,omitempty"`
	// Ticks is how long it took to finish a course, or 0 if it did not.
	Ticks int `json:"ticks,omitempty"`
	// Rating is a person's after this round, or 0 if it was not rated for them.
	Rating       int `json:"rating,omitempty"`
	RatingChange int `json:"rating_change,omitempty"`
	// Record says that this is the person's best at this mode and speed, or on the
	// map where the frame has a Layout.
	Record bool `json:"record,omitempty"`
	Team   int  `json:"team,omitempty"`
}

// Status is the part of a frame that no step changes.
type Status struct {
	Phase  Phase  `json:"phase"`
	Mode   string `json:"mode"`
	Speed  Speed  `json:"speed"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Wrap   bool   `json:"wrap"`
	TickMS int    `json:"tick_ms"`
	// TickMS is the time to the next tick. Where that changes, it has held since the
	// tick PaceTick, which came PaceMillis into the round.
	PaceTick   int `json:"pace_tick,omitempty"`
	PaceMillis int `json:"pace_millis,omitempty"`
	// MoveMS is in a tournament's frames: the time for a move, which its programs
	// read as TickMS.
	MoveMS int `json:"move_ms,omitempty"`
	// Replay is the recording's id once the round is over.
	Replay string `json:"replay"`
	// Game tells a room's round from every other, in any room. It is no secret.
	Game string `json:"game,omitempty"`
	// Round counts the room's rounds from 1; it is 0 before the first.
	Round      int `json:"round"`
	MaxPlayers int `json:"max_players"`
	// Countdown is the seconds left of the countdown, or of the clock that
	// starts the next round once half are ready.
	Countdown int `json:"countdown,omitempty"`
	// Target is the score that wins, and TimeLimit the round's last tick.
	Target       int    `json:"target,omitempty"`
	TimeLimit    int    `json:"time_limit,omitempty"`
	HazardDamage int    `json:"hazard_damage,omitempty"`
	Map          string `json:"map,omitempty"`
	// Host is the snake of the person who may kick, lock and set up.
	Host     int  `json:"host,omitempty"`
	Private  bool `json:"private,omitempty"`
	Locked   bool `json:"locked,omitempty"`
	Lockstep bool `json:"lockstep,omitempty"`
	Ranked   bool `json:"ranked,omitempty"`
	// Filled says that the round was won by reaching the greatest length.
	Filled bool `json:"filled,omitempty"`

	Goal Goal `json:"goal,omitzero"`
	// Bots is the number of snakes that bots fill the room to, and BotLevel is as
	// in Options, or empty while they are matched to the people.
	Bots     int    `json:"bots,omitempty"`
	BotLevel string `json:"bot_level,omitempty"`
	// Unranked says why the round is not Ranked.
	Unranked Unranked `json:"unranked,omitempty"`
	// Layout is set while a round on a Map counts for its one player's best there. It
	// tells apart the drawings that have had that name.
	Layout string `json:"layout,omitempty"`
	// Pending marks a room that only watchers have entered. Its first player
	// chooses the game.
	Pending bool `json:"pending,omitempty"`
	// StorageDown says that the server can't store results or saves just now.
	StorageDown bool `json:"storage_down,omitempty"`
	// NoChat says that the server passes on no chat.
	NoChat bool `json:"no_chat,omitempty"`

	// These are as in Options. With Teams, a Goal's Points are a team's together.
	Fit   bool `json:"fit,omitempty"`
	Mix   bool `json:"mix,omitempty"`
	Teams int  `json:"teams,omitempty"`
	// Arranged says that the host has moved someone, so the teams are not dealt anew.
	Arranged bool `json:"arranged,omitempty"`
	// TooFew says that no round can start, because a team would have nobody in it.
	TooFew bool `json:"too_few,omitempty"`
	// Day is the date in UTC whose course this is, such as 2026-12-25.
	Day string `json:"day,omitempty"`
}

// Unranked is why a round stays off the score lists. Later versions may add more.
type Unranked string

// The reasons for which a round is unranked.
const (
	UnrankedOptions  Unranked = "options"  // the room has changed its mode's preset
	UnrankedImported Unranked = "imported" // the game came from a file
	UnrankedPractice Unranked = "practice" // the saved game has been finished before
	UnrankedPauses   Unranked = "pauses"   // it was stopped again and again
	UnrankedKick     Unranked = "kick"     // the host removed a rival from it
	UnrankedLate     Unranked = "late"     // the day of its course had ended
	UnrankedBot      Unranked = "bot"      // in a history: a program played it
)

// A Phase is what a room is doing.
type Phase string

// Ticks pass only in PhasePlaying.
const (
	PhaseLobby     Phase = "lobby"
	PhaseCountdown Phase = "countdown"
	PhaseWaiting   Phase = "waiting" // for the first key
	PhasePlaying   Phase = "playing"
	PhasePaused    Phase = "paused"
	PhaseOver      Phase = "over"
)

// A Snake is a seat and its snake.
type Snake struct {
	Seat
	Alive  bool `json:"alive"`
	Score  int  `json:"score"`
	Health int  `json:"health"`
	Dir    Dir  `json:"dir"`
	// Body runs head first and may repeat its last cell. It is empty unless
	// the snake is alive.
	Body []Cell `json:"body"`
	// Entry is the place, head first, where the snake is about to appear.
	Entry []Cell `json:"entry,omitempty"`
	// Death has a Cause from a crash until the snake is alive again.
	Death Death `json:"death,omitzero"`
	// Place is 1 plus the number of snakes strictly ahead, or 0 for a seat that
	// has no part in the round. Of steps, only extended ones keep it up to date.
	Place int `json:"place,omitempty"`
	Held
}

// Seat is the part of a snake that no step changes.
type Seat struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Color numbers the seat for drawing, from 0: the one chosen, or the lowest that
	// was free. In a team it is Team less 1.
	Color int `json:"color"`
	// Wins is the tally of rounds won in this room.
	Wins  int  `json:"wins,omitempty"`
	Bot   bool `json:"bot,omitempty"`
	Ready bool `json:"ready,omitempty"`
	// Away says that the seat is held for a player who lost the connection.
	Away bool `json:"away,omitempty"`
	// Benched says that the seat has no part in this round.
	Benched bool `json:"benched,omitempty"`
	// Program marks a Bot that has joined like a person, and is not the server's own.
	Program bool `json:"program,omitempty"`
	// Level, from 1 to MaxBotLevel, marks a rival: a bot that plays like a person.
	Level int `json:"level,omitempty"`
	// Rating is a person's, once they have had a rated round.
	Rating int `json:"rating,omitempty"`
	// Team counts from 1, and Points are those of the series.
	Team   int `json:"team,omitempty"`
	Points int `json:"points,omitempty"`
}

// Death is how a snake crashed.
type Death struct {
	Cause Cause `json:"cause"`
	// By is the snake that it hit, or 0.
	By int `json:"by"`
	// At is where the head went, which may be just off the board.
	At Cell `json:"at"`
}

// A Cause is what killed a snake. Later versions may add more.
type Cause string

// The causes of death.
const (
	CauseWall    Cause = "wall"
	CauseSelf    Cause = "self"
	CauseSnake   Cause = "snake" // another's body
	CauseHead    Cause = "head"  // head to head
	CauseTrap    Cause = "trap"
	CauseStarved Cause = "starved"
	CauseHazard  Cause = "hazard"
	// These are for a snake that died on a turn that its bot had failed.
	CauseBotCrash   Cause = "bot_crash"
	CauseBotTimeout Cause = "bot_timeout"
	CauseBotAnswer  Cause = "bot_answer"
)

// Food is a square of Size cells a side, whose top-left cell is X, Y.
type Food struct {
	X    int `json:"x"`
	Y    int `json:"y"`
	Size int `json:"size"`
	// Kind is empty for ordinary food, and a client draws one that it doesn't know as
	// such. Of steps, only extended ones carry it.
	Kind string `json:"kind,omitempty"`
	// Until is the last tick on which a piece that fades can be eaten. It travels as Kind does.
	Until int `json:"until,omitempty"`
}

func (*Frame) messageType() string { return "frame" }

// Snake returns the snake with that id, or nil.
func (f *Frame) Snake(id int) *Snake {
	for i := range f.Snakes {
		if f.Snakes[i].ID == id {
			return &f.Snakes[i]
		}
	}
	return nil
}

// Clone returns a copy that shares no memory with f.
func (f *Frame) Clone() *Frame {
	c := *f
	c.Snakes = slices.Clone(f.Snakes)
	for i := range c.Snakes {
		s := &c.Snakes[i]
		s.Body, s.Entry = slices.Clone(s.Body), slices.Clone(s.Entry)
	}
	c.Food, c.Winners, c.Results = slices.Clone(f.Food), slices.Clone(f.Winners), slices.Clone(f.Results)
	c.Traps, c.Hazards, c.Walls = slices.Clone(f.Traps), slices.Clone(f.Hazards), slices.Clone(f.Walls)
	c.Series = f.Series.clone()
	return &c
}

// Equal reports whether two frames show the same picture. It leaves out what only
// AppendExtension carries, so that it holds for a reader of plain steps too.
func (f *Frame) Equal(other *Frame) bool {
	return f.Tick == other.Tick && f.sameSetting(other) &&
		slices.EqualFunc(f.Snakes, other.Snakes, sameSnake) && slices.EqualFunc(f.Food, other.Food, sameSquare) &&
		slices.Equal(f.Traps, other.Traps) && slices.Equal(f.Hazards, other.Hazards)
}

// sameSetting compares everything that a step can't change.
func (f *Frame) sameSetting(other *Frame) bool {
	return f.Status == other.Status && slices.Equal(f.Walls, other.Walls) && slices.Equal(f.Winners, other.Winners) &&
		slices.Equal(f.Results, other.Results) && f.Series.equal(other.Series) &&
		slices.EqualFunc(f.Snakes, other.Snakes, func(a, b Snake) bool { return a.Seat == b.Seat })
}

func sameSquare(a, b Food) bool { return a.X == b.X && a.Y == b.Y && a.Size == b.Size }

func sameSnake(a, b Snake) bool {
	return a.Alive == b.Alive && a.Score == b.Score && a.Health == b.Health && a.Dir == b.Dir && a.Death == b.Death &&
		slices.Equal(a.Body, b.Body) && slices.Equal(a.Entry, b.Entry)
}

// withoutNulls returns a shallow copy whose nil lists are empty ones.
func (f *Frame) withoutNulls() *Frame {
	c := *f
	c.Snakes = append([]Snake{}, f.Snakes...)
	for i := range c.Snakes {
		c.Snakes[i].Body = orEmpty(c.Snakes[i].Body)
	}
	c.Food, c.Winners = orEmpty(c.Food), orEmpty(c.Winners)
	c.Traps, c.Hazards, c.Walls = orEmpty(c.Traps), orEmpty(c.Hazards), orEmpty(c.Walls)
	return &c
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
