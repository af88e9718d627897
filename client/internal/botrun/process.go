package botrun

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"snake.example/snake/client/internal/text"
)

const (
	// finishTime is how long a bot gets for its own work once the game is over.
	finishTime = 2 * time.Second
	// exitTime is how long it gets if it has no work to finish.
	exitTime = 250 * time.Millisecond
	// lagTime is how long a busy machine may take over what should come at once, such
	// as an exit after the end of the output. A process costs each such wait once at most.
	lagTime = 2 * time.Second
	// checkEvery is how often a Command's Check is called.
	checkEvery = 100 * time.Millisecond
	// waitingLines may be read before they are asked for, so that a greeting shows at once.
	waitingLines = 64
)

var errNoCommand = text.NewPhrase("spec.empty")

// A process is a running program and all that it has started. Nothing that it
// does or fails to do can block its owner or use up memory.
type process struct {
	input chan []byte
	lines chan line // closed at the end of its output

	command       *exec.Cmd
	stdin, stdout *os.File
	stderr        *errorPipe
	killAll       func()
	offence       chan text.Phrase
	exited        chan struct{}
	killed        chan struct{}
	pumps         sync.WaitGroup
}

func startProcess(c Command, notes io.Writer) (*process, error) {
	// These pipes, unlike those of exec, stay readable after the process has exited.
	theirInput, stdin, inputErr := os.Pipe()
	stdout, theirOutput, outputErr := os.Pipe()
	stderr, err := newErrorPipe()
	p := &process{
		input: make(chan []byte), lines: make(chan line, waitingLines), stdin: stdin, stdout: stdout, stderr: stderr,
		offence: make(chan text.Phrase, 1), exited: make(chan struct{}), killed: make(chan struct{}),
	}
	if err = errors.Join(inputErr, outputErr, err); err == nil {
		err = p.start(c, theirInput, theirOutput)
	}
	if _, _ = theirInput.Close(), theirOutput.Close(); err != nil {
		p.closePipes()
		return nil, err
	}
	p.pumps.Go(p.write)
	p.pumps.Go(func() { readLines(stdout, p.lines, notes, p.killed) })
	p.pumps.Go(func() { stderr.copyTo(notes) })
	p.pumps.Go(func() {
		_ = p.command.Wait() // epitaph tells how it ended
		p.killAll()
		close(p.exited)
	})
	if c.Check != nil {
		p.pumps.Go(func() { p.police(c.Check) })
	}
	return p, nil
}

func (p *process) start(c Command, input, output *os.File) error {
	p.command = c.Exec(context.Background())
	p.command.Stdin, p.command.Stdout, p.command.Stderr = input, output, p.stderr.writer
	killAll, err := startFamily(p.command)
	p.killAll = sync.OnceFunc(killAll)
	return err
}

func (p *process) write() {
	for {
		select {
		case frame, open := <-p.input:
			if !open {
				_ = p.stdin.Close()
				return
			}
			_, _ = p.stdin.Write(frame) // a bot that is gone shows by its output
		case <-p.killed:
			return
		}
	}
}

func (p *process) police(check func(pid int) *text.Phrase) {
	for ticks := time.Tick(checkEvery); ; {
		select {
		case <-ticks:
			if offence := check(p.command.Process.Pid); offence != nil {
				p.offence <- *offence
				p.killAll()
				return
			}
		case <-p.exited:
			return
		}
	}
}

// epitaph says why the output has ended.
func (p *process) epitaph() text.Phrase {
	select {
	case <-p.exited:
		if len(p.offence) > 0 {
			return <-p.offence
		}
		return text.NewPhrase("bot.crashed", "detail", p.command.ProcessState.String())
	case <-time.After(lagTime):
		return text.NewPhrase("bot.closed_output")
	}
}

// dismiss ends the input, and gives the process time to finish its work.
func (p *process) dismiss(patience time.Duration) {
	close(p.input)
	for lines, timeUp := p.lines, time.After(patience); ; {
		select {
		case _, open := <-lines: // a full pipe must not hold up its last words
			if !open {
				lines = nil
			}
		case <-p.exited:
			return
		case <-timeUp:
			return
		}
	}
}

// kill returns once the process is gone, and its last notes are in.
func (p *process) kill() {
	p.killAll()
	p.stderr.flush()
	close(p.killed)
	p.closePipes()
	p.pumps.Wait()
}

func (p *process) closePipes() {
	_, _ = p.stdin.Close(), p.stdout.Close()
	p.stderr.close()
}
