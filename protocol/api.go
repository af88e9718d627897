package protocol

import "time"

// The types in this file are the answers of the HTTP API. Routes about a
// player take "Authorization: Bearer TOKEN". Lists that page take ?limit= and
// ?after=, the Next of the page before, which is empty on the last page.
// A refusal has a status of 400 or more and an Error as its body.

// Info answers GET /api/v1/info.
type Info struct {
	Protocol string     `json:"protocol"`
	Version  string     `json:"version"`
	Modes    []ModeInfo `json:"modes"`
	Maps     []MapInfo  `json:"maps"`
	// Unlisted are the modes that are asked for by name, and that no menu offers.
	Unlisted []ModeInfo `json:"unlisted,omitempty"`
}

// ModeInfo describes a mode at Normal speed.
type ModeInfo struct {
	Name       string `json:"name"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	Wrap       bool   `json:"wrap"`
	TickMS     int    `json:"tick_ms"`
	MaxPlayers int    `json:"max_players"`
	Bots       int    `json:"bots"`
	// Solo marks the games that are usually played alone.
	Solo bool `json:"solo"`
	// Endless marks a mode with no lobby and no end.
	Endless bool `json:"endless"`
	// Rivals says that its bots are matched to the people, unless told otherwise.
	Rivals bool `json:"rivals,omitempty"`
	// Daily marks a mode that has another course each day, and seats one.
	Daily bool `json:"daily,omitempty"`
	// Goals differ in their seconds, since the rules count ticks.
	Goals Goals `json:"goals,omitzero"`
}

// Goals holds a mode's goal at each speed.
type Goals struct {
	Easy   Goal `json:"easy"`
	Normal Goal `json:"normal"`
	Hard   Goal `json:"hard"`
	// Rising is zero for a mode that does not have that speed.
	Rising Goal `json:"rising,omitzero"`
}

// MapInfo is enough of a map to preview it.
type MapInfo struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Walls  []Cell `json:"walls"`
	// Layout changes with the drawing. It is empty if the server keeps no bests on maps.
	Layout string `json:"layout,omitempty"`
}

// RoomList answers GET /api/v1/rooms with the public rooms.
type RoomList struct {
	Rooms []RoomInfo `json:"rooms"`
}

// RoomInfo describes a room. Players counts people, not bots.
type RoomInfo struct {
	Name       string `json:"name"`
	Mode       string `json:"mode"`
	Speed      Speed  `json:"speed"`
	Phase      Phase  `json:"phase"`
	Players    int    `json:"players"`
	MaxPlayers int    `json:"max_players"`
	Locked     bool   `json:"locked,omitempty"`
}

// ScoreList answers GET /api/v1/scores?mode=&speed= with each person's best
// ranked score, best first.
// Without a speed it lists all of them.
type ScoreList struct {
	Scores []Score `json:"scores"`
	Next   string  `json:"next,omitempty"`
}

// A Score is one player's result in one round.
type Score struct {
	Name  string    `json:"name"`
	Score int       `json:"score"`
	Mode  string    `json:"mode"`
	Speed Speed     `json:"speed"`
	At    time.Time `json:"at"`
	// Unit is what Score counts.
	Unit Unit `json:"unit,omitempty"`
	// Millis is as in a Result.
	Millis int `json:"millis,omitempty"`
}

// History answers GET /api/v1/history with the player's games, newest first.
type History struct {
	Games []Game `json:"games"`
	Total int    `json:"total"`
	Next  string `json:"next,omitempty"`
}

// A Game is a Score as its own player sees it.
type Game struct {
	// Number counts the player's games from 1.
	Number int       `json:"number"`
	Name   string    `json:"name"`
	Score  int       `json:"score"`
	Mode   string    `json:"mode"`
	Speed  Speed     `json:"speed"`
	At     time.Time `json:"at"`
	Won    bool      `json:"won"`
	Ranked bool      `json:"ranked"`
	Replay string    `json:"replay"`
	Map    string    `json:"map,omitempty"`
	// CountsOnMap says that only its Map keeps the game from ranking, so it counts for the player's best there.
	CountsOnMap bool `json:"counts_on_map,omitempty"`
	// Place is 0 for a game that was stored without one.
	Place int `json:"place,omitempty"`
	// Merit is what the score lists rank the game by, counted in Unit.
	Merit int  `json:"merit,omitempty"`
	Unit  Unit `json:"unit,omitempty"`
	// Unranked says why the game is not Ranked, where that is known.
	Unranked Unranked `json:"unranked,omitempty"`
	// These are as in a Result.
	Millis       int `json:"millis,omitempty"`
	Rating       int `json:"rating,omitempty"`
	RatingChange int `json:"rating_change,omitempty"`
}

// Best answers GET /api/v1/best?mode=&speed= with the player's best ranked
// score, as the score lists count it, or 0. With map= it is their best alone on that
// map as it is drawn now, or as it was with the given layout=.
type Best struct {
	Score int `json:"score"`
	// Millis is as in a Result.
	Millis int `json:"millis,omitempty"`
}

// Profile answers GET /api/v1/me with the player's rating, and the level of the
// rivals who are about as strong.
type Profile struct {
	Rating int `json:"rating"`
	Level  int `json:"level"`
	// Rated counts the rounds that the rating comes from.
	Rated int `json:"rated"`
}

// SaveList answers GET /api/v1/saves with the player's saves, newest first.
//
// GET /api/v1/saves/ID answers with the saved game as a Frame, and DELETE
// removes it. POST /api/v1/saves takes a Frame with a mode, its board size and
// one living snake, stores it as an unranked save, and answers with Saved.
type SaveList struct {
	Saves []SaveInfo `json:"saves"`
}

// SaveInfo describes a saved game.
type SaveInfo struct {
	ID     string    `json:"id"`
	Mode   string    `json:"mode"`
	Speed  Speed     `json:"speed"`
	Score  int       `json:"score"`
	Length int       `json:"length"`
	At     time.Time `json:"at"`
	// Practice says that this game has been finished, so another go is unranked.
	Practice bool `json:"practice,omitempty"`
}

// ReplayList answers GET /api/v1/replays, newest first, with the replays of
// public rooms and, given a token, those that the player was in.
type ReplayList struct {
	Replays []ReplayInfo `json:"replays"`
	Next    string       `json:"next,omitempty"`
}

// ReplayInfo describes the file at /api/v1/replays/ID. A browser plays it at
// /replay/ID.
type ReplayInfo struct {
	ID    string    `json:"id"`
	Mode  string    `json:"mode"`
	Names []string  `json:"names"`
	Ticks int       `json:"ticks"`
	At    time.Time `json:"at"`
	// Score is the most points that a snake had at its end.
	Score int `json:"score,omitempty"`
	// Millis is how long it lasts. It is 0 in lockstep, and for one that was stored without.
	Millis int `json:"millis,omitempty"`
}
