package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// PrintInput prints the frames of a replay as the bot of one snake read them. The
// snake is given by its name or, where that is not enough, as # and its id.
func (c Console) PrintInput(ctx context.Context, recording *replay.Replay, name string) error {
	you, err := c.findSnake(seatsIn(recording), name)
	if err != nil {
		return err
	}
	out, asked := bufio.NewWriter(c.Out), -1
	for _, frame := range recording.All() {
		if frame.Tick == asked || !botrun.AwaitsMove(frame, you) {
			continue
		}
		asked = frame.Tick
		if _, err := out.Write(botrun.InputLine(frame, you)); err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	return out.Flush()
}

// seatsIn lists all who were ever on the board.
func seatsIn(recording *replay.Replay) (seats []protocol.Seat) {
	seen := map[int]bool{}
	for _, frame := range recording.All() {
		for i := range frame.Snakes {
			if snake := &frame.Snakes[i]; snake.Alive && !seen[snake.ID] {
				seen[snake.ID], seats = true, append(seats, snake.Seat)
			}
		}
	}
	return seats
}

func (c Console) findSnake(seats []protocol.Seat, name string) (id int, err error) {
	for _, fits := range []func(protocol.Seat) bool{
		func(s protocol.Seat) bool { return name == "#"+strconv.Itoa(s.ID) },
		func(s protocol.Seat) bool { return name == s.Name },
		func(s protocol.Seat) bool { return mayStandFor(s.Name, name) },
	} {
		found := slices.DeleteFunc(slices.Clone(seats), func(s protocol.Seat) bool { return !fits(s) })
		if len(found) == 1 {
			return found[0].ID, nil
		} else if len(found) > 1 {
			return 0, text.NewPhrase("replay.ambiguous_snake", "name", shownName(name), "names", c.listSeats(seats), "id", found[0].ID)
		}
	}
	return 0, text.NewPhrase("replay.unknown_snake", "name", shownName(name), "names", c.listSeats(seats))
}

// mayStandFor allows for letter case, and for a name that was too long for a snake:
// that is cut, and numbered if another was cut to the same.
func mayStandFor(shown, name string) bool {
	cut := protocol.CleanName(name)
	if strings.EqualFold(shown, cut) {
		return true
	}
	number := shown[max(strings.LastIndexByte(shown, ' '), 0):]
	_, err := strconv.Atoi(strings.TrimPrefix(number, " "))
	return err == nil && cut != name && strings.EqualFold(shown, protocol.CleanText(name, protocol.MaxNameRunes-len(number))+number)
}

func shownName(name string) string { return protocol.CleanText(name, protocol.MaxChatRunes) }

func (c Console) listSeats(seats []protocol.Seat) string {
	names := make([]string, len(seats))
	for i, s := range seats {
		names[i] = fmt.Sprintf("%s (#%d)", protocol.CleanName(s.Name), s.ID)
	}
	return strings.Join(names, c.Say("common.list_separator"))
}
