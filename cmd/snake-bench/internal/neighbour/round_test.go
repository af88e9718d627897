package neighbour

import (
	"slices"
	"testing"
	"time"
)

func TestLatenessIsMeasuredFromTheServersOwnDeadlines(t *testing.T) {
	for name, c := range map[string]struct{ arrivedMS, lateMS []int }{
		"one late tick does not make the next early": {[]int{0, 120, 270, 360}, []int{0, 0, 30, 0}},
		"a run of late ticks counts in full":         {[]int{0, 140, 260, 380}, []int{0, 20, 20, 20}},
		"a late start hides nothing":                 {[]int{15, 130, 240, 365}, []int{0, 10, 0, 5}},
		"a stall counts once":                        {[]int{0, 120, 540, 660, 782}, []int{0, 0, 300, 0, 2}},
		"every tick stalls":                          {[]int{0, 420, 840}, []int{0, 300, 300}},
	} {
		var r round
		for tick, ms := range c.arrivedMS {
			r.ticks = append(r.ticks, arrival{int64(tick), time.UnixMilli(int64(ms))})
		}
		var got []int
		for _, late := range r.lateness() {
			got = append(got, int(late.Milliseconds()))
		}
		if !slices.Equal(got, c.lateMS) {
			t.Errorf("%s: got %v, want %v", name, got, c.lateMS)
		}
	}
}
