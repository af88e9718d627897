package ssh

import (
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// A destination is what follows the server's name on ssh's command line.
type destination struct {
	room  string
	watch bool
}

// parseCommand takes at most one room, by name or by link, and --watch. It
// reports false for anything else, which would otherwise name a new room.
func parseCommand(command string) (d destination, ok bool) {
	for word := range strings.FieldsSeq(command) {
		switch {
		case word == "--watch":
			d.watch = true
		case strings.HasPrefix(word, "-") || d.room != "":
			return destination{}, false
		default:
			if d.room = roomOf(word); d.room == "" {
				return destination{}, false
			}
		}
	}
	return d, true
}

// roomOf returns "" for a link that leads to no room.
func roomOf(word string) string {
	if strings.Contains(word, "://") || strings.Contains(word, "/r/") {
		link, _ := client.ParseAddress(word)
		word = link.Room
	}
	return protocol.CleanRoom(word)
}
