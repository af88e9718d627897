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
	"snake.example/snake/client/internal/text"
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
	// Language is theirs, such as "zh". Without it they are in English.
	Language string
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

	lang := text.Language(room.Language)
	out, notes := cmp.Or(room.Out, io.Discard), cmp.Or(room.Notes, io.Discard)
	joined, first := session.Joined(), session.View(time.Now()).Frame
	name := protocol.CleanName(room.Join.Name)
	if me := first.Snake(joined.You); me != nil {
		name = me.Name // the server may have numbered it
	}
	fmt.Fprintln(out, lang.Say("bot.joined", "name", name, "room", joined.Room, "mode", first.Mode))
	if joined.Invite.URL != "" {
		fmt.Fprintln(out, lang.Say("bot.watch_at", "link", joined.Invite.URL))
	}
	seat := botrun.NewSeat(session, player, func(tick int, fault *botrun.Fault) {
		b.sieve.Pass(fault, func() {
			fmt.Fprintln(notes, lang.Say("bot.fault", "tick", tick, "name", name, "reason", fault.Reason))
		})
	})
	seat.Company = room.Company
	for played := 0; room.Rounds == 0 || played < room.Rounds; played++ {
		last, err := seat.PlayRound(ctx)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, roundSummary(lang, last, last.Snake(joined.You), seat.Latest().Fault))
	}
	return nil
}

// roundSummary blames a death on the fault of the last move, if there was one.
func roundSummary(lang text.Language, last *protocol.Frame, me *protocol.Snake, fault *botrun.Fault) string {
	var winners []string
	for _, row := range standings.Of(last) {
		if slices.Contains(last.Winners, row.ID) {
			winners = append(winners, row.Name)
		}
	}
	names, cause := cmp.Or(strings.Join(winners, " "+lang.Say("bot.and")+" "), lang.Say("bot.nobody")), me.Death.Cause
	if cause == "" {
		return lang.Say("bot.round", "round", last.Round, "winners", names, "name", me.Name, "score", me.Score)
	}
	if fault != nil {
		cause = fault.Kind.Cause()
	}
	return lang.Say("bot.round_died", "round", last.Round, "winners", names, "name", me.Name, "score", me.Score, "cause", string(cause))
}

// PlayRound starts the bot, plays the session's next round with it, and ends it, as
// a tournament does for each game. Joining and getting ready are up to the caller.
// A program that won't start crashes on its first move. Moved gets each move with
// the frame that it was made for.
func (b *Bot) PlayRound(ctx context.Context, session *client.Session, moved func(*protocol.Frame, Move)) error {
	player, _ := b.open(ctx)
	defer player.Close()
	seat := botrun.NewSeat(session, player, func(int, *botrun.Fault) {}) // each move has its own
	seat.Passive, seat.Moved = true, func(frame *protocol.Frame, m botrun.Move) { moved(frame, moveOf(m)) }
	_, err := seat.PlayRound(ctx)
	return err
}
