package replay

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/internal/frametest"
)

// repeating reads as its text, over and over.
type repeating struct {
	text string
	next int
}

func (r *repeating) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.next:])
	r.next = (r.next + n) % len(r.text)
	return n, nil
}

// stored wraps records in a file without the time that compressing takes.
func stored(records []byte) []byte {
	file := bytes.NewBufferString("snake-replay 1\n")
	stream, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
	_, _ = stream.Write(records)
	_ = stream.Close()
	return file.Bytes()
}

func idling(first *protocol.Frame, steps int) Recorder {
	var recorder Recorder
	recorder.Frame(protocol.Encode(first))
	for tick := range steps {
		recorder.Step([]byte{byte(tick+1) & 0x7f})
	}
	return recorder
}

func TestOversizedFilesAreRefused(t *testing.T) {
	board := protocol.Status{Width: 5, Height: 5}
	const gzipHeader, emptyBlock = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff", "\x00\x00\x00\xff\xff"
	var zeros bytes.Buffer
	stream, _ := gzip.NewWriterLevel(&zeros, gzip.BestSpeed)
	_, _ = stream.Write(make([]byte, 1<<20))
	_ = stream.Flush()
	header := "snake-replay 1\n" + gzipHeader
	var hugeFrame Recorder
	hugeFrame.Frame(make([]byte, maxRecordBytes+1))
	// Winners are the list that costs the least time to play over and over.
	heavy := idling(&protocol.Frame{Status: board, Winners: make([]int, 50_000)}, 50_000)

	for _, c := range []struct {
		name, want string
		file       io.Reader
	}{
		{"endless, holding nothing", "holds more", io.MultiReader(strings.NewReader(header), &repeating{text: strings.Repeat(emptyBlock, 1000)})},
		{"endless zeros", "holds more", io.MultiReader(strings.NewReader(header), &repeating{text: zeros.String()[len(gzipHeader):]})},
		{"one huge frame", "one frame", bytes.NewReader(stored(hugeFrame.records))},
		{"countless frames", "1048576 frames", bytes.NewReader(stored(idling(&protocol.Frame{Status: board}, maxFrames).records))},
		{"small, but heavy to seek in", "seeking", bytes.NewReader(heavy.File())},
	} {
		if _, err := Read(c.file); !errors.Is(err, ErrTooBig) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

// FuzzRead takes its input as a file, as the records inside one and as its
// extensions, where mutations would otherwise rarely get past the checksums.
func FuzzRead(f *testing.F) {
	source := frametest.New(5)
	frames := source.Placed(source.Round(12))
	recorder := idling(frames[0], 0)
	for i, frame := range frames[1:] {
		step, _ := protocol.AppendStep(nil, frames[i], frame)
		recorder.Extended(step, protocol.AppendExtension(nil, frames[i], frame))
	}
	f.Add(recorder.File())
	f.Add(recorder.records)
	f.Add(recorder.extensions.entries)
	f.Add(idling(&protocol.Frame{Status: protocol.Status{Width: 5, Height: 5}}, keyInterval+2).records)
	f.Fuzz(func(t *testing.T, input []byte) {
		extended := Recorder{records: recorder.records, extensions: extensionList{entries: input[:min(len(input), maxExtensionBytes)]}}
		for _, file := range [][]byte{input, stored(input), extended.File()} {
			if resumed, err := Resume(file); err == nil {
				if _, err := Resume(resumed.File()); err != nil {
					t.Fatalf("a resumed recording's own file is refused: %v", err)
				}
			}
			r, err := Read(bytes.NewReader(file))
			if err != nil {
				continue
			}
			for position, frame := range r.All() {
				if slices.Contains([]int{0, keyInterval, r.Len() / 2, r.Len() - 1}, position) && !frametest.Same(r.Frame(position), frame) {
					t.Fatalf("seeking to %d differs from playing to it", position)
				}
			}
		}
	})
}
