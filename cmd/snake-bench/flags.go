package main

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/protocol"
)

const (
	// One address has about this many ports to connect from.
	maxCount = 60_000
	maxSpan  = 24 * time.Hour
)

func parseWhole[T ~int](into *T, text []byte, least, most int) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n < least || n > most {
		return fmt.Errorf("%q must be a whole number from %d to %d", text, least, most)
	}
	*into = T(n)
	return nil
}

// A count is a flag that counts connections or runs.
type count int

func (c *count) UnmarshalText(text []byte) error {
	return parseWhole(c, text, 1, maxCount)
}

// rooms returns how many rooms seat at least c players.
func (c count) rooms() int { return (int(c) + load.RoomSize - 1) / load.RoomSize }

// A span is a flag that says for how long.
type span struct{ time.Duration }

func (s *span) UnmarshalText(text []byte) (err error) {
	s.Duration, err = time.ParseDuration(string(text))
	if err != nil || s.Duration < 100*time.Millisecond || s.Duration > maxSpan {
		return fmt.Errorf("%q must be a time such as 30s or 5m, from 100ms to 24h", text)
	}
	return nil
}

// A tickMS is a flag that sets the rooms' pace.
type tickMS int

func (t *tickMS) UnmarshalText(text []byte) error {
	return parseWhole(t, text, protocol.MinTickMS, protocol.MaxTickMS)
}

// modeFlag chooses the rooms to play in.
type modeFlag struct {
	Mode string `enum:"pond,race" default:"pond" env:"-" help:"pond: 64×40 at 10 ticks a second, where nothing dies (the default). race: the real game."`
	Tick tickMS `env:"-" placeholder:"MS" help:"Milliseconds a tick, instead of the mode's. A longer one fits more players on a core."`
}

// The rooms are private and unranked, so that a real server's lists stay clean.
func (m modeFlag) workload() load.Workload {
	options := protocol.Options{Private: true, Countdown: new(0), TickMS: new(cmp.Or(int(m.Tick), 120))}
	if m.Mode == "pond" {
		options.Width, options.Height, options.TickMS = new(64), new(40), new(cmp.Or(int(m.Tick), 100))
	}
	return load.Workload{Mode: m.Mode, Tick: time.Duration(*options.TickMS) * time.Millisecond, Options: options}
}
