// Package toolchain finds where an interpreter or a compiler really is. What
// PATH leads to is often a version manager's script, which is slow to start and
// needs its owner's home.
package toolchain

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
)

// A Tool is an installed program.
type Tool struct {
	Path string
	// Needs lists the files and folders that it can't run without. Some may not exist.
	Needs []string
}

// A Finder asks each tool only once. The zero Finder is ready for use.
type Finder struct{ found sync.Map }

type finding struct {
	tool Tool
	err  error
}

// Python returns Python 3, by whichever name it has here.
func (f *Finder) Python(ctx context.Context) (Tool, error) {
	tool, err := f.Find(ctx, "python3")
	for _, other := range []string{"python", "py"} {
		if err == nil {
			break
		} else if found, otherErr := f.Find(ctx, other); otherErr == nil {
			return found, nil
		}
	}
	return tool, err
}

// Find takes a name on PATH, or a file's.
func (f *Finder) Find(ctx context.Context, name string) (Tool, error) {
	known, ok := f.found.Load(name)
	if !ok {
		tool, err := find(ctx, name)
		known, _ = f.found.LoadOrStore(name, finding{tool, err})
	}
	return known.(finding).tool, known.(finding).err
}

var pythonName = regexp.MustCompile(`^(py|python[\d.]*|pypy[\d.]*)$`)

// IsPython tells that from a program's name.
func IsPython(program string) bool { return pythonName.MatchString(baseName(program)) }

func baseName(program string) string { return strings.TrimSuffix(filepath.Base(program), ".exe") }

func find(ctx context.Context, name string) (Tool, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	switch base := baseName(name); {
	case err != nil:
		return Tool{}, err
	case IsPython(name):
		return askPython(ctx, path)
	case base == "node" || base == "nodejs":
		said, err := ask(ctx, 1, path, "-p", "process.execPath")
		return Tool{Path: said[0], Needs: []string{said[0], filepath.Join(said[0], "..", "..", "lib")}}, err
	case base == "go":
		said, err := ask(ctx, 1, path, "env", "GOROOT")
		return Tool{Path: filepath.Join(said[0], "bin", filepath.Base(path)), Needs: said}, err
	}
	return Tool{Path: path, Needs: []string{path}}, nil
}

func askPython(ctx context.Context, path string) (Tool, error) {
	said, err := ask(ctx, 3, path, "-I", "-X", "utf8", "-c", "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')")
	tool := Tool{Path: said[0]}
	// A prefix may be someone's home, so only these parts of it are taken.
	for _, prefix := range said[1:] {
		for _, part := range []string{"bin", "lib", "lib64", "pyvenv.cfg"} {
			tool.Needs = append(tool.Needs, filepath.Join(prefix, part))
		}
	}
	return tool, err
}

// ask returns that many lines of a program's output.
func ask(ctx context.Context, lines int, path string, args ...string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	output, err := exec.CommandContext(ctx, path, args...).Output()
	said := make([]string, lines)
	copy(said, strings.Split(strings.ReplaceAll(string(output), "\r\n", "\n"), "\n"))
	return said, err
}
