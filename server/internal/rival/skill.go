package rival

// A skill is one setting of the dial. It holds whole numbers only, so that a
// saved game goes on alike on every processor.
type skill struct {
	lag              int // ticks by which it sees the others late
	thinkTenths      int // the mean time to pick the next food, in tenths of a tick
	misjudgePercent  int // how much farther than it is a food may look
	latePercent      int // keys that land a tick or two late
	lapsesPerMille   int // ticks on which it looks away
	margin           int // cells that it likes to have clear ahead
	foresightPercent int // moves on which it thinks of dead ends and of the others' plans
}

// longestLapse is in ticks.
const longestLapse = 6

var dial = [Levels]skill{
	{4, 130, 200, 42, 50, 2, 0},
	{4, 115, 170, 35, 34, 2, 10},
	{3, 100, 140, 29, 23, 2, 20},
	{3, 88, 120, 24, 16, 2, 30},
	{3, 76, 100, 19, 11, 2, 40},
	{2, 64, 80, 15, 8, 2, 50},
	{2, 52, 65, 12, 5, 2, 60},
	{2, 41, 50, 9, 3, 1, 70},
	{1, 30, 35, 6, 2, 1, 80},
	{1, 20, 25, 4, 1, 1, 90},
	{1, 10, 15, 2, 0, 1, 96},
	{0, 3, 0, 0, 0, 0, 100},
}

// skill bears with any level, since a Rival may come from a file.
func (r *Rival) skill() *skill { return &dial[max(1, min(r.Level, Levels))-1] }
