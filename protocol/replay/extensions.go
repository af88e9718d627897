package replay

import (
	"encoding/binary"
	"hash/crc32"
	"math"
)

// The extensions of steps ride in a subfield of the gzip header's Extra field,
// which a reader that knows only plain steps skips. gzip's own checksum leaves
// the header out, so the subfield ends with one.
const (
	subfieldID        = "Sx"
	subfieldHeadBytes = len(subfieldID) + 2
	maxExtensionBytes = math.MaxUint16 - subfieldHeadBytes - crc32.Size
)

// An extensionList holds one entry for each step that has an extension: how far
// its position is past that of the entry before, a length, and the extension.
type extensionList struct {
	entries []byte
	last    int // the position of the last entry
}

// add reports false, and changes nothing, if the list would outgrow the subfield.
func (l *extensionList) add(position int, extension []byte) bool {
	var scratch [2 * binary.MaxVarintLen64]byte
	head := binary.AppendUvarint(scratch[:0], uint64(position-l.last))
	head = binary.AppendUvarint(head, uint64(len(extension)))
	if len(l.entries)+len(head)+len(extension) > maxExtensionBytes {
		return false
	}
	l.entries, l.last = append(append(l.entries, head...), extension...), position
	return true
}

// extra returns the list as an Extra field, or nil if it is empty.
func (l *extensionList) extra() []byte {
	if len(l.entries) == 0 {
		return nil
	}
	field := append(make([]byte, 0, subfieldHeadBytes+len(l.entries)+crc32.Size), subfieldID...)
	field = binary.LittleEndian.AppendUint16(field, uint16(len(l.entries)+crc32.Size))
	return binary.LittleEndian.AppendUint32(append(field, l.entries...), crc32.ChecksumIEEE(l.entries))
}

// readExtensions returns the extensions in an Extra field by position. It
// returns none if any is damaged, since each builds on those before.
func readExtensions(extra []byte) map[int][]byte {
	extensions := map[int][]byte{}
	position := 0
	for entries := checkedEntries(extra); len(entries) > 0; {
		gap, gapBytes := binary.Uvarint(entries)
		if gapBytes <= 0 || gap == 0 || gap > uint64(maxFrames-position) {
			return nil
		}
		length, lengthBytes := binary.Uvarint(entries[gapBytes:])
		start := gapBytes + lengthBytes
		if lengthBytes <= 0 || length > uint64(len(entries)-start) {
			return nil
		}
		position += int(gap)
		extensions[position], entries = entries[start:start+int(length)], entries[start+int(length):]
	}
	return extensions
}

// checkedEntries finds our subfield among any others, and returns its entries if
// their checksum is right.
func checkedEntries(extra []byte) []byte {
	for len(extra) >= subfieldHeadBytes {
		id, end := extra[:len(subfieldID)], subfieldHeadBytes+int(binary.LittleEndian.Uint16(extra[len(subfieldID):]))
		if end > len(extra) {
			return nil
		}
		if sumAt := end - crc32.Size; string(id) == subfieldID && sumAt >= subfieldHeadBytes {
			if entries := extra[subfieldHeadBytes:sumAt]; crc32.ChecksumIEEE(entries) == binary.LittleEndian.Uint32(extra[sumAt:]) {
				return entries
			}
		}
		extra = extra[end:]
	}
	return nil
}
