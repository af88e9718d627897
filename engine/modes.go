package engine

// Mode is a preset: the rules of a game, and how a room should run it. The
// engine itself reads only the Settings.
type Mode struct {
	Name       string
	Settings   Settings
	TickMS     int // at Normal speed
	Rise       Rise
	MaxPlayers int
	Bots       int // the number of snakes to which bots fill a room by default

	Solo        bool // one of the four classics, played alone by default
	Lockstep    bool // a tick comes as soon as every snake has sent its turn
	WaitsForKey bool // a lone snake lies still until the first direction key
	Endless     bool // no lobby and no finish
	LateEntry   bool // joiners enter a running round
	Unlisted    bool // it is asked for by name, and no menu of modes offers it
	Daily       bool // a round is played alone, by Settings.WithCourse of the day that it starts on
}

// A Rise is a mode's rising speed: a tick of StartMS, which is down to FloorMS once a
// snake has Points. It is zero for a mode that has no such speed.
type Rise struct{ StartMS, FloorMS, Points int }

// Modes returns the modes that menus offer, the default first.
func Modes() []Mode {
	return []Mode{race(), survival(), tron(), party(), arena(), battlesnake(), classic(), pond(), traps(), garden()}
}

func allModes() []Mode { return append(Modes(), wrapped(), constrictor(), daily()) }

// ModeNames returns every name that ModeNamed knows.
func ModeNames() []string {
	var names []string
	for _, m := range allModes() {
		names = append(names, m.Name)
	}
	return names
}

// ModeNamed returns the mode of that name, whether or not menus offer it.
func ModeNamed(name string) (Mode, bool) {
	for _, m := range allModes() {
		if m.Name == name {
			return m, true
		}
	}
	return Mode{}, false
}

// ticks converts seconds to the nearest number of ticks at Normal speed.
func (m *Mode) ticks(seconds int) int { return (seconds*1000 + m.TickMS/2) / m.TickMS }

func roomMode(name string, width, height, tickMS int) Mode {
	m := Mode{Name: name, TickMS: tickMS, MaxPlayers: 8, Bots: 4}
	m.Settings = Settings{Width: width, Height: height, StartLength: 3, EntryBlink: m.ticks(1)}
	return m
}

func race() Mode {
	m := roomMode("race", 30, 20, 120)
	m.LateEntry = true
	s := &m.Settings
	s.FoodPerSnake = true
	s.Target, s.TimeLimit = 20, m.ticks(180)
	s.ReturnAfter, s.CrashPenalty, s.CrashFood = m.ticks(2), 50, true
	return m
}

func survival() Mode {
	m := roomMode("survival", 30, 20, 120)
	s := &m.Settings
	s.FoodPerSnake, s.LastAlive = true, true
	s.HazardDamage, s.CloseAfter, s.CloseEvery = 14, m.ticks(45), m.ticks(5)
	return m
}

func tron() Mode {
	m := roomMode("tron", 30, 20, 100)
	m.Settings.AlwaysGrow, m.Settings.LastAlive = true, true
	return m
}

func party() Mode {
	m := race()
	m.Name = "party"
	s := &m.Settings
	s.Target, s.GoldenPoints = 40, 5
	s.BonusEvery, s.BonusTicks = m.ticks(20), m.ticks(6)
	s.GhostTicks, s.ShieldTicks = m.ticks(5), m.ticks(1)
	return m
}

func arena() Mode {
	m := roomMode("arena", 96, 64, 100)
	m.MaxPlayers, m.Endless, m.LateEntry = 100, true, true
	// With so many, another snake is in a terminal's view nine tenths of the time.
	m.Bots = 20
	s := &m.Settings
	s.Wrap = true
	// A few players on a board this large would otherwise seldom see food.
	s.FoodPerSnake, s.CellsPerFood = true, 150
	s.ReturnAfter, s.CrashPenalty, s.CrashFood = m.ticks(2), 100, true
	return m
}

func battlesnake() Mode {
	m := roomMode("battlesnake", 11, 11, 500)
	m.Lockstep = true
	s := &m.Settings
	s.StartStacked, s.Reversal, s.Hunger, s.LastAlive = true, true, true, true
	s.MinFood, s.FoodChance, s.FoodAwayFromHeads = 1, 15, true
	s.OfficialOpening = true
	return m
}

func wrapped() Mode {
	m := battlesnake()
	m.Name, m.Unlisted, m.Settings.Wrap = "wrapped", true, true
	return m
}

func constrictor() Mode {
	m := battlesnake()
	m.Name, m.Unlisted = "constrictor", true
	s := &m.Settings
	s.AlwaysGrow, s.MinFood, s.FoodChance = true, 0, 0
	return m
}

func soloMode(name string, width, height, tickMS int) Mode {
	m := roomMode(name, width, height, tickMS)
	m.Solo, m.Bots = true, 0
	m.Settings.MinFood = 1
	return m
}

func classic() Mode {
	m := soloMode("classic", 30, 20, 150)
	m.Rise = Rise{StartMS: 200, FloorMS: 70, Points: 50}
	m.WaitsForKey = true
	m.Settings.StartLength, m.Settings.SoloStart = 1, StartRandom
	return m
}

func pond() Mode {
	m := soloMode("pond", 64, 48, 60)
	m.Rise = Rise{StartMS: 90, FloorMS: 36, Points: 200}
	m.LateEntry = true
	s := &m.Settings
	s.SoloStart, s.SoloHeading = StartTopLeft, Right
	s.Wrap, s.PassThrough = true, true
	s.MaxFoodSize, s.TargetLength = 3, 500
	return m
}

func traps() Mode {
	m := soloMode("traps", 59, 19, 300)
	m.Rise = Rise{StartMS: 360, FloorMS: 110, Points: 40}
	s := &m.Settings
	s.SoloStart, s.SoloHeading = StartCentred, Right
	s.PointsPerTrap = 2
	return m
}

func garden() Mode {
	m := soloMode("garden", 28, 28, 500)
	m.Rise = Rise{StartMS: 600, FloorMS: 160, Points: 50}
	m.WaitsForKey = true
	s := &m.Settings
	s.StartLength, s.SoloStart, s.SoloHeading = 10, StartCentred, Left
	return m
}
