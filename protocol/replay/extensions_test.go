package replay_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/internal/frametest"
	"snake.example/snake/protocol/replay"
)

const firstLine = "snake-replay 1\n"

func unzip(t *testing.T, file []byte) (records, extra []byte) {
	t.Helper()
	stream, err := gzip.NewReader(bytes.NewReader(file[len(firstLine):]))
	if err != nil {
		t.Fatal(err)
	}
	if records, err = io.ReadAll(stream); err != nil {
		t.Fatal(err)
	}
	return records, stream.Extra
}

func zip(records, extra []byte) []byte {
	file := bytes.NewBufferString(firstLine)
	stream, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
	stream.Extra = extra
	_, _ = stream.Write(records)
	_ = stream.Close()
	return file.Bytes()
}

// subfield wraps entries as docs/replay-format.md says.
func subfield(entries ...byte) []byte {
	field := binary.LittleEndian.AppendUint16([]byte("Sx"), uint16(len(entries)+4))
	return binary.LittleEndian.AppendUint32(append(field, entries...), crc32.ChecksumIEEE(entries))
}

func expectFrames(t *testing.T, name string, file []byte, want []*protocol.Frame) {
	t.Helper()
	r := open(t, file)
	if r.Len() != len(want) || r.CutOff() {
		t.Fatalf("%s: %d of %d frames, cut off: %v", name, r.Len(), len(want), r.CutOff())
	}
	for position, got := range r.All() {
		if !frametest.Same(got, want[position]) {
			t.Fatalf("%s: wrong frame at %d", name, position)
		}
	}
}

func TestExtensionsLeaveTheRecordsAsAPlainReaderExpectsThem(t *testing.T) {
	frames := placedRound(1, 100)
	var plain replay.Recorder
	plain.Frame(protocol.Encode(frames[0]))
	for i, frame := range frames[1:] {
		if step, ok := protocol.AppendStep(nil, frames[i], frame); ok {
			plain.Step(step)
		} else {
			plain.Frame(protocol.Encode(frame))
		}
	}
	got, extra := unzip(t, record(frames).File())
	want, none := unzip(t, plain.File())
	if !bytes.Equal(got, want) || len(extra) == 0 || none != nil {
		t.Errorf("records of %d and %d bytes, Extra fields of %d and %d", len(got), len(want), len(extra), len(none))
	}
}

func TestADamagedExtraFieldCostsOnlyThePlaces(t *testing.T) {
	frames := placedRound(1, 30)
	records, extra := unzip(t, record(frames).File())
	var plain []*protocol.Frame
	for _, frame := range open(t, zip(records, nil)).All() {
		plain = append(plain, frame.Clone())
	}
	if slices.EqualFunc(plain, frames, frametest.Same) {
		t.Fatal("no place changes in this round")
	}
	for i := range extra {
		flipped := slices.Clone(extra)
		flipped[i] ^= 2
		expectFrames(t, "a flipped bit", zip(records, flipped), plain)
		expectFrames(t, "cut short", zip(records, extra[:i]), plain)
	}
	first := []byte{1, 4, 16, 4, 0, 14} // at position 1, the first snake comes seventh
	for name, entry := range map[string][]byte{
		"no such snake":       {1, 4, 16, 4, 100, 2},
		"longer than it is":   {1, 9, 16, 4, 0, 2},
		"the same position":   {0, 4, 16, 4, 0, 2},
		"an endless position": bytes.Repeat([]byte{0xff}, 11),
		"no length":           {1},
	} {
		expectFrames(t, name, zip(records, subfield(slices.Concat(first, entry)...)), plain)
	}
	if place := open(t, zip(records, subfield(first...))).Frame(1).Snakes[0].Place; place != 7 {
		t.Errorf("the sound entry alone gave place %d", place)
	}
	expectFrames(t, "after a stranger's subfield", zip(records, append([]byte("AB\x02\x00hi"), extra...)), frames)
}

