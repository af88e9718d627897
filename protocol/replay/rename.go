package replay

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// Rename calls rename wherever the recording names a snake: as a seat, in the
// results, or in the standings of a series. It puts the answer in that place, and
// changes nothing else. Copies of the Recorder keep the names that they had.
func (r *Recorder) Rename(rename func(id int, name string) string) {
	renamed := Recorder{records: make([]byte, 0, len(r.records))}
	for offset := 0; offset < len(r.records); {
		rec, _ := recordAt(r.records, offset)
		if offset = rec.end; rec.whole {
			renamed.Frame(renameIn(rec.message, rename))
		} else {
			renamed.Step(rec.message)
		}
	}
	r.records = renamed.records
}

// renameIn relies on protocol.Encode, which has always written a name right after
// its id. Decoding the frames would be too slow between two ticks, and would lose
// the fields of a later version.
func renameIn(frame []byte, rename func(id int, name string) string) []byte {
	const idKey, nameKey = `"id":`, `,"name":`
	var renamed []byte
	copied := 0
	for at := 0; ; {
		found := bytes.Index(frame[at:], []byte(nameKey+`"`))
		if found < 0 {
			break
		}
		head, start := frame[at:at+found], at+found+len(nameKey)
		at = start + quotedLength(frame[start:])
		key := bytes.TrimRight(head, "0123456789")
		id, err := strconv.Atoi(string(head[len(key):]))
		var name string
		if err != nil || !bytes.HasSuffix(key, []byte(idKey)) || json.Unmarshal(frame[start:at], &name) != nil {
			continue
		}
		if changed := rename(id, name); changed != name {
			quoted, _ := json.Marshal(changed) // a string always encodes
			renamed, copied = append(append(renamed, frame[copied:start]...), quoted...), at
		}
	}
	if copied == 0 {
		return frame
	}
	return append(renamed, frame[copied:]...)
}

// quotedLength measures the JSON string that text begins with.
func quotedLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}
