package protocol

// A Goal is what a round is about, with every time in real seconds at the
// room's speed. A client words it, and needs to know no mode for that. A field
// that is zero does not apply.
type Goal struct {
	Kind GoalKind `json:"kind"`
	// Unit is what the score lists and a Result's Merit count.
	Unit Unit `json:"unit,omitempty"`
	// Points wins at once, and so does Length.
	Points int `json:"points,omitempty"`
	Length int `json:"length,omitempty"`
	// Seconds is when the leader wins.
	Seconds int `json:"seconds,omitempty"`
	// Returns says that a snake comes back after a crash, which costs it
	// CrashPercent of its points.
	Returns      bool `json:"returns,omitempty"`
	CrashPercent int  `json:"crash_percent,omitempty"`
	// The edges start to close in after EdgesSeconds, on tick EdgesTick, and go
	// one ring further every EdgesEveryTicks.
	EdgesSeconds    int `json:"edges_seconds,omitempty"`
	EdgesTick       int `json:"edges_tick,omitempty"`
	EdgesEveryTicks int `json:"edges_every_ticks,omitempty"`
	// PointsPerTrap is how many points bring one more trap.
	PointsPerTrap int `json:"points_per_trap,omitempty"`
	// Rise is how the pace quickens, at the speed Rising.
	Rise Rise `json:"rise,omitzero"`
	// Hunger says that a snake starves unless it eats.
	Hunger bool `json:"hunger,omitempty"`
	// Trails says that snakes grow on every tick, and there is no food.
	Trails bool `json:"trails,omitempty"`
	// Harmless says that snakes pass through themselves and each other.
	Harmless bool `json:"harmless,omitempty"`
	// Bonuses says that some food is of the kinds FoodGolden, FoodShield and FoodGhost.
	Bonuses Bonuses `json:"bonuses,omitzero"`
	// Course says that the Points are foods that come one at a time in a fixed order,
	// and that the fewest ticks win. A snake that Returns does so at the start.
	Course bool `json:"course,omitempty"`
}

// A GoalKind is how a round is won. Later versions may add more.
type GoalKind string

// The kinds of goal.
const (
	GoalPoints  GoalKind = "points"  // be first to Points
	GoalOutlast GoalKind = "outlast" // be the last alive
	GoalLength  GoalKind = "length"  // grow to Length
	GoalScore   GoalKind = "score"   // score as much as can be before the end
	GoalEndless GoalKind = "endless" // lead a round that goes on and on
)

// A Unit is what a ranked number counts. Later versions may add more.
type Unit string

// Where the last alive wins, the time that a snake lasted is what counts.
const (
	UnitPoints  Unit = ""
	UnitSeconds Unit = "seconds"
	UnitTicks   Unit = "ticks" // in lockstep, whose ticks have no fixed length
)
