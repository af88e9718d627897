package botrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A program that owes an answer for this long is stuck, and is started anew.
// Its first answer may have to wait for a compiler or a virtual machine.
const (
	stuckAfter      = 2 * time.Second
	stuckAfterStart = 30 * time.Second
	// maxRemarks is how many lines that are no direction it may print in a turn.
	maxRemarks = 1000
)

// A program is a bot that reads a frame a line and prints a direction a line.
// Any other line of its output is a remark, which is kept with its notes.
//
// Answers carry no tick, so it gets no new frame while it owes an answer. That
// way each direction belongs to exactly one frame, and a slow bot has no backlog.
type program struct {
	command Command
	notes   notebook
	process *process // nil after a lasting fault
	dialogue
}

// A dialogue is what is known of the exchange with one process.
type dialogue struct {
	owedSince time.Time // zero when every frame has its answer
	warm      bool      // it has answered since it was started
	remark    string    // the last that came before a direction
	// unsettled says that a remark was taken for a bad answer, so the real answer
	// to that frame may still come.
	unsettled bool
	wantsEnd  bool
	sawEnd    bool // and may have answered that frame too
}

// NewProgram starts a bot, and passes its notes to echo, unless that is nil. If
// it won't start, the player that comes with the error says so in each game.
func NewProgram(command Command, echo io.Writer) (Player, error) {
	p := &program{command: command, notes: notebook{echo: echo}}
	if command.Log != "" {
		fmt.Fprintln(&p.notes, command.Log)
	}
	return p, p.start()
}

// start returns a text.Phrase.
func (p *program) start() (err error) {
	if p.command.Broken != nil {
		return *p.command.Broken
	}
	p.dialogue = dialogue{}
	if p.process, err = startProcess(p.command, &p.notes); err == nil {
		return nil
	}
	return *Unstartable(p.withoutDir(p.command.Args[0]), err).Broken
}

func (p *program) Begin(context.Context, Question) error {
	if p.process != nil {
		return nil
	}
	if reason, failed := errors.AsType[text.Phrase](p.start()); failed {
		return p.giveUp(Crash, reason)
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
	if err := p.readUnasked(); err != nil {
		return "", err
	}
	if !p.send(ctx, q) {
		return "", p.giveUp(Timeout, text.NewPhrase("bot.does_not_read"))
	}
	p.owedSince = time.Now()
	return p.await(ctx, q)
}

func (p *program) stuck() bool {
	if p.owedSince.IsZero() || len(p.process.lines) > 0 {
		return false
	}
	owed := time.Since(p.owedSince)
	return owed > stuckAfterStart || p.warm && owed > stuckAfter
}

// readUnasked deals with what has been printed since the last answer.
func (p *program) readUnasked() error {
	for range len(p.process.lines) {
		switch l := <-p.process.lines; {
		case l.wantsEnd():
			p.wantsEnd = true
		case l.overlong || l.dir != "" && !p.unsettled && !p.sawEnd:
			return p.flooded(l)
		case l.dir != "":
			p.unsettled = false
		}
	}
	p.sawEnd = false
	return nil
}

func (p *program) send(ctx context.Context, q Question) bool {
	select {
	case p.process.input <- InputLine(q.Frame, q.You):
		return true
	case <-ctx.Done():
		return false
	}
}

// await returns the answer that is owed.
func (p *program) await(ctx context.Context, q Question) (protocol.Dir, error) {
	// The answer to an unsettled frame, if there is one, comes first. Only the rest
	// of the turn can show whether a direction was that.
	var first protocol.Dir
	var remark string
	for remarks := 0; ; {
		select {
		case <-ctx.Done():
			if first != "" {
				return p.answered(first, remark), nil
			}
			return "", p.unanswered(q, remark)
		case l, open := <-p.process.lines:
			switch {
			case !open:
				return "", p.giveUp(Crash, p.process.epitaph())
			case l.overlong || remarks == maxRemarks || l.followed && !p.unsettled:
				return "", p.flooded(l)
			case l.wantsEnd():
				p.wantsEnd, remarks = true, remarks+1
			case l.dir == "":
				remark, remarks = l.text, remarks+1
			case p.unsettled:
				first, p.unsettled = l.dir, false
			default:
				return p.answered(l.dir, remark), nil
			}
		}
	}
}

func (p *program) answered(dir protocol.Dir, remark string) protocol.Dir {
	p.owedSince, p.warm, p.remark = time.Time{}, true, cmp.Or(remark, p.remark)
	return dir
}

// unanswered names a turn without a direction. Its last remark was meant as the
// answer, unless the program is known to talk while it thinks and this looks like that.
func (p *program) unanswered(q Question, remark string) error {
	oneWord := !strings.ContainsFunc(remark, func(r rune) bool { return !unicode.IsLetter(r) })
	if remark == "" || p.remark != "" && (remark == p.remark || !oneWord) {
		return late(q)
	}
	p.owedSince, p.warm, p.unsettled = time.Time{}, true, true
	_, err := parseDir(remark)
	return err
}

func (p *program) flooded(l line) error {
	if l.overlong {
		return p.giveUp(Nonsense, text.NewPhrase("bot.long_line", "bytes", maxLineBytes))
	} else if l.dir == "" {
		return p.giveUp(Nonsense, text.NewPhrase("bot.many_lines", "lines", maxRemarks))
	}
	return p.giveUp(Nonsense, text.NewPhrase("bot.many_directions"))
}

// giveUp stops a program whose lines can no longer be matched with frames.
func (p *program) giveUp(kind Kind, reason text.Phrase) error {
	p.stop()
	return &Fault{Kind: kind, Reason: reason, Lasting: true}
}

func (p *program) stop() {
	if p.process != nil {
		p.process.kill()
		p.process = nil
	}
}

// End sends the last frame only on request, since a program that doesn't expect
// it would look for the head of a dead snake.
func (p *program) End(ctx context.Context, q Question) {
	if p.process != nil && p.wantsEnd && q.Frame.Phase == protocol.PhaseOver {
		ctx, cancel := context.WithTimeout(ctx, lagTime)
		defer cancel()
		p.sawEnd = p.send(ctx, q)
	}
}

func (p *program) Notes() string {
	if p.process != nil {
		p.process.stderr.flush()
	}
	return p.withoutDir(p.notes.take())
}

// withoutDir makes paths as the program's author knows them.
func (p *program) withoutDir(words string) string {
	if p.command.Dir == "" {
		return words
	}
	return strings.ReplaceAll(words, p.command.Dir+string(filepath.Separator), "")
}

func (p *program) Close() {
	if p.process != nil && !p.warm && !p.owedSince.IsZero() {
		p.process.dismiss(exitTime) // it has done no work to finish
	} else if p.process != nil {
		p.process.dismiss(finishTime)
	}
	p.stop()
}
