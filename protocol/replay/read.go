package replay

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"snake.example/snake/protocol"
)

// Read reads a whole file and checks every frame in it. A file that is cut off
// or damaged after its first frame is no error: see Replay.CutOff.
func Read(file io.Reader) (*Replay, error) {
	found, err := unpack(file)
	if err != nil {
		return nil, err
	}
	r := &Replay{contents: found}
	err = r.index()
	if errors.Is(err, errExtension) {
		found.extensions = nil
		r = &Replay{contents: found}
		err = r.index()
	}
	if err != nil {
		return nil, err
	}
	if r.Len() == 0 {
		return nil, ErrEmpty
	}
	return r, nil
}

// errExtension says that play failed at a step that has an extension, and so may
// get further without extensions.
var errExtension = errors.New("an extended step is damaged")

// contents is what a file holds, before any of it is played.
type contents struct {
	records    []byte
	extensions map[int][]byte // by position
	cutOff     bool
}

// unpack returns as much as it could get from a file that is cut off.
func unpack(file io.Reader) (contents, error) {
	limited := &io.LimitedReader{R: file, N: MaxBytes + 1}
	buffered := bufio.NewReader(limited)
	if err := readHeader(buffered); err != nil {
		return contents{}, err
	}
	var found contents
	stream, err := gzip.NewReader(buffered)
	if err == nil {
		stream.Multistream(false)
		found.extensions = readExtensions(stream.Extra)
		found.records, err = io.ReadAll(io.LimitReader(stream, MaxBytes+1))
	}
	found.cutOff = err != nil
	if limited.N == 0 || len(found.records) > MaxBytes {
		return contents{}, fmt.Errorf("%w: it holds more than %d MiB", ErrTooBig, MaxBytes>>20)
	}
	return found, nil
}

// index plays the records once, and notes what seeking needs.
func (r *Replay) index() error {
	var frame *protocol.Frame
	var living []int
	kept := 0
	for offset := 0; offset < len(r.records); {
		position := r.Len()
		rec, ok := recordAt(r.records, offset)
		if len(rec.message) > maxRecordBytes {
			return fmt.Errorf("%w: one frame takes more than %d MiB", ErrTooBig, maxRecordBytes>>20)
		}
		if ok {
			frame, ok = rec.play(frame, r.extensions[position])
		}
		if !ok {
			return r.stopAt(position)
		}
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

func (r *Replay) stopAt(position int) error {
	if r.extensions[position] != nil {
		return errExtension
	}
	r.cutOff = true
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
	size := frameBytes + len(f.Results)*snakeBytes + len(f.Food)*foodBytes + (len(f.Traps)+len(f.Hazards)+len(f.Walls)+len(f.Winners))*cellBytes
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

func recordAt(records []byte, offset int) (record, bool) {
	head, headBytes := binary.Uvarint(records[offset:])
	start := offset + headBytes
	if headBytes <= 0 || head>>1 > uint64(len(records)-start) {
		return record{}, false
	}
	end := start + int(head>>1)
	return record{message: records[start:end], whole: head&wholeFlag != 0, end: end}, true
}

// play returns the frame that follows before, which it may change to make it.
func (rec record) play(before *protocol.Frame, extension []byte) (*protocol.Frame, bool) {
	if !rec.whole {
		step := append(slices.Clip(rec.message), extension...)
		return before, before != nil && before.Apply(step) == nil
	}
	message, err := protocol.Decode(rec.message)
	frame, isFrame := message.(*protocol.Frame)
	return frame, err == nil && isFrame
}
