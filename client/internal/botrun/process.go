package botrun

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	maxLineBytes = 4096
	// exitTime is how long a process gets to end by itself.
	exitTime = 250 * time.Millisecond
)

var errNoCommand = errors.New("the command line is empty")

// A process is a running program and all that it has started. Nothing that it
// does or fails to do can block its owner or use up memory.
type process struct {
	input chan []byte
	lines chan line // closed at the end of its output

	command       *exec.Cmd
	stdin, stdout *os.File
	killAll       func()
	exited        chan struct{}
	killed        chan struct{}
	pumps         sync.WaitGroup
}

type line struct {
	text     string
	overlong bool
	followed bool // more text had already come with it
}

func startProcess(args []string, stderr io.Writer) (*process, error) {
	// These pipes, unlike those of exec, stay readable after the process has exited.
	theirInput, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	stdout, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close())
	}
	defer theirOutput.Close()

	command := exec.Command(args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = theirInput, theirOutput, stderr, exitTime
	// Python holds back what it prints to a pipe, which is every beginner's first bug.
	command.Env = append(os.Environ(), "PYTHONUNBUFFERED=1")
	killAll, err := startFamily(command)
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	p := &process{
		input: make(chan []byte), lines: make(chan line, 1),
		command: command, stdin: stdin, stdout: stdout, killAll: sync.OnceFunc(killAll),
		exited: make(chan struct{}), killed: make(chan struct{}),
	}
	p.pumps.Go(p.write)
	p.pumps.Go(func() { readLines(stdout, p.lines, p.killed) })
	p.pumps.Go(func() {
		_ = command.Wait() // epitaph tells how it ended
		p.killAll()
		close(p.exited)
	})
	return p, nil
}

func (p *process) write() {
	for {
		select {
		case text := <-p.input:
			_, _ = p.stdin.Write(text) // a bot that is gone shows by its output
		case <-p.killed:
			return
		}
	}
}

// readLines passes on the lines of output that are not blank, until it ends or
// stop is closed.
func readLines(output io.Reader, lines chan<- line, stop <-chan struct{}) {
	defer close(lines)
	reader := bufio.NewReaderSize(output, maxLineBytes)
	for blanks := 0; ; {
		text, err := reader.ReadSlice('\n')
		l := line{text: string(bytes.TrimSpace(text))}
		if blanks += len(text); l.text != "" {
			blanks = 0
		}
		l.overlong = errors.Is(err, bufio.ErrBufferFull) || blanks > maxLineBytes
		if l.text != "" || l.overlong {
			rest, _ := reader.Peek(reader.Buffered())
			l.followed = len(bytes.TrimSpace(rest)) > 0
			select {
			case lines <- l:
			case <-stop:
				return
			}
		}
		if err != nil || l.overlong {
			return
		}
	}
}

// epitaph says why the output has ended.
func (p *process) epitaph() string {
	select {
	case <-p.exited:
		return p.command.ProcessState.String()
	case <-time.After(exitTime):
		return "it closed its standard output"
	}
}

// dismiss ends the input, and gives the process a moment to finish its work.
func (p *process) dismiss() {
	_ = p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(exitTime):
	}
}

// kill returns once the process is gone.
func (p *process) kill() {
	p.killAll()
	close(p.killed)
	_, _ = p.stdin.Close(), p.stdout.Close()
	p.pumps.Wait()
}
