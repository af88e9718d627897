package battle

// A network turns a snake's traits into its strength. It has one layer of
// units, of which the first is linear and the others are rectified. It works in
// integers, so that every processor plays the same game.
const (
	units = 15
	// A unit's sum is in so many parts of one.
	unitScale = 4096
)

type weights struct {
	inputs  [traitCount][units]int32
	biases  [units]int32
	outputs [units]int32 // in sixteenths of a point
}

// Three units share a word, so that one multiplication serves them all.
const (
	lanes    = 3
	laneBits = 21
	words    = units / lanes
)

type network struct {
	inputs  [traitCount][words]int64
	biases  [words]int64
	outputs [units]int32
}

func (w *weights) pack() *network {
	n := &network{biases: packLanes(&w.biases), outputs: w.outputs}
	for i := range w.inputs {
		n.inputs[i] = packLanes(&w.inputs[i])
	}
	return n
}

func packLanes(values *[units]int32) (packed [words]int64) {
	for unit, value := range values {
		packed[unit/lanes] += int64(value) << (laneBits * (unit % lanes))
	}
	return packed
}

func (n *network) strength(t *traits) int32 {
	// Five variables stay in registers, where an array would not.
	a, b, c, d, e := n.biases[0], n.biases[1], n.biases[2], n.biases[3], n.biases[4]
	for i, amount := range t {
		x, w := int64(amount), &n.inputs[i]
		a, b, c, d, e = a+x*w[0], b+x*w[1], c+x*w[2], d+x*w[3], e+x*w[4]
	}
	total := min(lowLane(a), 0) * int64(n.outputs[0]) // undoes the rectifying of the first
	for i, word := range [words]int64{a, b, c, d, e} {
		low := lowLane(word)
		word = (word - low) >> laneBits
		middle := lowLane(word)
		high := (word - middle) >> laneBits
		total += max(low, 0)*int64(n.outputs[lanes*i]) + max(middle, 0)*int64(n.outputs[lanes*i+1]) + max(high, 0)*int64(n.outputs[lanes*i+2])
	}
	return int32(total / (unitScale * 16))
}

func lowLane(word int64) int64 { return word << (64 - laneBits) >> (64 - laneBits) }
