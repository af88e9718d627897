package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
)

// A Recorder collects a round's messages. Its zero value is an empty
// recording, and the first thing added must be a Frame.
type Recorder struct {
	records []byte
}

// Frame adds a whole frame, as protocol.Encode wrote it.
func (r *Recorder) Frame(text []byte) { r.add(text, wholeFlag) }

// Step adds a step from protocol.AppendStep.
func (r *Recorder) Step(step []byte) { r.add(step, 0) }

func (r *Recorder) add(message []byte, flag uint64) {
	r.records = binary.AppendUvarint(r.records, uint64(len(message))<<1|flag)
	r.records = append(r.records, message...)
}

// Len returns the size of the recording before compression.
func (r *Recorder) Len() int { return len(r.records) }

// File returns the recording as a file. It compresses, which is far slower
// than adding; to do that on another goroutine, hand it a copy of the Recorder,
// which later additions to the original don't disturb.
func (r *Recorder) File() []byte {
	var file bytes.Buffer
	fmt.Fprintf(&file, "%s%d\n", signature, version)
	// Writing to memory can't fail.
	compressor := gzip.NewWriter(&file)
	_, _ = compressor.Write(r.records)
	_ = compressor.Close()
	return file.Bytes()
}
