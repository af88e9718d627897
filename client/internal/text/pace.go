package text

import (
	"strconv"

	"snake.example/snake/protocol"
)

// Pace writes how many cells a snake covers in a second.
func (l Language) Pace(tickMS int) string { return l.Say("pace.rate", "cells", cellsPerSecond(tickMS)) }

// Rise tells how a rising speed quickens.
func (l Language) Rise(rise protocol.Rise) string {
	return l.Say("goal.rise", "start", cellsPerSecond(rise.StartMS), "top", cellsPerSecond(rise.FloorMS), "points", rise.Points)
}

// cellsPerSecond rounds a half upward, as the browser does.
func cellsPerSecond(tickMS int) string {
	tenths := (10_000 + tickMS/2) / max(tickMS, 1)
	return strconv.Itoa(tenths/10) + "." + strconv.Itoa(tenths%10)
}
