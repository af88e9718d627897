package ssh

import (
	"errors"
	"flag"
	"io"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// A destination is what follows the server's name on ssh's command line.
type destination struct {
	room, mode, speed, second string
	seats, rounds, teams      int
	watch, mix, course        bool
}

// parseCommand takes at most one room, by name or by link, and the flags of
// snake-client that choose a game. It reports false for anything else, which would
// otherwise name a new room.
func parseCommand(command string) (d destination, ok bool) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&d.watch, "watch", false, "")
	flags.BoolVar(&d.mix, "mix", false, "")
	flags.IntVar(&d.seats, "seats", 0, "")
	flags.IntVar(&d.rounds, "rounds", 0, "")
	flags.IntVar(&d.teams, "teams", 0, "")
	flags.StringVar(&d.mode, "mode", "", "")
	flags.StringVar(&d.speed, "speed", "", "")
	flags.StringVar(&d.second, "second", "", "")
	flags.Func("room", "", d.setRoom)
	// Parse stops at each word that is no flag.
	for words := strings.Fields(command); flags.Parse(words) == nil; words = flags.Args()[1:] {
		if flags.NArg() == 0 {
			return d, !strings.HasPrefix(d.second, "--")
		}
		if d.setRoom(flags.Arg(0)) != nil {
			break
		}
	}
	return destination{}, false
}

func (d *destination) setRoom(word string) error {
	if link, _ := client.ParseAddress(word); link.Course && strings.Contains(word, "/#") {
		d.course = true
		return nil
	}
	if d.room != "" || strings.HasPrefix(word, "-") || roomOf(word) == "" {
		return errors.New("not one room")
	}
	d.room = roomOf(word)
	return nil
}

// roomOf returns "" for a link that leads to no room.
func roomOf(word string) string {
	if strings.Contains(word, "://") || strings.Contains(word, "/r/") {
		link, _ := client.ParseAddress(word)
		word = link.Room
	}
	return protocol.CleanRoom(word)
}
