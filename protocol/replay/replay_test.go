package replay_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/internal/frametest"
	"snake.example/snake/protocol/replay"
)

// record does as a room does: a step where one will do, else the whole frame.
func record(frames []*protocol.Frame) *replay.Recorder {
	var recorder replay.Recorder
	recorder.Frame(protocol.Encode(frames[0]))
	return goOn(&recorder, frames)
}

// goOn records what follows the first of the frames.
func goOn(recorder *replay.Recorder, frames []*protocol.Frame) *replay.Recorder {
	for i, frame := range frames[1:] {
		step, ok := protocol.AppendStep(nil, frames[i], frame)
		if !ok || !recorder.Extended(step, protocol.AppendExtension(nil, frames[i], frame)) {
			recorder.Frame(protocol.Encode(frame))
		}
	}
	return recorder
}

func placedRound(seed uint64, frames int) []*protocol.Frame {
	source := frametest.New(seed)
	return source.Placed(source.Round(frames))
}

func open(t testing.TB, file []byte) *replay.Replay {
	t.Helper()
	r, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAnyPositionGivesTheFrameThatWasRecorded(t *testing.T) {
	for seed := range uint64(4) {
		frames := placedRound(seed, 600)
		r := open(t, record(frames).File())
		if r.Len() != len(frames) || r.CutOff() {
			t.Fatalf("seed %d: %d frames, cut off: %v", seed, r.Len(), r.CutOff())
		}
		for _, position := range rand.New(rand.NewPCG(seed, 0)).Perm(len(frames)) {
			got := r.Frame(position)
			if !frametest.Same(got, frames[position]) {
				t.Fatalf("seed %d: wrong frame at %d", seed, position)
			}
			clear(got.Snakes) // the caller's to change
		}
		if !r.Frame(-1).Equal(frames[0]) || !r.Frame(r.Len()).Equal(frames[r.Len()-1]) {
			t.Errorf("seed %d: positions out of range don't give the ends", seed)
		}
		seen := 0
		for position, got := range r.All() {
			if seen++; !frametest.Same(got, frames[position]) {
				t.Fatalf("seed %d: wrong frame at %d, in order", seed, position)
			}
		}
		if seen != len(frames) {
			t.Errorf("seed %d: All gave %d frames", seed, seen)
		}
	}
}

func TestCrashesAreWhereSnakesDie(t *testing.T) {
	frames := frametest.New(1).Round(600)
	var want []replay.Crash
	for position := 1; position < len(frames); position++ {
		for _, was := range frames[position-1].Snakes {
			if was.Alive && !frames[position].Snake(was.ID).Alive {
				want = append(want, replay.Crash{Position: position, Snake: was.ID})
			}
		}
	}
	if got := open(t, record(frames).File()).Crashes(); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestACutOffFilePlaysAsFarAsItGoesAndSaysSo(t *testing.T) {
	frames := frametest.New(2).Round(40)
	file := record(frames).File()
	longest := 0
	for size := range len(file) {
		r, err := replay.Read(bytes.NewReader(file[:size]))
		if longest == 0 && errors.Is(err, replay.ErrEmpty) {
			continue
		}
		if err != nil || !r.CutOff() || r.Len() < longest || !r.Frame(r.Len()-1).Equal(frames[r.Len()-1]) {
			t.Fatalf("cut to %d of %d bytes: %v, %+v", size, len(file), err, r)
		}
		if size == len(file)*9/10 && r.Len() < len(frames)/2 {
			t.Errorf("nine tenths of the file gave only %d frames", r.Len())
		}
		longest = r.Len()
	}
	if longest != len(frames) {
		t.Errorf("without its last byte the file gave %d frames", longest)
	}
}

func TestPlayStopsAtADamagedRecord(t *testing.T) {
	frames := frametest.New(3).Round(10)
	for name, damage := range map[string]func(*replay.Recorder){
		"step":        func(r *replay.Recorder) { r.Step(nil) },
		"not JSON":    func(r *replay.Recorder) { r.Frame([]byte("{")) },
		"not a frame": func(r *replay.Recorder) { r.Frame(protocol.Encode(&protocol.Ready{})) },
	} {
		recorder := record(frames)
		damage(recorder)
		recorder.Frame(protocol.Encode(frames[0]))
		if r := open(t, recorder.File()); !r.CutOff() || r.Len() != len(frames) {
			t.Errorf("%s: %d frames, cut off: %v", name, r.Len(), r.CutOff())
		}
	}
}

func TestOtherFilesAreNamedForWhatTheyAre(t *testing.T) {
	var stepFirst replay.Recorder
	stepFirst.Step([]byte{1})
	for file, want := range map[string]error{
		"snake-replay 2\nanything":    replay.ErrNewer,
		"snake-replay 0\n":            replay.ErrForeign,
		"snake-replay one\n":          replay.ErrForeign,
		"1\n":                         replay.ErrForeign,
		"<!doctype html>\n":           replay.ErrForeign,
		"GIF89a":                      replay.ErrForeign,
		strings.Repeat("\x00", 1<<16): replay.ErrForeign,
		"":                            replay.ErrEmpty,
		"snake-replay 1\nnot gzip":    replay.ErrEmpty,
		string(stepFirst.File()):      replay.ErrEmpty,
	} {
		if _, err := replay.Read(strings.NewReader(file)); !errors.Is(err, want) {
			t.Errorf("%.30q: got %v, want %v", file, err, want)
		}
	}
	if _, err := replay.Read(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %v", err)
	}
}

func TestACopyOfARecorderIsNotDisturbed(t *testing.T) {
	frames := frametest.New(4).Round(5)
	recorder := record(frames)
	snapshot := *recorder
	recorder.Frame(protocol.Encode(frames[0]))
	if n := open(t, snapshot.File()).Len(); n != len(frames) || recorder.Len() <= snapshot.Len() {
		t.Errorf("got %d frames, and lengths %d and %d", n, snapshot.Len(), recorder.Len())
	}
}

func BenchmarkSeek(b *testing.B) {
	r := open(b, record(frametest.New(1).Round(1500)).File())
	for position := 0; b.Loop(); position += 997 {
		r.Frame(position % r.Len())
	}
}
