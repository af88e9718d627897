package protocol

import (
	"slices"
	"sort"
	"strings"
)

// A day's table lists at most MaxDailyRows, and DailyRows unless it is given a limit.
const (
	MaxDailyRows = 1000
	DailyRows    = 10
)

// Daily answers GET /api/v1/daily?day=&limit= with a day's table, and without a day
// with today's. A token is optional, and adds what is about its player.
type Daily struct {
	// Day is a date in UTC, such as 2026-12-25.
	Day string `json:"day"`
	// SecondsLeft is how long that day still lasts by the server's clock, rounded up.
	SecondsLeft int `json:"seconds_left"`
	// URL is the server's address, as in an invitation but without a members' key, if it has one.
	URL string `json:"url,omitempty"`
	// Foods, TickMS and Walls describe the course.
	Foods  int    `json:"foods"`
	TickMS int    `json:"tick_ms"`
	Walls  []Cell `json:"walls"`
	// Players counts those who have finished it. Table has the first of them.
	Players int        `json:"players"`
	Table   []DailyRow `json:"table"`
	// You is zero until the player has tried the course.
	You DailyStanding `json:"you,omitzero"`
	// Streak is the number of days in a row with a finished ranked run, up to today or
	// yesterday, whichever day was asked for.
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
	// Ghosts are up to three runs to race against, the quickest first. None is there twice.
	Ghosts []Ghost `json:"ghosts"`
}

// A DailyRow is one person's best run of a day. Equal ticks share a place.
type DailyRow struct {
	Place  int    `json:"place"`
	Name   string `json:"name"`
	Ticks  int    `json:"ticks"`
	Millis int    `json:"millis"`
	// You marks the row of the player who asks.
	You bool `json:"you,omitempty"`
}

// A DailyStanding is how a player has done on a day. It has only Tries until they have
// finished, and no Place if the server's host keeps them off the lists.
type DailyStanding struct {
	Place  int `json:"place,omitempty"`
	Ticks  int `json:"ticks,omitempty"`
	Millis int `json:"millis,omitempty"`
	// Tries counts their ranked runs, finished or not.
	Tries int `json:"tries"`
}

// A GhostRole says whose run a ghost is. Later versions may add more.
type GhostRole string

// A run that fits several roles has the first of them.
const (
	GhostBest   GhostRole = "best"   // the player's own
	GhostLeader GhostRole = "leader" // the first of the table
	GhostAhead  GhostRole = "ahead"  // the next to beat, which before a first finish is the last of the table
)

// A Ghost is somebody's best run of a day.
type Ghost struct {
	Role  GhostRole `json:"role"`
	Name  string    `json:"name"`
	Ticks int       `json:"ticks"`
	Path
}

// A Path is the way that a snake went, on a board that does not wrap.
type Path struct {
	// Start is its body at tick 0, head first.
	Start []Cell `json:"start"`
	// Moves has a letter for each tick: u, r, d or l, or else MoveOut or MoveBack.
	Moves string `json:"moves"`
	// Meals are the ticks on which it ate, in order.
	Meals []int `json:"meals"`
}

// The letters of a Path's ticks on which the snake did not move.
const (
	MoveOut  = '-' // it has crashed, and is off the board
	MoveBack = 's' // it is back at its start, with what it has grown coiled on the last cell
)

// Score returns how many foods the snake had eaten by that tick.
func (p Path) Score(tick int) int { return sort.SearchInts(p.Meals, min(tick, len(p.Moves))+1) }

// Body returns the snake at a tick, as a frame had it: empty while it is out after a
// crash. Past the end of the path the snake lies where it finished.
func (p Path) Body(tick int) []Cell {
	tick = min(max(tick, 0), len(p.Moves))
	if len(p.Start) == 0 || tick > 0 && p.Moves[tick-1] == MoveOut {
		return nil
	}
	entered := strings.LastIndexByte(p.Moves[:tick], MoveBack) + 1
	trail := slices.Concat(p.Start, slices.Repeat(p.Start[len(p.Start)-1:], p.Score(entered)))
	slices.Reverse(trail)
	var unbounded Frame
	for _, move := range []byte(p.Moves[entered:tick]) {
		trail = append(trail, unbounded.Neighbor(trail[len(trail)-1], dirOf(move)))
	}
	slices.Reverse(trail)
	// A meal repeats the last cell, and makes the snake longer from the next tick on.
	body := trail[:min(len(trail), len(p.Start)+p.Score(tick-1))]
	if p.Score(tick) > p.Score(tick-1) {
		body = append(body, body[len(body)-1])
	}
	return body
}

// dirOf returns the heading that begins with a letter, or "".
func dirOf(letter byte) Dir {
	for _, d := range clockwise() {
		if d[0] == letter {
			return d
		}
	}
	return ""
}
