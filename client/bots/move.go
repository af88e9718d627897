package bots

import (
	"time"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A Move is how a bot dealt with the frame of one tick. One with neither an
// Answer nor a Fault holds the notes that came after its last turn.
type Move struct {
	Tick   int
	Answer protocol.Dir
	Took   time.Duration
	// Fault is protocol.CauseBotTimeout, CauseBotCrash or CauseBotAnswer if the bot
	// gave no Answer, and its snake kept its heading.
	Fault protocol.Cause
	// Notes is what a program wrote meanwhile to its standard error, and printed
	// beside its answer: about 8 KiB at most, of lines that are safe to show.
	Notes string

	fault *botrun.Fault
}

func moveOf(m botrun.Move) Move {
	move := Move{Tick: m.Tick, Answer: m.Answer, Took: m.Took, Notes: m.Notes, fault: m.Fault}
	if m.Fault != nil {
		move.Fault = m.Fault.Kind.Cause()
	}
	return move
}

// Reason explains the Fault in a language, such as "en", as the end of a
// sentence that begins with the bot's name.
func (m Move) Reason(language string) string {
	if m.fault == nil {
		return ""
	}
	return m.fault.Reason.In(text.Language(language))
}

// Explain is Reason, and after a crash the program's own error, if it left one.
func (m Move) Explain(language string) string {
	reason := m.Reason(language)
	if own := errorIn(m.Notes); own != "" && m.Fault == protocol.CauseBotCrash {
		return reason + " (" + own + ")"
	}
	return reason
}
