package engine

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// The fixture is a game with something of everything. Players' saves are in
// this format, so the file is never written again.
func savedFixture(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/snapshot-1.bin")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestASnapshotOfFormat1OpensAndDrawsTheSameFood(t *testing.T) {
	g, err := Restore(savedFixture(t))
	expect(t, "error", err, nil)
	expectPicture(t, g, `
		~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
		~ . . . . . . . . . . . . ~
		~ . x . . . . . . . . . . ~
		~ . . . . v < < < . . . . ~
		~ . . . v < # # . . . . . ~
		~ . . . v . . . . * . . . ~
		~ . . . > A . * * . . B . ~
		~ . . . . . . * * . . ^ < <
		~ ~ x ~ ~ ~ ~ ~ ~ ~ ~ ~ * ~`)
	expect(t, "deaths", obituaries(g), "C wall")
	expect(t, "tick and score", [2]int{g.Tick(), g.Snake(1).Score()}, [2]int{30, 7})
	for range 4 {
		g.Step()
	}
	expectPicture(t, g, `
		~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
		~ . . . . . . . . . . . . ~
		~ . x . . . . . . . . B . ~
		~ . . . . v < . . . . ^ . ~
		* * . . v < # # . . . ^ . ~
		* * . . v . . . . * . ^ . ~
		~ . . . > > > > > A . . . ~
		~ . . . . > > C . . . . . ~
		~ ~ x ~ ~ ~ ~ ~ ~ ~ ~ x * ~`)
}

func TestADamagedSnapshotIsRefused(t *testing.T) {
	data := savedFixture(t)
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 0x10
		_, flippedErr := Restore(flipped)
		_, cutErr := Restore(data[:i])
		if flippedErr == nil || cutErr == nil {
			t.Fatalf("byte %d: flipped gives %v, and cut off %v", i, flippedErr, cutErr)
		}
	}
}

func TestANewerOrForeignSnapshotIsNamedAsSuch(t *testing.T) {
	for data, want := range map[string]string{"SNKG\x02anything": "needs a newer version", "GIF89a": "not a saved game"} {
		if _, err := Restore([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", data, err, want)
		}
	}
}

// FuzzRestore adds the checksum itself, to get past it, and plays on from
// whatever is accepted.
func FuzzRestore(f *testing.F) {
	add := func(data []byte) { f.Add(data[:len(data)-crc32.Size]) }
	add(savedFixture(f))
	for seed := range uint64(len(Modes())) {
		g, random := anyGame(f, seed)
		for range 15 {
			meddle(g, random)
		}
		add(g.Snapshot())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := Restore(binary.BigEndian.AppendUint32(slices.Clone(data), crc32.ChecksumIEEE(data)))
		if err != nil {
			return
		}
		for range 10 {
			g.Steer(1, Dir(rand.New(rand.NewPCG(uint64(g.Tick()), 0)).IntN(4)))
			g.Step()
		}
		again, err := Restore(g.Snapshot())
		expect(t, "the error of a second restore", err, nil)
		expect(t, "the same snapshot", bytes.Equal(again.Snapshot(), g.Snapshot()), true)
	})
}
