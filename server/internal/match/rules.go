package match

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/rival"
)

const (
	// DefaultMode is played when a join names none.
	DefaultMode      = "race"
	defaultCountdown = 3
)

// Rules are a mode's preset with a speed and options applied.
type Rules struct {
	engine.Mode
	Speed   protocol.Speed
	Options protocol.Options
	// Rivals says that the bots play like people: at RivalLevel or, if that is 0,
	// matched to those in the room. Otherwise they play at BotLevel.
	Rivals     bool
	RivalLevel int
	BotLevel   bot.Level
	Countdown  time.Duration
	// Rounds is 0 without a series, and Teams without teams.
	Rounds, Teams int
	// Day is that of a daily mode's course, once it has been dealt.
	Day calendar.Day
}

// Period is the length of a tick, or of the first where the speed rises.
func (r *Rules) Period() time.Duration { return time.Duration(r.TickMS) * time.Millisecond }

// WatchedPace is a tick that people can follow: the mode's own at this speed, or a
// brisker one where that is only a limit on thinking.
func (r *Rules) WatchedPace() time.Duration {
	const slowestMS = 200
	return time.Duration(min(r.preset().TickMS, slowestMS)*tickPercent(r.Speed)/100) * time.Millisecond
}

// presets are made once, since frames ask for them. They are only to be read.
var presets = func() map[string]engine.Mode {
	byName := map[string]engine.Mode{}
	for _, name := range engine.ModeNames() {
		byName[name], _ = engine.ModeNamed(name)
	}
	return byName
}()

func (r *Rules) preset() engine.Mode { return presets[r.Name] }

// Ordinary reports whether these are the mode's own rules, at some speed and for
// some number of players.
func (r *Rules) Ordinary() bool {
	o := &r.Options
	return *o == protocol.Options{Private: o.Private, Fit: o.Fit, MaxPlayers: o.MaxPlayers}
}

// Variant is "" for the room that a stranger expects of the mode, and otherwise
// stands for the options.
func (r *Rules) Variant() string {
	if seats := r.Options.MaxPlayers; r.Ordinary() && (seats == nil || r.Options.Fit && *seats >= r.RankedSeats()) {
		return ""
	}
	options, _ := json.Marshal(r.Options) // numbers and strings always marshal
	sum := sha256.Sum256(options)
	return hex.EncodeToString(sum[:12])
}

// With returns the rules after a host's change. Options that would hide the change
// go, and those about the people stay.
func (r *Rules) With(change *protocol.Setup, maps []engine.Map) (Rules, *protocol.Error) {
	mode, speed, options := cmp.Or(change.Mode, r.Name), cmp.Or(change.Speed, r.Speed), r.Options
	preset := presets[mode]
	if mode != r.Name || speed != r.Speed {
		options.TickMS = nil
	}
	if mode != r.Name {
		options.Width, options.Height, options.Wrap, options.Target, options.Lockstep = nil, nil, nil, nil, nil
	}
	options.BotLevel = cmp.Or(change.BotLevel, options.BotLevel)
	if change.Bots != nil {
		// The mode's own number is no option, so the room ranks again.
		if options.Bots = change.Bots; *change.Bots == preset.Bots {
			options.Bots = nil
		}
	}
	if change.Map != nil {
		options.Map, options.Width, options.Height = *change.Map, nil, nil
	}
	options.Rounds, options.Teams = changed(options.Rounds, change.Rounds), changed(options.Teams, change.Teams)
	// A mix goes with its series, unless the host asks for it.
	options.Mix = valueOr(change.Mix, options.Mix && (options.Rounds != nil || change.Rounds == nil))
	// So does a rising speed with the modes that have one.
	if change.Speed == "" && speed == protocol.Rising && (!rises(preset) || options.Mix) {
		speed = protocol.Normal
	}
	if preset.Daily && !r.Daily {
		return toCourse(change, options, maps)
	}
	return reresolve(mode, speed, options, maps)
}

// changed returns an option after a change, in which 0 takes it back.
func changed(option, change *int) *int {
	if change != nil && *change == 0 {
		return nil
	}
	return cmp.Or(change, option)
}

// Same reports whether a change has left the rules as they were.
func (r *Rules) Same(other *Rules) bool {
	return r.Name == other.Name && r.Speed == other.Speed && r.Variant() == other.Variant()
}

// Resolve checks what a player asked for and works out the rules.
func Resolve(mode string, speed protocol.Speed, options protocol.Options, maps []engine.Map) (Rules, *protocol.Error) {
	rules, refusal := reresolve(mode, speed, options, maps)
	return rules, cmp.Or(refusal, rules.checkCourseSeats())
}

// reresolve is Resolve for a room that exists already.
func reresolve(mode string, speed protocol.Speed, options protocol.Options, maps []engine.Map) (Rules, *protocol.Error) {
	return resolve(mode, speed, options, func(r *Rules) *protocol.Error { return r.shapeBoard(maps) })
}

