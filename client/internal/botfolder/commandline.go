package botfolder

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/sandbox"
)

var shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|[^\s;&|()]+`)

// wordsOf looks into a line that was handed to the shell, as far as a program and
// its arguments go.
func wordsOf(args []string) (words []string, viaShell bool) {
	if len(args) != 3 || args[0] != "/bin/sh" || args[1] != "-c" {
		return args, false
	}
	for _, word := range shellWord.FindAllString(args[2], -1) {
		if len(words) > 0 || word != "exec" && !strings.Contains(word, "=") {
			words = append(words, strings.Trim(word, `"'`))
		}
	}
	return words, true
}

var interpreterName = regexp.MustCompile(`^(py|python|pypy|node|nodejs|sh|bash|dash|ruby|perl|php|lua)[\d.]*(\.exe)?$`)

// NamedIn returns the code that a command line runs: the command itself if that is
// a path to one's own program, or else the first program among its arguments.
func NamedIn(args []string) (Source, bool) {
	words, _ := wordsOf(args)
	if len(words) == 0 {
		return Source{}, false
	}
	candidates := words[1:]
	if name := filepath.Base(words[0]); name != words[0] && !interpreterName.MatchString(name) {
		candidates = words[:1]
	}
	for _, word := range candidates {
		path, _ := filepath.Abs(word)
		if s, ok := SourceOf(path); ok {
			s.OwnsFolder = IsMain(path) && !holdsUs(filepath.Dir(path))
			return s, true
		}
	}
	return Source{}, false
}

// holdsUs knows the folder that we are in, and those above it, which are likely to hold the rivals.
func holdsUs(dir string) bool {
	here, _ := os.Getwd()
	way, err := filepath.Rel(dir, here)
	return err == nil && filepath.IsLocal(way)
}

// Confine puts a command line into the sandbox, with its program and the code that it names.
func (w *Workshop) Confine(ctx context.Context, c botrun.Command) botrun.Command {
	var access sandbox.Access
	if s, ok := NamedIn(c.Args); ok && s.OwnsFolder {
		access.Write = []string{filepath.Dir(s.Path)}
	} else if ok {
		access.Read = []string{s.Path}
	}
	if words, viaShell := wordsOf(c.Args); len(words) > 0 {
		tool, err := w.Tools.Find(ctx, words[0])
		if err != nil && !viaShell {
			return botrun.Unstartable(words[0], err)
		}
		if access.Read = append(access.Read, tool.Needs...); !viaShell {
			c.Args = append([]string{tool.Path}, c.Args[1:]...)
		}
	}
	var err error
	if c.Dir, err = os.Getwd(); err != nil {
		return botrun.Unstartable(c.Args[0], err)
	}
	return w.Sandbox.Confine(c, access)
}
