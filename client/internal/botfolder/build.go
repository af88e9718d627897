package botfolder

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/sandbox"
	"snake.example/snake/client/internal/text"
)

// buildTime allows for a compiler that has yet to build its own library.
const buildTime = 5 * time.Minute

// build compiles a Go program, once for all its games.
func (w *Workshop) build(ctx context.Context, s Source) botrun.Command {
	compiler, err := w.Tools.Find(ctx, "go")
	if err != nil {
		return botrun.Unstartable("go", err)
	}
	out, err := w.newFolder()
	if err != nil {
		return botrun.Unstartable("go", err)
	}
	program, dir := filepath.Join(out, "bot"), filepath.Dir(s.Path)
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	c := botrun.Command{
		Args: append([]string{compiler.Path, "build", "-buildvcs=false", "-o", program}, packageIn(dir)...), Dir: dir,
		Env: []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOWORK=off", "GOTMPDIR=" + out},
	}
	ctx, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	// A program can have the compiler read any file into it, so that is confined too.
	if w.Sandbox != nil {
		said, _ := exec.CommandContext(ctx, compiler.Path, "env", "GOCACHE").Output()
		cache := strings.TrimSpace(string(said))
		if !filepath.IsAbs(cache) || os.MkdirAll(cache, 0o777) != nil {
			cache = out
		}
		c.Env = append(c.Env, "GOCACHE="+cache, "GOPROXY=off")
		c = w.Sandbox.Enclose(c, sandbox.Access{Read: append([]string{dir}, compiler.Needs...), Write: []string{out, cache}})
	}
	if output, err := c.Exec(ctx).CombinedOutput(); err != nil {
		log := cmp.Or(string(output[:min(len(output), botrun.MaxNoteBytes)]), err.Error())
		return botrun.Command{Broken: new(text.NewPhrase("bot.does_not_compile")), Log: log}
	}
	return botrun.Command{Args: []string{program}}
}

// packageIn names the package in a folder, which without a module is by its files.
func packageIn(dir string) (files []string) {
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
		return []string{"."}
	}
	entries, _ := os.ReadDir(dir) // the compiler will say that there are none
	for _, file := range entries {
		if name := file.Name(); filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && !isClutter(name) {
			files = append(files, "./"+name)
		}
	}
	return files
}
