package botrun

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"time"

	"snake.example/snake/protocol"
)

// A program that owes an answer for this long is stuck, and is started anew.
// Its first answer may have to wait for a compiler or a virtual machine.
const (
	stuckAfter      = 2 * time.Second
	stuckAfterStart = 30 * time.Second
)

// A program is a bot that reads a frame a line and prints a direction a line.
//
// Answers carry no tick, so it gets no new frame while it owes an answer. That
// way each line belongs to exactly one frame, and a slow bot has no backlog.
type program struct {
	command []string
	stderr  io.Writer
	process *process // nil after a lasting fault

	owedSince time.Time // zero when every frame has its answer
	warm      bool      // it has answered since it was started
}

// NewProgram starts command as a bot, and passes its standard error to stderr.
func NewProgram(command []string, stderr io.Writer) (Player, error) {
	p := &program{command: command, stderr: stderr}
	if err := p.start(); err != nil {
		if cause, ok := errors.AsType[*exec.Error](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("can't start %q: %w", command[0], err)
	}
	return p, nil
}

func (p *program) start() (err error) {
	p.owedSince, p.warm = time.Time{}, false
	p.process, err = startProcess(p.command, p.stderr)
	return err
}

func (p *program) Begin(context.Context, Question) error {
	if p.process != nil {
		return nil
	}
	if err := p.start(); err != nil {
		return p.giveUp(faultf(Crash, "can't be started again: %v", err))
	}
	return nil
}

func (p *program) Move(ctx context.Context, q Question) (protocol.Dir, error) {
	if p.stuck() {
		p.stop()
		if err := p.Begin(ctx, q); err != nil {
			return "", err
		}
	}
	deadline := q.Deadline
	if !p.warm && p.owedSince.IsZero() {
		deadline = q.Grace
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()

	if !p.owedSince.IsZero() {
		if _, err := p.await(ctx, q); err != nil {
			return "", err
		}
	}
	if err := p.ask(ctx, q); err != nil {
		return "", err
	}
	answer, err := p.await(ctx, q)
	if err != nil {
		return "", err
	}
	return parseDir(answer)
}

func (p *program) stuck() bool {
	if p.owedSince.IsZero() || len(p.process.lines) > 0 {
		return false
	}
	owed := time.Since(p.owedSince)
	return owed > stuckAfterStart || p.warm && owed > stuckAfter
}

func (p *program) ask(ctx context.Context, q Question) error {
	select {
	case unasked, open := <-p.process.lines:
		if !open {
			return p.crashed()
		}
		return p.flooded(unasked)
	default:
	}
	text := protocol.Encode(asPlayers(q.Frame))
	text = fmt.Appendf(text[:len(text)-len("}")], `,"you":%d}`+"\n", q.You)
	select {
	case p.process.input <- text:
		p.owedSince = time.Now()
		return nil
	case <-ctx.Done():
		return p.giveUp(faultf(Timeout, "does not read its standard input"))
	}
}

// asPlayers leaves "bot" to the server's own snakes, which is what programs are
// written to expect. They know each other by "program".
func asPlayers(frame *protocol.Frame) *protocol.Frame {
	shown := *frame
	shown.Snakes = slices.Clone(frame.Snakes)
	for i := range shown.Snakes {
		seat := &shown.Snakes[i].Seat
		seat.Bot = seat.Bot && !seat.Program
	}
	return &shown
}

// await returns the first line of the answer that is owed. If that is no
// direction, it may be stray output with the direction still to come, which
// must not be left for the next turn: so the rest of this turn is waited out.
func (p *program) await(ctx context.Context, q Question) (string, error) {
	const maxStrayLines = 16
	var first string
	for count := 0; ; count++ {
		select {
		case <-ctx.Done():
			if count == 0 {
				return "", late(q)
			}
			return first, nil
		case l, open := <-p.process.lines:
			if !open {
				return "", p.crashed()
			}
			if count == 0 {
				first, p.owedSince, p.warm = l.text, time.Time{}, true
			}
			_, notDir := parseDir(l.text)
			if l.overlong || count == maxStrayLines || notDir == nil && l.followed {
				return "", p.flooded(l)
			}
			if notDir == nil {
				return first, nil
			}
		}
	}
}

func (p *program) flooded(l line) error {
	if l.overlong {
		return p.giveUp(faultf(Nonsense, "flooded its output with a line of over %d bytes", maxLineBytes))
	}
	return p.giveUp(faultf(Nonsense,
		"flooded its output with more than one line for a frame, near %.40q (other text belongs on standard error)", l.text))
}

func (p *program) crashed() error {
	return p.giveUp(faultf(Crash, "crashed: %s", p.process.epitaph()))
}

// giveUp stops a program whose lines can no longer be matched with frames.
func (p *program) giveUp(fault *Fault) error {
	p.stop()
	fault.Lasting = true
	return fault
}

func (p *program) stop() {
	if p.process != nil {
		p.process.kill()
		p.process = nil
	}
}

func (*program) End(context.Context, Question) {}

func (p *program) Close() {
	if p.process != nil {
		p.process.dismiss()
	}
	p.stop()
}
