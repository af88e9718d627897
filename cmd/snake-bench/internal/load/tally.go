package load

import (
	"math"
	"sync/atomic"
	"time"
)

// Each jitter bucket is 1% wider than the last, from 1 µs to eight minutes.
const (
	bucketsPerE = 100
	buckets     = 2000
)

// A Tally is what a crowd has received over some time.
type Tally struct {
	// Frames counts frames and steps, and Bytes the payload of every message.
	Frames, Bytes atomic.Int64
	jitter        [buckets]atomic.Int64
}

func (t *Tally) addJitter(jitter time.Duration) {
	bucket := math.Log1p(float64(jitter.Abs().Microseconds())) * bucketsPerE
	t.jitter[min(int(bucket), buckets-1)].Add(1)
}

// Jitter returns a quantile, such as 0.99, of how far the time between a
// connection's ticks was from the room's tick. Without any ticks it is 0.
func (t *Tally) Jitter(quantile float64) time.Duration {
	var total, seen int64
	for i := range t.jitter {
		total += t.jitter[i].Load()
	}
	for i := range t.jitter {
		if seen += t.jitter[i].Load(); seen > 0 && float64(seen) >= quantile*float64(total) {
			return time.Duration(math.Expm1(float64(i+1)/bucketsPerE) * float64(time.Microsecond))
		}
	}
	return 0
}
