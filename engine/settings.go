package engine

import (
	"fmt"
	"math"
)

const (
	maxSide = 256
	// maxCount bounds ticks and scores, so that sums of them cannot overflow.
	maxCount = math.MaxInt32 / 2
)

// Settings are the rules of one game. The zero value of a field turns its rule
// off, and durations are in ticks.
type Settings struct {
	Width, Height int     // playable cells, at most 256 each
	Wrap          bool    // the edges lead to the other side
	Walls         []Point // deadly cells
	Starts        []Start // used when there are enough; otherwise fair ones are found

	StartLength  int       // at least 1
	StartStacked bool      // all segments start on one cell
	SoloStart    SoloStart // where a snake starts when it is the only one
	SoloHeading  Dir       // its heading, for StartCentred and StartTopLeft

	OfficialOpening bool // Battlesnake's starting places where they fit, and a first food for each snake

	Reversal    bool // a turn into the neck is carried out
	PassThrough bool // snakes cross themselves and each other
	AlwaysGrow  bool // no food; snakes grow every tick and stay at full health
	Hunger      bool // health falls by 1 a tick

	// Food is topped up to the largest of MinFood, FoodPerSnake and CellsPerFood.
	MinFood           int
	FoodPerSnake      bool // one piece for each snake in the game
	CellsPerFood      int  // one piece for so many cells
	FoodChance        int  // percent chance of an extra piece on a tick without a top-up
	FoodAwayFromHeads bool // none appears next to a head
	MaxFoodSize       int  // food is a square with a side from 1 to this

	// Course, if it has any cells, is all the food: one piece at a time, on these in order.
	// Nobody wins it at the TimeLimit. A snake returns to the first of the Starts, as long
	// as it was, and later than ReturnAfter by the moves that this saves it.
	Course []Point

	BonusEvery   int // ticks between a leader's bonuses; n points behind, they come n+1 times as often
	BonusTicks   int // ticks for which a bonus lies on the board
	GoldenPoints int // what a Golden piece is worth
	GhostTicks   int // ticks for which a Ghost piece lasts
	ShieldTicks  int // ticks as a ghost, for a snake whose Shield has broken on another

	PointsPerTrap int // a trap appears whenever so many points have been scored
	HazardDamage  int // health lost per tick and hazard on the head's cell
	CloseAfter    int // the tick on which the outer ring becomes a hazard
	CloseEvery    int // ticks from one ring to the next

	ReturnAfter  int  // ticks from a crash to the snake's return; 0 for never
	EntryBlink   int  // ticks for which a place blinks before a snake enters there
	CrashPenalty int  // percent of the score that a crash costs; the rest is rounded down
	CrashFood    bool // a crash turns every third segment into food

	Target       int  // points that win
	TargetLength int  // length that wins; filling the board always does
	TimeLimit    int  // ticks after which the best score wins
	LastAlive    bool // the last snake alive wins
}

// Start is a starting place: the head's cell and its heading.
type Start struct {
	At      Point
	Heading Dir
}

// SoloStart says where a snake starts when it plays alone.
type SoloStart uint8

// The places where a lone snake can start.
const (
	StartFair    SoloStart = iota // as it would among others
	StartRandom                   // on any cell
	StartCentred                  // with its middle on the board's
	StartTopLeft                  // near the top left corner
)

// WithMap returns s with the size, walls and starting places of m.
func (s Settings) WithMap(m Map) Settings {
	s.Width, s.Height, s.Walls, s.Starts = m.Width, m.Height, m.Walls, m.Starts
	return s
}

// Validate says, in words for a player, why that many snakes cannot play by
// these settings. If it returns nil, New succeeds for any number up to snakes.
func (s Settings) Validate(snakes int) error {
	if err := s.check(); err != nil {
		return err
	}
	b := startingBoard(&s)
	return s.checkRoom(&b, snakes)
}

