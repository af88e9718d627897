package protocol_test

import (
	"bytes"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/internal/frametest"
)

// cruising returns eight snakes of length 30, each in a row of its own, after
// that many ticks straight ahead.
func cruising(tick int) *protocol.Frame {
	f := &protocol.Frame{Tick: tick, Status: protocol.Status{Phase: protocol.PhasePlaying, Width: 64, Height: 40, Wrap: true}}
	for row := range 8 {
		s := protocol.Snake{Seat: protocol.Seat{ID: row + 1}, Alive: true, Health: 100, Dir: protocol.Right}
		for i := range 30 {
			s.Body = append(s.Body, protocol.Cell{X: (tick + 30 - i) % f.Width, Y: row})
		}
		f.Snakes = append(f.Snakes, s)
		f.Food = append(f.Food, protocol.Food{X: row, Y: 20, Size: 1})
	}
	return f
}

func mustStep(t testing.TB, before, after *protocol.Frame) []byte {
	t.Helper()
	step, ok := protocol.AppendStep(nil, before, after)
	if !ok {
		t.Fatalf("no step from\n%s\nto\n%s", protocol.Encode(before), protocol.Encode(after))
	}
	return step
}

func TestAFrameAndItsStepsBuildTheLaterFrame(t *testing.T) {
	for seed := range uint64(60) {
		source := frametest.New(seed)
		sent := source.First()
		seen := decode(t, string(protocol.Encode(sent))).(*protocol.Frame)
		for range 200 {
			next := source.Next(sent)
			if err := seen.Apply(mustStep(t, sent, next)); err != nil || !seen.Equal(next) {
				t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, protocol.Encode(seen), protocol.Encode(next))
			}
			sent = next
		}
		// Equal is under test too, so the end is checked without it.
		if !bytes.Equal(protocol.Encode(seen), protocol.Encode(sent)) {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, protocol.Encode(seen), protocol.Encode(sent))
		}
	}
}

func TestOrdinaryStepsOfEightSnakesFitInSixteenBytes(t *testing.T) {
	const moves = "\x01\x11\x11\x11\x11"
	for _, c := range []struct {
		name   string
		change func(f *protocol.Frame)
		want   string
	}{
		{"all move", func(*protocol.Frame) {}, moves},
		{"all hunger", func(f *protocol.Frame) {
			for i := range f.Snakes {
				f.Snakes[i].Health--
			}
		}, "\x81\x11\x11\x11\x11"},
		{"one grows as in tron", func(f *protocol.Frame) {
			f.Snakes[1].Body = append(f.Snakes[1].Body, protocol.Cell{X: 1, Y: 1})
		}, "\x01\x91\x11\x11\x11"},
		{"one eats", func(f *protocol.Frame) {
			s := &f.Snakes[0]
			s.Score, s.Body = 1, append(s.Body, s.Body[29])
			f.Food = append(f.Food[1:], protocol.Food{X: 3, Y: 4, Size: 1})
		}, "\x01\x15\x11\x11\x11" + "\x01\x00\x02" + "\x04\x02\x00\x02\x06\x08\x02"},
	} {
		after := cruising(1)
		c.change(after)
		if step := mustStep(t, cruising(0), after); string(step) != c.want || len(step) > 16 {
			t.Errorf("%s: got % x, want % x", c.name, step, c.want)
		}
	}
}

func TestWhatNoStepCanSayIsSentWhole(t *testing.T) {
	for name, change := range map[string]func(f *protocol.Frame){
		"same tick":    func(f *protocol.Frame) { f.Tick = 0 },
		"skipped tick": func(f *protocol.Frame) { f.Tick = 2 },
		"phase":        func(f *protocol.Frame) { f.Phase = protocol.PhaseOver },
		"seat":         func(f *protocol.Frame) { f.Snakes[3].Away = true },
		"leaver":       func(f *protocol.Frame) { f.Snakes = f.Snakes[1:] },
		"walls":        func(f *protocol.Frame) { f.Walls = []protocol.Cell{{}} },
		"winners":      func(f *protocol.Frame) { f.Winners = []int{1} },
		"no heading":   func(f *protocol.Frame) { f.Snakes[7].Dir = "" },
	} {
		after := cruising(1)
		change(after)
		if dst, ok := protocol.AppendStep([]byte("kept"), cruising(0), after); ok || string(dst) != "kept" {
			t.Errorf("%s: got %q, %v", name, dst, ok)
		}
	}
}

