package bots

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/protocol"
)

// A Room says where a bot plays among others, and for how long.
type Room struct {
	Server client.Server
	// Name is the room's, or empty for a quick match.
	Name string
	Join protocol.Join
	// Rounds, unless 0, is when to leave.
	Rounds int
	// Company is how many players to wait for before each round. People and
	// programs count, this one too, and built-in bots don't.
	Company int
	// Out gets a line for each round, and Notes the bot's faults. Each may be nil.
	Out, Notes io.Writer
}

// Play joins a room, marked as a program, and plays until the last round or the
// context ends.
func (b *Bot) Play(ctx context.Context, room Room) error {
	player, err := b.open(ctx)
	if err != nil {
		return err
	}
	defer player.Close()
	room.Join.Bot = true
	session, err := room.Server.Join(ctx, room.Name, room.Join)
	if err != nil {
		return err
	}
	defer session.Close()

	out, notes := cmp.Or(room.Out, io.Discard), cmp.Or(room.Notes, io.Discard)
	joined, first := session.Joined(), session.View(time.Now()).Frame
	name := protocol.CleanName(room.Join.Name)
	if me := first.Snake(joined.You); me != nil {
		name = me.Name // the server may have numbered it
	}
	fmt.Fprintf(out, "%s is in room %s, playing %s. Ctrl-C leaves.\n", name, joined.Room, first.Mode)
	if joined.Invite.URL != "" {
		fmt.Fprintf(out, "Watch or play against it at %s\n", joined.Invite.URL)
	}
	seat := botrun.NewSeat(session, player, func(tick int, fault *botrun.Fault) {
		b.sieve.Pass(fault, func() { fmt.Fprintf(notes, "Tick %d: %s %s. It keeps its heading.\n", tick, name, fault) })
	})
	seat.Company = room.Company
	for played := 0; room.Rounds == 0 || played < room.Rounds; played++ {
		last, err := seat.PlayRound(ctx)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, roundSummary(last, last.Snake(joined.You)))
	}
	return nil
}

func roundSummary(last *protocol.Frame, me *protocol.Snake) string {
	var winners []string
	for _, row := range standings.Of(last) {
		if slices.Contains(last.Winners, row.ID) {
			winners = append(winners, row.Name)
		}
	}
	summary := fmt.Sprintf("Round %d: %s won. %s scored %d", last.Round, cmp.Or(strings.Join(winners, " and "), "nobody"), me.Name, me.Score)
	if me.Death.Cause != "" {
		summary += fmt.Sprintf(" and died (%s)", me.Death.Cause)
	}
	return summary + "."
}
