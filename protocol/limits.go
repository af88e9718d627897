package protocol

import "time"

// Limits that both sides know.
const (
	MaxMessageBytes = 4 << 10  // one message from a client
	MaxFrameBytes   = 16 << 20 // one message from a server

	MaxNameRunes  = 20
	MaxRoomRunes  = 64
	MaxChatRunes  = 200
	MinTokenBytes = 16
	MaxTokenBytes = 256

	// MaxPasswordRunes bounds the password of a server for members.
	MaxPasswordRunes = 128

	MinSide      = 5
	MaxSide      = 256
	MinTickMS    = 20
	MaxTickMS    = 2000
	MaxPlayers   = 100
	MaxTarget    = 10_000
	MaxCountdown = 10
	MaxBotLevel  = 12
	MaxRounds    = 25
	MaxTeams     = 4

	// Colors is how many there are to choose from.
	Colors = 32
	// MaxStandings is how many a series lists, those who have left included.
	MaxStandings = 128
	// MaxLine is how many watchers may wait for a seat.
	MaxLine = 100

	// MaxListedWatchers is how many watchers an Audience names.
	MaxListedWatchers = 50

	// Three turns cover a sidestep and the way back; more would go on steering
	// after the player has let go.
	MaxQueuedTurns = 3
	// MaxLeadTicks is how far past the next tick a turn may be tagged.
	MaxLeadTicks = 8

	// SeatHold is how long a seat waits for its player to reconnect.
	SeatHold = 30 * time.Second
)
