package room

import (
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// These have moved to package match.
type (
	Rules    = match.Rules
	Size     = match.Size
	Question = match.Question
)

// DefaultMode has moved to package match.
const DefaultMode = match.DefaultMode

// Resolve has moved to package match.
func Resolve(mode string, speed protocol.Speed, options protocol.Options, maps []engine.Map) (Rules, *protocol.Error) {
	return match.Resolve(mode, speed, options, maps)
}

// FindMode has moved to package match.
func FindMode(name string) (engine.Mode, *protocol.Error) { return match.FindMode(name) }

// TickPercent has moved to package match.
func TickPercent(speed protocol.Speed) (int, *protocol.Error) { return match.TickPercent(speed) }
