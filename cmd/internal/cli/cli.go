// Package cli gives every command the same manners: flags that are also
// SNAKE_<FLAG> variables, --help, --version, signals and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// Main parses the command line into grammar, calls the Run method of the
// chosen command, and exits. Run may take a context.Context, which ends when
// the program is asked to stop. An error from Run is printed and exits with 1,
// or with 2 if it came from Usagef.
func Main(name, description string, grammar any, options ...kong.Option) {
	os.Exit(run(untilStopped(), newParser(name, description, grammar, options...), os.Args[1:]))
}

// Usagef returns an error that blames the command line.
func Usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func newParser(name, description string, grammar any, options ...kong.Option) *kong.Kong {
	var standard struct {
		Version kong.VersionFlag `help:"Show the version." env:"-"`
	}
	return kong.Must(grammar, append([]kong.Option{
		kong.Name(name),
		kong.Description(description),
		kong.Vars{"version": name + " " + Version()},
		kong.Embed(&standard),
		kong.DefaultEnvars("SNAKE"),
		kong.PostBuild(unsetEmptyVariables),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	}, options...)...)
}

// unsetEmptyVariables makes SNAKE_X= mean "not given", as unit files and
// container templates expect.
func unsetEmptyVariables(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if value, ok := node.(*kong.Value); ok {
			for _, name := range value.Tag.Envs {
				if os.Getenv(name) == "" {
					_ = os.Unsetenv(name) // fails only for a malformed name
				}
			}
		}
		return next(nil)
	})
}

func run(ctx context.Context, parser *kong.Kong, args []string) int {
	command, err := parser.Parse(args)
	if err == nil {
		command.BindTo(ctx, (*context.Context)(nil))
		err = command.Run()
	} else {
		err = usageError{err}
	}
	if err == nil {
		return exitOK
	}
	fmt.Fprintf(parser.Stderr, "%s: %v\n", parser.Model.Name, err)
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(parser.Stderr, "Run %s --help to see how it is used.\n", parser.Model.Name)
		return exitUsage
	}
	return exitFailed
}

// untilStopped returns a context that ends at SIGINT, SIGTERM or SIGHUP. After
// that only Ctrl-C cuts the clean stop short, because a closing terminal often
// sends SIGHUP twice.
func untilStopped() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		signal.Reset(os.Interrupt)
		cancel()
	}()
	return ctx
}