func (s *Settings) checkRoom(b *board, snakes int) error {
	for _, start := range s.Starts {
		if !b.open(start.At) {
			return fmt.Errorf("the starting place at (%d,%d) is in a wall or walled off", start.At.X, start.At.Y)
		}
	}
	if snakes <= len(s.Starts) {
		return nil
	}
	if seats := max(len(s.Starts), len(packedPlaces(b, snakes, 1, shortestRun))); seats < snakes {
		return fmt.Errorf("this %dx%d board is too small: it seats %d, not %d; choose a larger board or fewer players",
			s.Width, s.Height, seats, snakes)
	}
	return nil
}

// number is a numeric setting, with its tag in a snapshot and its range.
type number struct {
	tag       tag
	name      string
	value     *int
	low, high int
}

// numbers lists the numeric settings. A line here has one checked and stored.
func (s *Settings) numbers(yield func(number) bool) {
	for _, n := range [...]number{
		{1, "the width", &s.Width, 1, maxSide},
		{2, "the height", &s.Height, 1, maxSide},
		{3, "the starting length", &s.StartLength, 1, maxSide},
		{4, "the least food", &s.MinFood, 0, 1000},
		{5, "the cells per food", &s.CellsPerFood, 0, maxSide * maxSide},
		{6, "the chance of food", &s.FoodChance, 0, 100},
		{7, "the size of food", &s.MaxFoodSize, 0, maxFoodSize},
		{8, "the points per trap", &s.PointsPerTrap, 0, maxCount},
		{9, "the hazard damage", &s.HazardDamage, -1_000_000, 1_000_000},
		{10, "the time until the hazard closes in", &s.CloseAfter, 0, maxCount},
		{11, "the time between hazard rings", &s.CloseEvery, 0, maxCount},
		{12, "the time until a snake returns", &s.ReturnAfter, 0, maxCount},
		{13, "the time for which a place blinks", &s.EntryBlink, 0, 10_000},
		{14, "the crash penalty", &s.CrashPenalty, 0, 100},
		{15, "the target", &s.Target, 0, maxCount},
		{16, "the target length", &s.TargetLength, 0, maxCount},
		{17, "the time limit", &s.TimeLimit, 0, maxCount},
		{40, "the time between bonuses", &s.BonusEvery, 0, maxCount},
		{41, "the time for which a bonus lies", &s.BonusTicks, 0, 10_000},
		{42, "the worth of golden food", &s.GoldenPoints, 0, 1000},
		{43, "the time as a ghost", &s.GhostTicks, 0, 10_000},
		{44, "the time as a ghost after a shield breaks", &s.ShieldTicks, 0, 10_000},
	} {
		if !yield(n) {
			return
		}
	}
}

// check finds what is wrong with the settings for any number of snakes.
func (s *Settings) check() error {
	for n := range s.numbers {
		if *n.value < n.low || *n.value > n.high {
			return fmt.Errorf("%s must be from %d to %d, not %d", n.name, n.low, n.high, *n.value)
		}
	}
	if s.SoloStart > StartTopLeft || s.SoloHeading > Left {
		return fmt.Errorf("solo start %d with heading %d is unknown", s.SoloStart, s.SoloHeading)
	}
	taken := make(map[Point]bool, len(s.Starts))
	for _, start := range s.Starts {
		if err := s.checkCells("a starting place", start.At); err != nil {
			return err
		}
		if start.Heading > Left || taken[start.At] {
			return fmt.Errorf("the starting place at (%d,%d) is repeated or has no heading", start.At.X, start.At.Y)
		}
		taken[start.At] = true
	}
	if len(s.Course) > maxCourse {
		return fmt.Errorf("a course has at most %d foods, not %d", maxCourse, len(s.Course))
	}
	if err := s.checkCells("a course's food", s.Course...); err != nil {
		return err
	}
	return s.checkCells("a wall", s.Walls...)
}

func (s *Settings) checkCells(what string, cells ...Point) error {
	for _, p := range cells {
		if p.X < 0 || p.X >= s.Width || p.Y < 0 || p.Y >= s.Height {
			return fmt.Errorf("%s at (%d,%d) is off the %dx%d board", what, p.X, p.Y, s.Width, s.Height)
		}
	}
	return nil
}
