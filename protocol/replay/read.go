package replay

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"snake.example/snake/protocol"
)

// Read reads a whole file and checks every frame in it. A file that is cut off
// or damaged after its first frame is no error: see Replay.CutOff.
func Read(file io.Reader) (*Replay, error) {
	limited := &io.LimitedReader{R: file, N: MaxBytes + 1}
	buffered := bufio.NewReader(limited)
	if err := readHeader(buffered); err != nil {
		return nil, err
	}
	records, err := decompress(buffered)
	if limited.N == 0 || len(records) > MaxBytes {
		return nil, fmt.Errorf("%w: it holds more than %d MiB", ErrTooBig, MaxBytes>>20)
	}
	r := &Replay{records: records, cutOff: err != nil}
	if err := r.index(); err != nil {
		return nil, err
	}
	if r.Len() == 0 {
		return nil, ErrEmpty
	}
	return r, nil
}

// decompress returns as much as it could get, also with an error.
func decompress(compressed io.Reader) ([]byte, error) {
	stream, err := gzip.NewReader(compressed)
	if err != nil {
		return nil, err
	}
	stream.Multistream(false)
	return io.ReadAll(io.LimitReader(stream, MaxBytes+1))
}

// index plays the records once, and notes what seeking needs.
func (r *Replay) index() error {
	var frame *protocol.Frame
	var living []int
	kept := 0
	for offset := 0; offset < len(r.records); {
		rec, ok := r.recordAt(offset)
		if len(rec.message) > maxRecordBytes {
			return fmt.Errorf("%w: one frame takes more than %d MiB", ErrTooBig, maxRecordBytes>>20)
		}
		if ok {
			frame, ok = rec.play(frame)
		}
		if !ok {
			r.cutOff = true
			return nil
		}
		position := r.Len()
		if position == maxFrames {
			return fmt.Errorf("%w: it has more than %d frames", ErrTooBig, maxFrames)
		}
		size := sizeInMemory(frame)
		if kept+size+len(r.crashes)*crashBytes > maxSeekBytes {
			return fmt.Errorf("%w: seeking in it would take more than %d MiB of memory", ErrTooBig, maxSeekBytes>>20)
		}
		if position%keyInterval == 0 {
			r.keys = append(r.keys, frame.Clone())
			kept += size
		}
		living = r.noteCrashes(position, frame, living)
		r.offsets = append(r.offsets, int32(offset))
		offset = rec.end
	}
	return nil
}

// noteCrashes takes the snakes that lived in the frame before, and returns
// those that live in this one.
func (r *Replay) noteCrashes(position int, frame *protocol.Frame, living []int) []int {
	for i := range frame.Snakes {
		if s := &frame.Snakes[i]; !s.Alive && s.Death.Cause != "" && slices.Contains(living, s.ID) {
			r.crashes = append(r.crashes, Crash{Position: position, Snake: s.ID})
		}
	}
	living = living[:0]
	for i := range frame.Snakes {
		if s := &frame.Snakes[i]; s.Alive {
			living = append(living, s.ID)
		}
	}
	return living
}

// Sizes in memory, rounded up.
const (
	frameBytes = 512
	snakeBytes = 256
	foodBytes  = 24
	cellBytes  = 16
	crashBytes = 32 // with the room that a growing list leaves spare
)

func sizeInMemory(f *protocol.Frame) int {
	size := frameBytes + len(f.Food)*foodBytes + (len(f.Traps)+len(f.Hazards)+len(f.Walls)+len(f.Winners))*cellBytes
	for i := range f.Snakes {
		s := &f.Snakes[i]
		size += snakeBytes + (cap(s.Body)+cap(s.Entry))*cellBytes
	}
	return size
}

// A record is one message of the recording.
type record struct {
	message []byte
	whole   bool // a frame, not a step
	end     int  // where the next record starts
}

func (r *Replay) recordAt(offset int) (record, bool) {
	head, headBytes := binary.Uvarint(r.records[offset:])
	start := offset + headBytes
	if headBytes <= 0 || head>>1 > uint64(len(r.records)-start) {
		return record{}, false
	}
	end := start + int(head>>1)
	return record{message: r.records[start:end], whole: head&wholeFlag != 0, end: end}, true
}

// play returns the frame that follows before, which it may change to make it.
func (rec record) play(before *protocol.Frame) (*protocol.Frame, bool) {
	if !rec.whole {
		return before, before != nil && before.Apply(rec.message) == nil
	}
	message, err := protocol.Decode(rec.message)
	frame, isFrame := message.(*protocol.Frame)
	return frame, err == nil && isFrame
}
