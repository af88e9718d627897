package report

import (
	"encoding/json"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// maxNoteBytes is how much of one bot's notes is kept for a game. The oldest go
// first, since what matters most is how it ended.
const maxNoteBytes = 64 << 10

// A moveLog is one bot's moves in a game.
type moveLog struct {
	moves     []bots.Move
	noteBytes int
	// notesFrom is the first move that still has its notes.
	notesFrom int
}

func (l *moveLog) add(move bots.Move) {
	l.moves, l.noteBytes = append(l.moves, move), l.noteBytes+len(move.Notes)
	for ; l.noteBytes > maxNoteBytes; l.notesFrom++ {
		l.noteBytes -= len(l.moves[l.notesFrom].Notes)
		l.moves[l.notesFrom].Notes = ""
	}
}

// A remark is what few moves have.
type remark struct {
	Notes string         `json:"notes,omitempty"`
	Fault protocol.Cause `json:"fault,omitempty"`
	// Reason is left out where the move before had the same.
	Reason map[text.Language]string `json:"reason,omitempty"`
}

// MarshalJSON writes a move as a list of its tick, its answer, its microseconds
// and perhaps a remark, since a report holds millions of them.
func (l *moveLog) MarshalJSON() ([]byte, error) {
	moves, lastReason := make([][]any, len(l.moves)), ""
	for i, m := range l.moves {
		r, reason := remark{Notes: m.Notes, Fault: m.Fault}, m.Reason(string(text.English))
		if reason != "" && reason != lastReason {
			r.Reason = map[text.Language]string{}
			for _, language := range text.Languages() {
				r.Reason[language] = m.Reason(string(language))
			}
		}
		if moves[i], lastReason = []any{m.Tick, m.Answer, m.Took.Microseconds()}, reason; r.Notes != "" || r.Fault != "" {
			moves[i] = append(moves[i], r)
		}
	}
	return json.Marshal(map[string]any{"moves": moves, "notes_from": l.notesFrom, "note_kib": maxNoteBytes >> 10})
}
