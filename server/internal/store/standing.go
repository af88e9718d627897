package store

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"snake.example/snake/protocol"
)

// StandingSave decides where a save goes, so that older state never replaces
// newer. Stored looks up a save of the same player.
//
// It returns the save that then stands for v, under the ID to answer with:
// v itself if replace is true, and otherwise a stored one that is further on.
func StandingSave(v Save, stored func(id string) (Save, bool)) (standing Save, replace bool) {
	spare := cmp.Or(v.SpareID, v.ID)
	for clashes := 1; ; clashes++ {
		old, found := stored(v.ID)
		switch {
		case !found:
			return v, true
		case v.reaches(old):
			v.Rescued = v.Rescued && old.Rescued
			return v, true
		case old.reaches(v):
			old.Rescued = v.Rescued && old.Rescued
			return old, false
		}
		// Each has something that the other lacks, so both are kept.
		if v.ID = spare; clashes > 1 {
			v.ID += "-" + strconv.Itoa(clashes)
		}
	}
}

// reaches reports whether v has all of other's progress.
func (v Save) reaches(other Save) bool {
	stamp := func(t time.Time) int64 { return max(t.UnixMilli(), 0) }
	return v.Tick >= other.Tick && stamp(v.PlayedAt) >= stamp(other.PlayedAt)
}

// StandingResult decides what becomes of a result, given the attempts at its
// round that are stored already, the first one first. That one stands, and every
// other is stored once, as practice.
func StandingResult(r Result, attempts []string) (standing Result, add, practice bool) {
	if practice = len(attempts) > 0 && attempts[0] != r.Attempt; practice {
		r.Ranked, r.Unranked = false, string(protocol.UnrankedPractice)
	}
	return r, !slices.Contains(attempts, r.Attempt), practice
}
