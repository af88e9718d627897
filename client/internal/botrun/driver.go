package botrun

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"snake.example/snake/protocol"
)

// A Driver takes a player through the lives of its snake, frame by frame.
type Driver struct {
	Player Player
	You    int
	// Series, with a round's number, names a game whose frames don't.
	Series string
	// Report is told of each fault. One that lasts is told once.
	Report func(tick int, fault *Fault)
	// Moved, unless nil, is told of each move.
	Moved func(Move)

	life   *life // nil while the snake is not on the board
	lives  int
	latest Move
}

// A Move is how a bot dealt with one frame.
type Move struct {
	Tick int
	// Answer is empty after a Fault.
	Answer protocol.Dir
	Took   time.Duration
	Fault  *Fault
	// Notes is what it wrote meanwhile, as plain lines of text.
	Notes string
}

// A life lasts from a snake's appearance until the round's end or its return.
type life struct {
	game     string
	round    int
	answered int // the latest tick that was put to the player
	died     bool
	fault    *Fault // of the latest turn
}

// Follow tells the player when a life begins or ends, and reports whether the
// frame calls for a Move.
func (d *Driver) Follow(ctx context.Context, frame *protocol.Frame) bool {
	me := frame.Snake(d.You)
	if me == nil {
		return false
	}
	between := frame.Phase == protocol.PhaseLobby || frame.Phase == protocol.PhaseOver
	if d.life != nil && (between || frame.Round != d.life.round || d.life.died && me.Alive) {
		d.Finish(ctx, frame)
	}
	if d.life != nil && !me.Alive {
		d.life.died = true
	}
	if between || !me.Alive {
		return false
	}
	if d.life == nil {
		d.lives++
		d.life = &life{game: gameID(d.Series, frame), round: frame.Round, answered: -1}
		d.blame(ctx, frame, d.Player.Begin(ctx, d.question(frame)))
	}
	return AwaitsMove(frame, d.You) && frame.Tick != d.life.answered
}

// Move returns the player's answer or, after a fault, the snake's heading.
// The times are those of a Question.
func (d *Driver) Move(ctx context.Context, frame *protocol.Frame, deadline, grace time.Time) protocol.Dir {
	d.life.answered = frame.Tick
	move := Move{Tick: frame.Tick}
	if d.life.fault == nil || !d.life.fault.Lasting {
		q, asked := d.question(frame), time.Now()
		q.Deadline, q.Grace = deadline, grace
		dir, err := d.Player.Move(ctx, q)
		move.Answer, move.Took = dir, time.Since(asked)
		d.blame(ctx, frame, err)
	}
	move.Fault, move.Notes = d.life.fault, d.Player.Notes()
	if d.latest = move; d.Moved != nil && ctx.Err() == nil {
		d.Moved(move)
	}
	return cmp.Or(move.Answer, frame.Snake(d.You).Dir)
}

// Latest returns the last move that the player was asked for.
func (d *Driver) Latest() Move { return d.latest }

// Finish ends the present life, if there is one.
func (d *Driver) Finish(ctx context.Context, frame *protocol.Frame) {
	if d.life != nil {
		d.Player.End(ctx, d.question(frame))
		d.life = nil
	}
}

func (d *Driver) question(frame *protocol.Frame) Question {
	return Question{Game: d.life.game, Frame: frame, You: d.You}
}

func (d *Driver) blame(ctx context.Context, frame *protocol.Frame, err error) {
	before := d.life.fault
	fault, _ := errors.AsType[*Fault](err)
	d.life.fault = fault
	stillDown := fault != nil && before != nil && fault.Kind == Crash && before.Kind == Crash
	if fault != nil && !stillDown && ctx.Err() == nil {
		d.Report(frame.Tick, fault)
	}
}

// gameID looks like the UUID that Battlesnake bots are used to. Being a hash,
// it doesn't give away the name of a private room.
func gameID(series string, frame *protocol.Frame) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%d", cmp.Or(frame.Game, series), frame.Round))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
