package course

// dice are the generator SplitMix64, spelled out so that no version of Go can change
// a course.
type dice struct{ state uint64 }

func (d *dice) next() uint64 {
	d.state += 0x9e3779b97f4a7c15
	z := d.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (d *dice) below(n int) int { return int(d.next() % uint64(n)) }

// between includes both ends.
func (d *dice) between(low, high int) int { return low + d.below(high-low+1) }

func (d *dice) heads() bool { return d.below(2) == 0 }

func pick[T any](d *dice, choices ...T) T { return choices[d.below(len(choices))] }