func resolve(mode string, speed protocol.Speed, options protocol.Options, shapeBoard func(*Rules) *protocol.Error) (Rules, *protocol.Error) {
	preset, refusal := FindMode(cmp.Or(mode, DefaultMode))
	if refusal != nil {
		return Rules{}, refusal
	}
	if options.BotLevel == protocol.BotsMatched {
		options.BotLevel = ""
	}
	r := Rules{Mode: preset, Speed: cmp.Or(speed, protocol.Normal), Options: options}
	if refusal = cmp.Or(CheckSpeed(preset, r.Speed), checkRanges(options), r.checkCourse()); refusal != nil {
		return Rules{}, refusal
	}
	r.TickMS = valueOr(options.TickMS, firstTickMS(preset, r.Speed))
	r.Lockstep = valueOr(options.Lockstep, r.Lockstep)
	r.Countdown = time.Duration(valueOr(options.Countdown, defaultCountdown)) * time.Second
	r.Rounds, r.Teams = valueOr(options.Rounds, 0), valueOr(options.Teams, 0)
	if refusal = shapeBoard(&r); refusal == nil {
		refusal = cmp.Or(r.countSeats(), r.checkEvening())
	}
	return r, refusal
}

// FindMode returns a preset, or a refusal that lists them.
func FindMode(name string) (engine.Mode, *protocol.Error) {
	if mode, ok := engine.ModeNamed(name); ok {
		return mode, nil
	}
	return engine.Mode{}, protocol.Errorf(protocol.CodeUnknownMode, "There is no mode %q. Choose one of %s.",
		protocol.CleanName(name), strings.Join(engine.ModeNames(), ", "))
}

func checkRanges(o protocol.Options) *protocol.Error {
	for _, option := range []struct {
		name        string
		value       *int
		least, most int
	}{
		{"width", o.Width, protocol.MinSide, protocol.MaxSide},
		{"height", o.Height, protocol.MinSide, protocol.MaxSide},
		{"tick_ms", o.TickMS, protocol.MinTickMS, protocol.MaxTickMS},
		{"target", o.Target, 1, protocol.MaxTarget},
		{"max_players", o.MaxPlayers, 1, protocol.MaxPlayers},
		{"bots", o.Bots, 0, protocol.MaxPlayers},
		{"countdown", o.Countdown, 0, protocol.MaxCountdown},
		{"rounds", o.Rounds, 1, protocol.MaxRounds},
		{"teams", o.Teams, 2, protocol.MaxTeams},
	} {
		if v := option.value; v != nil && (*v < option.least || *v > option.most) {
			return badOption("The option %s is %d, but must be from %d to %d.", option.name, *v, option.least, option.most)
		}
	}
	return nil
}

func (r *Rules) shapeBoard(maps []engine.Map) *protocol.Error {
	o, s := r.Options, &r.Settings
	s.Width, s.Height = valueOr(o.Width, s.Width), valueOr(o.Height, s.Height)
	s.Wrap, s.Target = valueOr(o.Wrap, s.Wrap), r.target(0)
	if o.Map == "" {
		return nil
	}
	m, refusal := FindMap(o.Map, maps)
	if refusal != nil {
		return refusal
	}
	if r.Options.Map = m.Name; m.NeedsWrap != nil && !s.Wrap {
		return badOption("This map needs edges that wrap, as in the modes wrapped and pond. With hard edges: %v.", m.NeedsWrap)
	}
	if valueOr(o.Width, m.Width) != m.Width || valueOr(o.Height, m.Height) != m.Height {
		return badOption("The map %s is %d×%d. Leave out width and height.", m.Name, m.Width, m.Height)
	}
	*s = s.WithMap(m)
	return nil
}

func (r *Rules) countSeats() *protocol.Error {
	if r.Daily {
		return r.chooseBots()
	}
	o := r.Options
	if o.Fit {
		r.MaxPlayers = max(r.MaxPlayers, fitSeats)
	}
	r.MaxPlayers = valueOr(o.MaxPlayers, r.MaxPlayers)
	bots := valueOr(o.Bots, 0)
	if bots > r.MaxPlayers {
		return badOption("The option bots is %d, but max_players is %d. Lower one or raise the other.", bots, r.MaxPlayers)
	}
	// Where no number of seats was asked for, a small board simply has fewer.
	least, board := valueOr(o.MaxPlayers, max(bots, 1)), r.boardFor(r.MaxPlayers)
	for r.MaxPlayers > least && board.Validate(r.MaxPlayers) != nil {
		r.MaxPlayers--
	}
	if err := board.Validate(r.MaxPlayers); err != nil {
		return badOption("This board won't do: %v. Make it larger, or lower max_players.", err)
	}
	r.Bots = valueOr(o.Bots, min(r.Bots, r.MaxPlayers))
	return r.chooseBots()
}

func (r *Rules) chooseBots() *protocol.Error {
	asked := r.Options.BotLevel
	level, named := bot.ParseLevel(asked)
	number, _ := strconv.Atoi(asked)
	switch r.BotLevel = level; {
	case asked == "":
		r.Rivals = HasRivals(r.Mode)
	case number >= 1 && number <= rival.Levels:
		r.Rivals, r.RivalLevel = true, number
	case !named:
		return badOption("There is no bot_level %q. Choose a level from 1 to %d, or easy, normal or hard.", protocol.CleanName(asked), rival.Levels)
	}
	return nil
}

// HasRivals reports whether a mode's own bots play like people. One that waits
// for every move is a game for programs.
func HasRivals(mode engine.Mode) bool { return !presets[mode.Name].Lockstep }

func badOption(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.CodeBadOption, format, args...)
}

// clash refuses choices that don't go together.
func clash(reason protocol.Reason, format string, args ...any) *protocol.Error {
	refusal := badOption(format, args...)
	refusal.Reason = reason
	return refusal
}

func valueOr[T any](option *T, preset T) T {
	if option != nil {
		return *option
	}
	return preset
}