func TestDamagedStepsAreRefused(t *testing.T) {
	const moves = "\x01\x11\x11\x11\x11"
	for name, step := range map[string]string{
		"empty":                  "",
		"for another tick":       "\x02\x11\x11\x11\x11",
		"too few moves":          "\x01\x11",
		"unknown edit":           moves + "\x63",
		"cut-off edit":           moves + "\x01\x00",
		"no such snake":          moves + "\x01\x10\x02",
		"no such food":           moves + "\x04\x02\x10\x00",
		"food removed twice":     moves + "\x04\x04\x02\x02\x00",
		"trap off the board":     moves + "\x05\x00\x02\x01\x00",
		"list longer than step":  moves + "\x05\x00\xfe\xff\xff\xff\x0f",
		"living snake sans body": moves + "\x03\x00\x04\x00\x00\x00\x00",
	} {
		if code := codeOf(cruising(0).Apply([]byte(step))); code != protocol.CodeBadMessage {
			t.Errorf("%s: got code %q", name, code)
		}
	}
}

func TestOrdinaryStepsAllocateNothing(t *testing.T) {
	before, after, seen := cruising(0), cruising(1), cruising(0)
	step := mustStep(t, before, after)
	allocations := testing.AllocsPerRun(50, func() {
		step, _ = protocol.AppendStep(step[:0], before, after)
		seen.Tick = 0
		if err := seen.Apply(step); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func TestACloneSharesNothing(t *testing.T) {
	build := func() *protocol.Frame {
		f := cruising(0)
		f.Traps, f.Hazards, f.Walls, f.Winners = []protocol.Cell{{}}, []protocol.Cell{{}}, []protocol.Cell{{}}, []int{0}
		f.Snakes[0].Entry = []protocol.Cell{{}}
		return f
	}
	original := build()
	for i := range 8 {
		c := original.Clone()
		*[]*int{
			&c.Traps[0].X, &c.Hazards[0].X, &c.Walls[0].X, &c.Winners[0], &c.Food[0].X,
			&c.Snakes[0].Score, &c.Snakes[0].Body[0].X, &c.Snakes[0].Entry[0].X,
		}[i]++
		if c.Equal(original) || !original.Equal(build()) {
			t.Errorf("change %d went unnoticed or reached the original", i)
		}
	}
}

func FuzzApply(f *testing.F) {
	for seed := range uint64(20) {
		source := frametest.New(seed)
		before := source.First()
		f.Add(seed, mustStep(f, before, source.Next(before)))
	}
	f.Fuzz(func(t *testing.T, seed uint64, step []byte) {
		before := frametest.New(seed).First()
		after := before.Clone()
		if after.Apply(step) != nil {
			return
		}
		// Whatever a step can build, our own step for it builds too.
		if err := before.Apply(mustStep(t, before, after)); err != nil || !before.Equal(after) {
			t.Fatalf("%v\n got %s\nwant %s", err, protocol.Encode(before), protocol.Encode(after))
		}
	})
}

func BenchmarkSend(b *testing.B) {
	before, after := cruising(0), cruising(1)
	b.Run("step", func(b *testing.B) {
		var step []byte
		for b.Loop() {
			step, _ = protocol.AppendStep(step[:0], before, after)
		}
		b.ReportMetric(float64(len(step)), "B/message")
	})
	b.Run("frame", func(b *testing.B) {
		var text []byte
		for b.Loop() {
			text = protocol.Encode(after)
		}
		b.ReportMetric(float64(len(text)), "B/message")
	})
}

func BenchmarkReceive(b *testing.B) {
	frame := cruising(0)
	step, text := mustStep(b, frame, cruising(1)), protocol.Encode(frame)
	b.Run("step", func(b *testing.B) {
		for b.Loop() {
			frame.Tick = 0
			if err := frame.Apply(step); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("frame", func(b *testing.B) {
		for b.Loop() {
			if _, err := protocol.Decode(text); err != nil {
				b.Fatal(err)
			}
		}
	})
}
