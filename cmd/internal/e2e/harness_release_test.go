package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const releaseList = projectRoot + "/packaging/releases.txt"

// A release is a released commit, unpacked and built in the user's cache folder.
type release struct{ folder string }

func (r release) source() string { return filepath.Join(r.folder, "source") }

// binary returns the path of one of the release's commands.
func (r release) binary(_ testing.TB, name string) string { return executable(r.folder, name) }

// forEachRelease runs test once for each released commit.
func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	list, err := os.ReadFile(releaseList)
	if err != nil {
		t.Fatal(err)
	}
	listed := 0
	for line := range strings.Lines(string(list)) {
		line, _, _ = strings.Cut(line, "#")
		if commit := strings.TrimSpace(line); commit != "" {
			listed++
			t.Run(fmt.Sprintf("%.7s", commit), func(t *testing.T) { test(t, builtRelease(t, commit)) })
		}
	}
	if listed == 0 {
		t.Fatal(releaseList + " names no commit")
	}
}

func builtRelease(t *testing.T, commit string) release {
	t.Helper()
	if _, err := toolOutput(projectRoot, need(t, "git"), "cat-file", "-e", commit+"^{commit}"); err != nil {
		unavailable(t, "the released commit "+commit+" is not in this copy's git history")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = suite.binaries
	}
	r := release{filepath.Join(cache, "snake-releases", commit+"-"+runtime.GOOS+"-"+runtime.GOARCH)}
	makeOnce(t, r.folder, func() error { return r.build(commit) })
	return r
}

// build works in a draft folder and renames it, so that a run that is cut short
// or runs beside another leaves no half of a release.
func (r release) build(commit string) error {
	if r.exists() {
		return nil
	}
	archive, err := toolOutput(projectRoot, "git", "archive", "--format=zip", commit)
	if err != nil {
		return err
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(r.folder), 0o700); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(filepath.Dir(r.folder), "draft")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	draft := release{folder}
	if err := os.CopyFS(draft.source(), files); err != nil {
		return err
	}
	if _, err := toolOutput(draft.source(), "go", "build", "-race=false", "-buildvcs=false", "-ldflags=-s -w", "-o", folder, "./cmd/snake-..."); err != nil {
		return err
	}
	if err := os.Rename(folder, r.folder); err != nil && !r.exists() {
		return err
	}
	return nil
}

func (r release) exists() bool {
	_, err := os.Stat(r.folder)
	return err == nil
}

// toolOutput runs a developer's tool, such as go or git, in dir.
func toolOutput(dir, tool string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command(tool, args...)
	command.Dir, command.Stderr = dir, &complaint
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", tool, strings.Join(args, " "), err, &complaint)
	}
	return output, nil
}
