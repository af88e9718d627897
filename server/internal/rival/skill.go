package rival

// A skill is one setting of the dial. It holds whole numbers only, so that a
// saved game goes on alike on every processor.
type skill struct {
	lag             int // ticks by which it sees the others late
	thinkTenths     int // the mean time to pick the next food, in tenths of a tick
	misjudgePercent int // how much farther than it is a food may look
	missPercent     int // runs at a food that are a row or a column off
	latePercent     int // keys that land a tick or two late
	lapsesPerMille  int // ticks on which it looks away
	margin          int // cells that it likes to have clear ahead
	carePercent     int // decisions in which it thinks of dead ends, the others' plans and its own slips
}

// These are in ticks.
const (
	longestLapse = 6
	latestKey    = 3
)

var dial = [Levels]skill{
	{4, 90, 120, 55, 50, 170, 1, 0},
	{4, 86, 110, 54, 46, 80, 1, 18},
	{3, 82, 100, 53, 42, 42, 2, 38},
	{3, 78, 90, 52, 39, 24, 2, 55},
	{3, 74, 80, 50, 36, 13, 2, 70},
	{2, 68, 70, 47, 32, 7, 2, 80},
	{2, 61, 60, 43, 28, 4, 2, 88},
	{2, 53, 50, 37, 23, 2, 2, 93},
	{1, 43, 40, 29, 17, 1, 1, 96},
	{1, 31, 30, 18, 11, 1, 1, 98},
	{1, 16, 15, 7, 5, 0, 1, 99},
	{0, 2, 0, 0, 0, 0, 1, 100},
}

// skill bears with any level, since a Rival may come from a file.
func (r *Rival) skill() *skill { return &dial[max(1, min(r.Level, Levels))-1] }
