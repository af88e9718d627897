package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// The fixtures are one game with something of everything, in each format.
// Players' saves are in these formats, so the files are never written again.
func savedFixtures(t testing.TB) (fixtures [][]byte) {
	for version := 1; version <= snapshotVersion; version++ {
		data, err := os.ReadFile(fmt.Sprintf("testdata/snapshot-%d.bin", version))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, "the fixture's version", int(data[len(snapshotMagic)]), version)
		fixtures = append(fixtures, data)
	}
	return fixtures
}

func sealed(data []byte) []byte {
	return binary.BigEndian.AppendUint32(slices.Clone(data), crc32.ChecksumIEEE(data))
}

func TestASnapshotOfEachFormatOpensAndDrawsTheSameFood(t *testing.T) {
	for i, data := range savedFixtures(t) {
		t.Run(fmt.Sprint("format ", i+1), func(t *testing.T) { expectTheFixturesGame(t, data) })
	}
}

func expectTheFixturesGame(t *testing.T, data []byte) {
	g, err := Restore(data)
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
	for _, data := range savedFixtures(t) {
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
}

func TestANewerOrForeignSnapshotIsNamedAsSuch(t *testing.T) {
	for data, want := range map[string]string{"SNKG\x03anything": "needs a newer version", "GIF89a": "not a saved game"} {
		if _, err := Restore([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", data, err, want)
		}
	}
}

func TestAnImpossibleGameIsRefusedDespiteItsChecksum(t *testing.T) {
	for says, spoil := range map[string]func(*Game){
		"the width":      func(g *Game) { g.rules.Width = 0 },
		"counts":         func(g *Game) { g.tick = -1 },
		"food at":        func(g *Game) { g.food[0].At.Y = 200 },
		"a trap at":      func(g *Game) { g.traps[0].X = 200 },
		"a segment at":   func(g *Game) { g.Snake(1).body.extend(Point{200, 0}) },
		"a blinking":     func(g *Game) { g.Snake(3).entry = []Point{{0, 200}} },
		"the same id":    func(g *Game) { g.Snake(2).id = 1 },
		"heading":        func(g *Game) { g.Snake(1).facing = 4 },
		"health":         func(g *Game) { g.Snake(1).health = fullHealth + 1 },
		"cause":          func(g *Game) { g.Snake(3).death.Cause = "boredom" },
		"alive and dead": func(g *Game) { g.Snake(1).wait = 1 },
	} {
		g, _ := Restore(savedFixtures(t)[0])
		spoil(g)
		if _, err := Restore(g.Snapshot()); !errors.Is(err, errDamaged) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

// FuzzRestore adds the checksum itself, to get past it, and plays on from
// whatever is accepted.
func FuzzRestore(f *testing.F) {
	add := func(data []byte) { f.Add(data[:len(data)-crc32.Size]) }
	for _, data := range savedFixtures(f) {
		add(data)
	}
	for seed := range uint64(len(Modes())) {
		g, random := anyGame(f, seed)
		for range 15 {
			meddle(g, random)
		}
		add(g.Snapshot())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := Restore(sealed(data))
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
