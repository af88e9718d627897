package fonts

import (
	"encoding/binary"
	"io"
)

// laneBytes is more than a font's file holds, and four of it are an offset that package sfnt takes.
const laneBytes = 1 << 27

// aligned shows the first font of a file with every table at a multiple of four, as
// package sfnt demands. WenQuanYi, the usual Chinese font on Linux, does not keep
// that rule. After a new directory the file appears four times over, in lanes that
// each begin one byte further into it, so any table is aligned in one of them.
type aligned struct {
	file      io.ReaderAt
	directory []byte
}

// The layout of a font's directory, and where a collection says that its first one is.
const (
	headerBytes, tableCountAt = 12, 4
	recordBytes, offsetAt     = 16, 8
	firstFontAt               = 12
)

func align(file io.ReaderAt) (aligned, error) {
	var start int64
	header := make([]byte, firstFontAt+4)
	_, err := file.ReadAt(header, 0)
	if err == nil && string(header[:4]) == "ttcf" {
		start = int64(binary.BigEndian.Uint32(header[firstFontAt:]))
		_, err = file.ReadAt(header, start)
	}
	if err != nil {
		return aligned{}, err
	}
	directory := make([]byte, headerBytes+recordBytes*int(binary.BigEndian.Uint16(header[tableCountAt:])))
	if _, err := file.ReadAt(directory, start); err != nil {
		return aligned{}, err
	}
	for at := headerBytes + offsetAt; at < len(directory); at += recordBytes {
		offset := binary.BigEndian.Uint32(directory[at:])
		lane := offset % 4
		binary.BigEndian.PutUint32(directory[at:], uint32(len(directory))+lane*laneBytes+offset-lane)
	}
	return aligned{file, directory}, nil
}

func (a aligned) ReadAt(into []byte, at int64) (int, error) {
	if at < int64(len(a.directory)) {
		if n := copy(into, a.directory[at:]); n < len(into) {
			return n, io.ErrUnexpectedEOF
		}
		return len(into), nil
	}
	at -= int64(len(a.directory))
	return a.file.ReadAt(into, at%laneBytes+at/laneBytes)
}