func TestWholeFramesTakeOverWhenTheExtraFieldIsFull(t *testing.T) {
	frames := []*protocol.Frame{{Status: protocol.Status{Width: 5, Height: 5}, Snakes: make([]protocol.Snake, protocol.MaxPlayers)}}
	for i := range frames[0].Snakes {
		frames[0].Snakes[i].Dir = protocol.Up
	}
	for tick := 1; tick < 260; tick++ {
		next := frames[tick-1].Clone()
		next.Tick = tick
		for i := range next.Snakes {
			next.Snakes[i].Place = 1 + (i+tick)%protocol.MaxPlayers
		}
		frames = append(frames, next)
	}
	recorder := record(frames)
	size := recorder.Len()
	if recorder.Extended([]byte{0}, make([]byte, 300)) || recorder.Len() != size {
		t.Error("a full recorder took more")
	}
	expectFrames(t, "full", recorder.File(), frames)

	// The last bytes of the field can be used, and no more.
	for _, c := range []struct {
		length int
		fits   bool
	}{{65523, true}, {65524, false}} {
		recorder = record(frames[:1])
		if fits := recorder.Extended([]byte{1}, make([]byte, c.length)); fits != c.fits {
			t.Errorf("%d bytes fit: %v", c.length, fits)
		}
		if _, extra := unzip(t, recorder.File()); c.fits && len(extra) != 65535 {
			t.Errorf("the Extra field has %d bytes", len(extra))
		}
	}
}

func TestAResumedRecordingIsTheSameAsOneThatNeverStopped(t *testing.T) {
	frames := placedRound(2, 300)
	want := record(frames).File()
	for _, stop := range []int{0, 1, 150, 299} {
		resumed, err := replay.Resume(record(frames[:stop+1]).File())
		if err != nil || !bytes.Equal(goOn(resumed, frames[stop:]).File(), want) {
			t.Errorf("stopped at %d: %v", stop, err)
		}
	}
}

func TestResumeRefusesWhatWouldNotPlayOn(t *testing.T) {
	file := record(placedRound(2, 20)).File()
	for size := range len(file) {
		if _, err := replay.Resume(file[:size]); err == nil {
			t.Fatalf("resumed from %d of %d bytes", size, len(file))
		}
	}
	records, _ := unzip(t, file)
	if _, err := replay.Resume(zip(records[:len(records)-1], nil)); err == nil {
		t.Error("resumed after half a record")
	}
	for want, file := range map[error][]byte{
		replay.ErrNewer:   []byte("snake-replay 2\n"),
		replay.ErrForeign: []byte("GIF89a"),
		replay.ErrTooBig:  zip(make([]byte, replay.MaxBytes+1), nil),
	} {
		if _, err := replay.Resume(file); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestACopyOfARecorderKeepsItsExtensions(t *testing.T) {
	frames := placedRound(1, 100)
	recorder := record(frames[:50])
	snapshot := *recorder
	goOn(recorder, frames[49:])
	expectFrames(t, "the copy", snapshot.File(), frames[:50])
	expectFrames(t, "the original", recorder.File(), frames)
}

func TestAddingAStepAllocatesOnlyToGrow(t *testing.T) {
	var recorder replay.Recorder
	step, extension := []byte{1, 2}, []byte{16, 4, 0, 2}
	if n := testing.AllocsPerRun(1000, func() { recorder.Extended(step, extension) }); n > 0 {
		t.Errorf("%v allocations a step", n)
	}
}

func BenchmarkFileOfAShortRound(b *testing.B) {
	recorder := record(placedRound(1, 10))
	b.ReportAllocs()
	for b.Loop() {
		recorder.File()
	}
}

// The fixture is the first 400 frames of a race of eight, placed by score.
func TestTheFixtureWithPlacesOpensWhole(t *testing.T) {
	file, err := os.ReadFile("testdata/places-1.replay")
	if err != nil {
		t.Fatal(err)
	}
	r := open(t, file)
	var places []int
	for _, snake := range r.Frame(r.Len()).Snakes {
		places = append(places, snake.Place)
	}
	if want := []int{8, 7, 4, 6, 5, 1, 3, 2}; r.Len() != 400 || r.CutOff() || !slices.Equal(places, want) {
		t.Errorf("%d frames, cut off: %v, and the last has places %v, want %v", r.Len(), r.CutOff(), places, want)
	}
}
