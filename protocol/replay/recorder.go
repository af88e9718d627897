package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"
)

// A Recorder collects a round's messages. Its zero value is an empty
// recording, and the first thing added must be a Frame.
type Recorder struct {
	records    []byte
	count      int // of records
	extensions extensionList
}

// Resume returns a Recorder that goes on from a file that File made. It decodes
// no frames, so it costs little more than decompressing. It refuses what Read
// refuses as foreign, newer or over MaxBytes, and any file that is cut off or
// damaged, since nothing added after the damage would play.
func Resume(file []byte) (*Recorder, error) {
	found, err := unpack(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	r := &Recorder{records: found.records}
	for offset := 0; offset < len(r.records) && !found.cutOff; r.count++ {
		rec, ok := recordAt(r.records, offset)
		offset, found.cutOff = rec.end, !ok
	}
	if found.cutOff {
		return nil, errors.New("this replay is cut off or damaged, so the recording can't go on")
	}
	for _, position := range slices.Sorted(maps.Keys(found.extensions)) {
		if position < r.count {
			r.extensions.add(position, found.extensions[position])
		}
	}
	return r, nil
}

// Frame adds a whole frame, as protocol.Encode wrote it.
func (r *Recorder) Frame(text []byte) { r.add(text, wholeFlag) }

// Step adds a step from protocol.AppendStep.
func (r *Recorder) Step(step []byte) { r.add(step, 0) }

// Extended adds a step from protocol.AppendStep along with what
// protocol.AppendExtension gave for it, which may be empty. A file has room for
// 64 KiB of extensions. If this one doesn't fit, Extended adds nothing and
// reports false, and the caller adds the whole frame instead.
func (r *Recorder) Extended(step, extension []byte) bool {
	if len(extension) > 0 && !r.extensions.add(r.count, extension) {
		return false
	}
	r.Step(step)
	return true
}

func (r *Recorder) add(message []byte, flag uint64) {
	r.records = binary.AppendUvarint(r.records, uint64(len(message))<<1|flag)
	r.records = append(r.records, message...)
	r.count++
}

// Len returns the size of the recording before compression.
func (r *Recorder) Len() int { return len(r.records) + len(r.extensions.entries) }

// This much takes about a millisecond, after which a server's tick may be due.
const compressedAtOnce = 32 << 10

// A compressor takes most of a megabyte, far more than a short round's file.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(io.Discard) }}

// File returns the recording as a file. It compresses, which is far slower
// than adding; to do that on another goroutine, hand it a copy of the Recorder,
// which later additions to the original don't disturb.
func (r *Recorder) File() []byte {
	var file bytes.Buffer
	fmt.Fprintf(&file, "%s%d\n", signature, version)
	compressor, _ := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&file)
	compressor.Extra = r.extensions.extra()
	// Writing to memory can't fail.
	for part := range slices.Chunk(r.records, compressedAtOnce) {
		_, _ = compressor.Write(part)
		runtime.Gosched()
	}
	_ = compressor.Close()
	return file.Bytes()
}
