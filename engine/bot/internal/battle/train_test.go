package battle

import (
	"bytes"
	"encoding/gob"
	"flag"
	"fmt"
	"go/format"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/engine"
)

var epochs = flag.Int("epochs", 10, "passes over the lessons in training")

// An example is a lesson as the network sees it, with an entry for each living snake.
type example struct {
	traits  []traits
	chances []float64
}

// TestTrain rewrites the weights that -mode uses, from all lessons that suit them.
func TestTrain(t *testing.T) {
	if *lessonsFolder == "" {
		t.Skip("a tool, not a check: run it with -lessons FOLDER")
	}
	growing := rulesOf(t, *playMode).AlwaysGrow
	studied, heldOut := readExamples(t, growing)
	l := newLearner(studied)
	l.study(studied, *epochs)
	t.Logf("%d examples; the loss is %.2f on them, and %.2f on those held out", len(studied), l.loss(studied[:len(studied)/4]), l.loss(heldOut))
	name := "feeding"
	if growing {
		name = "constricting"
	}
	writeWeights(t, name, l.weights())
}

func readExamples(t *testing.T, growing bool) (studied, heldOut []example) {
	paths, _ := filepath.Glob(filepath.Join(*lessonsFolder, "*"))
	var j judge
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// A file that was cut short is good as far as it goes.
		for decoder, l := gob.NewDecoder(bytes.NewReader(data)), (lesson{}); decoder.Decode(&l) == nil; l = (lesson{}) {
			g, err := engine.Restore(l.Snapshot)
			if err != nil {
				t.Fatal(err)
			}
			if g.Settings().AlwaysGrow != growing {
				break
			}
			var e example
			snakes := living(g)
			p := j.setUp(g, snakes[0].ID())
			j.describe(&p)
			for i, s := range snakes {
				e.traits, e.chances = append(e.traits, j.traits[i]), append(e.chances, l.Chances[s.ID()])
			}
			if l.Seed%16 == 0 {
				heldOut = append(heldOut, e)
			} else {
				studied = append(studied, e)
			}
		}
	}
	if len(studied) == 0 {
		t.Fatalf("%s has no lessons for %s", *lessonsFolder, *playMode)
	}
	return studied, heldOut
}

// A unit's parameters are its weight for each trait, then these two.
const (
	bias = traitCount + iota
	output
	unitParameters
)

type parameters [units][unitParameters]float32

// A learner is a network in floating point, whose inputs are standardized.
type learner struct {
	mean, deviation traitsInFloat
	now, gradient   parameters
	dice            *rand.Rand
}

type traitsInFloat [traitCount]float32

func newLearner(examples []example) *learner {
	l := &learner{dice: rand.New(rand.NewPCG(1, 2))}
	for i := range traitCount {
		var sum, squares float64
		for _, e := range examples {
			sum, squares = sum+float64(e.traits[0][i]), squares+float64(e.traits[0][i]*e.traits[0][i])
		}
		mean := sum / float64(len(examples))
		// The floor keeps a rare trait from getting a weight that overflows its lane.
		l.mean[i], l.deviation[i] = float32(mean), float32(math.Sqrt(squares/float64(len(examples))-mean*mean+0.2))
	}
	for u := range l.now {
		for i := range l.now[u] {
			l.now[u][i] = float32(l.dice.NormFloat64() * 0.1)
		}
	}
	l.now[0][output] = 0.5
	return l
}

// study is gradient descent by the AdamW method, at a rate that falls to nothing.
func (l *learner) study(examples []example, epochs int) {
	const batch, firstRate, decay = 64, 0.005, 0.03
	var momentum, energy parameters
	steps := epochs * len(examples) / batch
	for step := range steps {
		for range batch {
			l.learn(&examples[l.dice.IntN(len(examples))])
		}
		rate := firstRate * (1 - float32(step)/float32(steps)) * min(float32(step+1)/100, 1)
		for u := range l.now {
			for i, g := range &l.gradient[u] {
				momentum[u][i] = 0.9*momentum[u][i] + 0.1*g + 1e-12
				energy[u][i] = 0.99*energy[u][i] + 0.01*g*g + 1e-9
				l.now[u][i] += rate * (momentum[u][i]/float32(math.Sqrt(float64(energy[u][i]))) - decay*l.now[u][i])
			}
		}
		l.gradient = parameters{}
	}
}

// A guess is what the network makes of one snake.
type guess struct {
	inputs traitsInFloat
	units  [units]float32
	chance float64
}

func (l *learner) guess(e *example, guesses *[maxSnakes]guess) {
	total := 0.0
	for n := range e.traits {
		g, strength := &guesses[n], float32(0)
		for i, amount := range &e.traits[n] {
			g.inputs[i] = (float32(amount) - l.mean[i]) / l.deviation[i]
		}
		for u := range l.now {
			w := &l.now[u]
			sum := w[bias]
			for i, x := range &g.inputs {
				sum += w[i] * x
			}
			if u > 0 && sum < 0 {
				sum = 0
			}
			g.units[u], strength = sum, strength+sum*w[output]
		}
		g.chance = math.Exp(float64(strength))
		total += g.chance
	}
	for n := range e.traits {
		guesses[n].chance /= total
	}
}

func (l *learner) learn(e *example) {
	var guesses [maxSnakes]guess
	l.guess(e, &guesses)
	for n, chance := range e.chances {
		g := &guesses[n]
		miss := float32(chance - g.chance)
		for u, sum := range &g.units {
			if sum == 0 {
				continue
			}
			gradient, blame := &l.gradient[u], miss*l.now[u][output]
			gradient[output] += miss * sum
			gradient[bias] += blame
			for i, x := range &g.inputs {
				gradient[i] += blame * x
			}
		}
	}
}

// loss is the mean Kullback-Leibler divergence, in thousandths.
func (l *learner) loss(examples []example) (sum float64) {
	var guesses [maxSnakes]guess
	for _, e := range examples {
		l.guess(&e, &guesses)
		for n, chance := range e.chances {
			sum += chance * math.Log((chance+1e-9)/guesses[n].chance)
		}
	}
	return 1000 * sum / float64(len(examples))
}

func (l *learner) weights() *weights {
	var w weights
	round := func(x float32) int32 { return int32(math.Round(float64(x))) }
	for u, unit := range l.now {
		offset := unit[bias] * unitScale
		for i := range traitCount {
			w.inputs[i][u] = round(unit[i] / l.deviation[i] * unitScale)
			offset -= float32(w.inputs[i][u]) * l.mean[i]
		}
		w.biases[u], w.outputs[u] = round(offset), round(unit[output]*oddsUnit*16)
	}
	return &w
}

func writeWeights(t *testing.T, name string, w *weights) {
	row := func(values [units]int32) string {
		return strings.NewReplacer("[", "{", "]", "}", " ", ", ").Replace(fmt.Sprint(values))
	}
	text := "// Code generated by TestTrain. DO NOT EDIT.\n\npackage battle\n\n" +
		"func " + name + "Weights() *weights {\nreturn &weights{\ninputs: [traitCount][units]int32{\n"
	for _, values := range w.inputs {
		text += row(values) + ",\n"
	}
	text += "},\nbiases: [units]int32" + row(w.biases) + ",\noutputs: [units]int32" + row(w.outputs) + ",\n}\n}\n"
	source, err := format.Source([]byte(text))
	if err == nil {
		err = os.WriteFile("weights_"+name+".go", source, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
