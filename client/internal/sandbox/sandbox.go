// Package sandbox confines programs with bubblewrap. They get no network, limited
// memory, and no files but the system's, their interpreter's and their own.
package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/toolchain"
	"snake.example/snake/protocol"
)

const (
	maxProcesses = 32
	maxThreads   = 512
	maxFileBytes = 64 << 20
	// scratch is a folder in memory that lasts as long as the program.
	scratch      = "/dev/shm"
	scratchBytes = 16 << 20
	systemPath   = "/usr/local/bin:/usr/bin:/bin"
)

var system = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime",
}

// A Sandbox makes commands that run confined.
type Sandbox struct {
	bwrap     string
	memoryMiB int
	hidden    []string
	// interpreters are there for every program, since any script may call one.
	interpreters []toolchain.Tool
}

// Access lists what a program gets beyond the system, by absolute paths.
type Access struct{ Read, Write []string }

// New returns a sandbox that has been seen to work, or a text.Phrase that says
// what is missing. The hidden folders stay so even if they lie among the system's.
func New(ctx context.Context, tools *toolchain.Finder, memoryMiB int, hidden []string) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, text.NewPhrase("sandbox.needs_linux")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, text.NewPhrase("sandbox.not_installed")
	}
	s := &Sandbox{bwrap: bwrap, memoryMiB: memoryMiB}
	for _, dir := range hidden {
		dir, _ = filepath.Abs(dir)
		if dir, err := filepath.EvalSymlinks(dir); err == nil && slices.ContainsFunc(system, func(top string) bool { return strings.HasPrefix(dir, top+"/") }) {
			s.hidden = append(s.hidden, dir)
		}
	}
	trial := s.Confine(botrun.Command{Args: []string{"/bin/sh", "-c", "true | true"}, Dir: "/"}, Access{})
	if output, err := trial.Exec(ctx).CombinedOutput(); err != nil {
		const maxRunes = 300
		return nil, text.NewPhrase("sandbox.failed", "detail", protocol.CleanText(cmp.Or(string(output), err.Error()), maxRunes))
	}
	if python, err := tools.Python(ctx); err == nil {
		s.interpreters = append(s.interpreters, python)
	}
	if node, err := tools.Find(ctx, "node"); err == nil {
		s.interpreters = append(s.interpreters, node)
	}
	return s, nil
}

// Confine returns the command as it runs in the sandbox. It must have a Dir.
func (s *Sandbox) Confine(c botrun.Command, access Access) botrun.Command {
	// The limit is on data, since node and Go reserve gigabytes of addresses that they never use.
	c.Args = slices.Concat([]string{
		"prlimit", fmt.Sprint("--data=", s.memoryMiB<<20), fmt.Sprint("--fsize=", maxFileBytes), fmt.Sprint("--nproc=", maxThreads), "--core=0", "--",
	}, c.Args)
	c.Check = s.check
	return s.Enclose(c, access)
}

// Enclose is Confine without the limits, for a compiler.
func (s *Sandbox) Enclose(c botrun.Command, access Access) botrun.Command {
	args := []string{s.bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--die-with-parent", "--new-session"}
	for _, path := range system {
		if target, err := os.Readlink(path); err == nil && filepath.Dir(path) == "/" {
			args = append(args, "--symlink", target, path)
		} else {
			args = append(args, "--ro-bind-try", path, path)
		}
	}
	args = append(args, "--proc", "/proc", "--dev", "/dev", "--size", strconv.Itoa(scratchBytes), "--tmpfs", scratch)
	for _, dir := range s.hidden {
		args = append(args, "--tmpfs", dir)
	}
	path := systemPath
	for _, tool := range s.interpreters {
		access.Read = slices.Concat(tool.Needs, access.Read)
		if dir := filepath.Dir(tool.Path); !s.inSystem(dir) {
			path = dir + ":" + path
		}
	}
	for _, path := range access.Read {
		if !s.inSystem(path) {
			args = append(args, "--ro-bind-try", path, path)
		}
	}
	for _, path := range access.Write {
		args = append(args, "--bind", path, path)
	}
	args = append(args, "--dir", c.Dir, "--chdir", c.Dir)
	for _, dir := range slices.Concat(s.hidden, []string{"/dev", "/"}) {
		args = append(args, "--remount-ro", dir)
	}
	c.Args = slices.Concat(args, []string{"--"}, c.Args)
	// Even bubblewrap gets none of our environment, which its own could be read from.
	c.Env, c.Bare = slices.Concat([]string{"PATH=" + path, "HOME=" + scratch, "TMPDIR=" + scratch, "LANG=C.UTF-8", "OMP_NUM_THREADS=1"}, c.Env), true
	return c
}

func (s *Sandbox) inSystem(path string) bool {
	holds := func(dir string) bool { return strings.HasPrefix(path+"/", dir+"/") }
	return slices.ContainsFunc(system, holds) && !slices.ContainsFunc(s.hidden, holds)
}
