package botfolder

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/sandbox"
	"snake.example/snake/client/internal/toolchain"
)

// A Workshop gets programs ready to run. It never changes their files, but works
// on copies in a temporary folder.
type Workshop struct {
	Tools *toolchain.Finder
	// Sandbox, unless nil, confines them.
	Sandbox *sandbox.Sandbox

	dir string // made when it is first needed
}

// Close removes the copies.
func (w *Workshop) Close() error { return os.RemoveAll(w.dir) }

// Prepare returns what runs a program. If it can't be run, the command is Broken.
func (w *Workshop) Prepare(ctx context.Context, s Source) botrun.Command {
	// In a sandbox, a lone file needs a folder of its own.
	if s.mangled || !s.OwnsFolder && (w.Sandbox != nil || s.language == golang) {
		copied, err := w.copy(s)
		if err != nil {
			return botrun.Unstartable(filepath.Base(s.Path), err)
		}
		s.Path = copied
	}
	c, needs := w.command(ctx, s)
	if c.Dir = filepath.Dir(s.Path); w.Sandbox == nil || c.Broken != nil {
		return c
	}
	return w.Sandbox.Confine(c, sandbox.Access{Read: needs, Write: []string{c.Dir}})
}

// command also returns what it needs from outside the program's folder.
func (w *Workshop) command(ctx context.Context, s Source) (c botrun.Command, needs []string) {
	interpreter, find := s.interpreter, w.Tools.Find
	switch s.language {
	case native:
		return botrun.Command{Args: []string{s.Path}}, nil
	case golang:
		c = w.build(ctx, s)
		return c, c.Args
	case javaScript:
		interpreter = []string{"node"}
	case python:
		interpreter, c.Env = []string{"python3"}, []string{"PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1"}
		find = func(ctx context.Context, _ string) (toolchain.Tool, error) { return w.Tools.Python(ctx) }
		if !s.OwnsFolder {
			// Or else a neighbour called random.py would be everyone's "import random".
			c.Env = append(c.Env, "PYTHONSAFEPATH=1")
		}
	}
	tool, err := find(ctx, interpreter[0])
	if err != nil {
		return botrun.Unstartable(interpreter[0], err), nil
	}
	c.Args = slices.Concat([]string{tool.Path}, interpreter[1:], []string{s.Path})
	return c, tool.Needs
}

// copy returns the main file of a mended copy of the program.
func (w *Workshop) copy(s Source) (string, error) {
	dir, err := w.newFolder()
	if err == nil && s.OwnsFolder {
		err = os.CopyFS(dir, os.DirFS(filepath.Dir(s.Path)))
	}
	content, readErr := os.ReadFile(s.Path)
	if err = errors.Join(err, readErr); err != nil {
		return "", err
	}
	name := filepath.Base(s.Path)
	if s.language == golang && !s.OwnsFolder {
		name = "main.go" // the compiler reads much into other names, such as ada_test.go
	}
	if s.mangled && s.language != native {
		content = mended(content)
	}
	path := filepath.Join(dir, name)
	_ = os.Remove(path) // so that it gets its permissions anew, and is no link
	return path, os.WriteFile(path, content, 0o700)
}

func (w *Workshop) newFolder() (dir string, err error) {
	if w.dir == "" {
		if w.dir, err = os.MkdirTemp("", "snake-bots-"); err != nil {
			return "", err
		}
	}
	if dir, err = os.MkdirTemp(w.dir, ""); err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}
