package protocol_test

import (
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/internal/frametest"
)

// allMove is the plain step from cruising(0) to cruising(1).
const allMove = "\x01\x11\x11\x11\x11"

func TestExtendedStepsKeepPlacesAndPlainOnesLeaveThem(t *testing.T) {
	extensions := 0
	for seed := range uint64(30) {
		source := frametest.New(seed)
		frames := source.Placed(source.Round(100))
		for i, after := range frames[1:] {
			before := frames[i]
			plain, ok := protocol.AppendStep(nil, before, after)
			if !ok {
				continue
			}
			extended := protocol.AppendExtension(plain, before, after)
			rich, poor := before.Clone(), before.Clone()
			if err := rich.Apply(extended); err != nil || !frametest.Same(rich, after) {
				t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, protocol.Encode(rich), protocol.Encode(after))
			}
			if err := poor.Apply(plain); err != nil || !poor.Equal(after) || frametest.Same(poor, after) != (len(extended) == len(plain)) {
				t.Fatalf("seed %d: %v after % x, whose extension is % x", seed, err, plain, extended[len(plain):])
			}
			extensions += min(len(extended)-len(plain), 1)
		}
	}
	if extensions < 100 {
		t.Errorf("only %d steps had an extension", extensions)
	}
}

func TestAnExtensionNamesOnlyThePlacesThatChanged(t *testing.T) {
	before, after := cruising(0), cruising(1)
	before.Snakes[0].Place, after.Snakes[0].Place, before.Snakes[2].Place, after.Snakes[7].Place = 1, 1, 2, 3
	if got, want := protocol.AppendExtension([]byte("kept"), before, after), "kept\x10\x08\x04\x00\x0e\x06"; string(got) != want {
		t.Errorf("got % x, want % x", got, want)
	}
}

func TestExtensionsOfUnknownKindsAreSkipped(t *testing.T) {
	want := cruising(1)
	want.Snakes[1].Place = 3
	const places, unknown, empty = "\x10\x04\x02\x06", "\x3f\x06\x01\x00\x7e", "\xff\x00"
	for _, extensions := range []string{unknown + places, places + unknown, empty + places + empty} {
		got := cruising(0)
		if err := got.Apply([]byte(allMove + extensions)); err != nil || !frametest.Same(got, want) {
			t.Errorf("% x: %v, %s", extensions, err, protocol.Encode(got))
		}
	}
}

func TestDamagedExtensionsAreRefused(t *testing.T) {
	for name, extension := range map[string]string{
		"no length":                 "\x10",
		"a negative length":         "\x10\x01",
		"longer than the step":      "\x10\x06\x00\x02",
		"unknown, and too long":     "\x11\x06\x00\x02",
		"a snake without its place": "\x10\x02\x00\x02",
		"no such snake":             "\x10\x04\x10\x02",
		"a negative snake":          "\x10\x04\x01\x02",
		"a kind below the first":    "\x0f\x00",
	} {
		if err := cruising(0).Apply([]byte(allMove + extension)); codeOf(err) != protocol.CodeBadMessage {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzApplyExtension(f *testing.F) {
	f.Add([]byte("\x10\x08\x04\x00\x0e\x06"))
	f.Add([]byte("\x11\x06\x01\x00\x7e\x10\x04\x02\x06"))
	f.Fuzz(func(t *testing.T, extension []byte) {
		before, after := cruising(0), cruising(0)
		if after.Apply(append([]byte(allMove), extension...)) != nil {
			return
		}
		// Whatever an extension can build, our own for it builds too.
		step := protocol.AppendExtension(mustStep(t, before, after), before, after)
		if err := before.Apply(step); err != nil || !frametest.Same(before, after) {
			t.Fatalf("%v\n got %s\nwant %s", err, protocol.Encode(before), protocol.Encode(after))
		}
	})
}
