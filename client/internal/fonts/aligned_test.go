package fonts

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomedium"
)

// moved puts the built-in font after a prefix, and its tables a few bytes further still.
func moved(prefix string, by int) []byte {
	end := headerBytes + recordBytes*int(binary.BigEndian.Uint16(gomedium.TTF[tableCountAt:]))
	directory := slices.Clone(gomedium.TTF[:end])
	for at := headerBytes + offsetAt; at < end; at += recordBytes {
		binary.BigEndian.PutUint32(directory[at:], binary.BigEndian.Uint32(directory[at:])+uint32(len(prefix)+by))
	}
	return slices.Concat([]byte(prefix), directory, make([]byte, by), gomedium.TTF[end:])
}

func TestAFontIsReadWhereverItsTablesBegin(t *testing.T) {
	const collectionOfOne = "ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10"
	set, path := New(nil, 15), filepath.Join(t.TempDir(), "font")
	read := func(file []byte) (Glyph, bool) {
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		return set.renderFrom(path, 'g')
	}
	for _, prefix := range []string{"", collectionOfOne} {
		for by := range 4 {
			if got, found := read(moved(prefix, by)); !found || !bytes.Equal(got.Pix, set.Glyph('g').Pix) {
				t.Errorf("after %q and %d bytes, the letter is lost or differs", prefix, by)
			}
		}
		for _, length := range []int{0, 14, 40, 400} {
			if _, found := read(moved(prefix, 1)[:length]); found {
				t.Errorf("after %q, %d bytes hold a letter", prefix, length)
			}
		}
	}
}
