package botrun

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"

	"snake.example/snake/client/internal/text"
)

// A Command says how to run a program.
type Command struct {
	Args []string
	// Dir is where it runs, if not here.
	Dir string
	// Env is added to our environment or, if it is Bare, stands in its place.
	Env  []string
	Bare bool
	// Check, unless nil, looks at the running process now and then, and stops it
	// by saying what it has done.
	Check func(pid int) *text.Phrase
	// Broken, unless nil, says why there is nothing to run, and Log says more.
	Broken *text.Phrase
	Log    string
}

// Exec returns the command, ready to start.
func (c Command) Exec(ctx context.Context) *exec.Cmd {
	command := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	if command.Dir = c.Dir; !c.Bare {
		command.Env = command.Environ()
	}
	// Python holds back what it prints to a pipe, which is every beginner's first bug.
	command.Env = append(append(command.Env, "PYTHONUNBUFFERED=1"), c.Env...)
	return command
}

// Unstartable returns a Broken command for a program that can't be started.
func Unstartable(program string, err error) Command {
	if cause, ok := errors.AsType[*exec.Error](err); ok {
		err = cause.Err
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return Command{Broken: new(text.NewPhrase("bot.cannot_start", "program", fmt.Sprintf("%q", program), "detail", printable(err)))}
}
