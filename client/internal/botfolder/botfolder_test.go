package botfolder

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Package e2e runs a whole class.

func write(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // writing says what is wrong
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := file.WriteString("#!/bin/sh\n"); err != nil || file.Close() != nil {
			t.Fatal(name, err)
		}
	}
}

func TestEveryBotGetsANameOfItsOwnAndAllElseAReason(t *testing.T) {
	dir, long := t.TempDir(), strings.Repeat("x", MaxNameRunes)
	write(t, dir, "ada.py", "ada/main.js", "ada/main.py", "easy.sh", "Zoe\u0308.go", long+"1.py", long+"2.py", "\u200b.py", "bo.py~", "cy.py.txt", "di/notes.txt")
	entries, skips, err := Scan(dir, []string{"easy"}, true)
	var names, passedOver []string
	for _, e := range entries {
		names = append(names, e.Name)
	}
	for _, s := range skips {
		passedOver = append(passedOver, filepath.ToSlash(s.File))
	}
	if want := []string{"Zoë", "ada", "ada.py", "easy.sh", long, long[2:] + " 2", "bot"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("the bots are %q (%v)", names, err)
	}
	if !slices.Equal(passedOver, []string{"ada/main.js", "bo.py~", "cy.py.txt", "di"}) {
		t.Errorf("it passed over %q", passedOver)
	}
}

func TestAFolderIsRunByItsMainProgramUnlessThatWouldBeAGuess(t *testing.T) {
	for files, want := range map[string]string{
		"snake.py": "snake.py", "snake.py notes.txt __init__.py ._snake.py lib/a.py": "snake.py", "bot.py helper.py": "bot.py", "bot.py main.py": "main.py",
		"Ada.js helper.js": "Ada.js", "a.go b.go": "a.go", "hw/hw/main.py __MACOSX/hw/._main.py": "hw/hw/main.py",
		"a.py b.py": "", "old/main.py new/main.py": "", "1/2/3/main.py": "", "index.html results.js games/1.js": "",
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "ada"), strings.Fields(files)...)
		switch entries, skips, _ := Scan(dir, nil, false); {
		case want == "" && len(entries) == 0 && len(skips) == 1:
		case len(entries) != 1 || len(skips) > 0 || entries[0].Name != "ada" || !entries[0].OwnsFolder || entries[0].File != filepath.Join("ada", want):
			t.Errorf("%s gives %+v, and passes over %+v", files, entries, skips)
		}
	}
}

func TestAConfinedProgramIsNotGivenTheFolderOfItsRivals(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "main.py", "ada/main.py")
	t.Chdir(dir)
	for path, owns := range map[string]bool{"main.py": false, "ada/main.py": true} {
		confined, _ := At(path, true)
		if free, _ := At(path, false); confined.OwnsFolder != owns || !free.OwnsFolder {
			t.Errorf("%s is %+v, and confined %+v", path, free, confined)
		}
	}
}

func TestLinksAreFollowedOnlyIfTrusted(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "ada/main.py", "bo/notes.txt")
	for link, target := range map[string]string{"copy": "ada", "copy.py": "ada/main.py", "bo/main.py": "../ada/main.py"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	for trusted, want := range map[bool]int{true: 4, false: 1} {
		if entries, _, err := Scan(dir, nil, trusted); len(entries) != want {
			t.Errorf("with trust %v, the bots are %+v (%v)", trusted, entries, err)
		}
	}
}

func TestAVersionChangesWithTheCodeAndNotWithWhatTheBotWrites(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "main.py", "lib/helper.py", "report/index.html")
	source := Source{Path: filepath.Join(dir, "main.py"), OwnsFolder: true}
	for name, changes := range map[string]bool{"main.py": true, "lib/helper.py": true, "log.json": false, "__pycache__/x.py": false, "report/games/1.js": false} {
		before := source.Version()
		if write(t, dir, name); (source.Version() != before) != changes {
			t.Errorf("after %s, a change of version is not %v", name, changes)
		}
	}
}

func TestACommandLineOwnsOnlyTheCodeThatItRuns(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "my bot.py", "rival.py", "main.py", "ada/main.py", "run")
	t.Chdir(dir)
	for _, test := range []struct {
		args   []string
		file   string
		folder bool
	}{
		{[]string{"/usr/bin/python3", "-u", "my bot.py", "rival.py"}, "my bot.py", false},
		{[]string{"/bin/sh", "-c", `X=1 exec python3 "my bot.py" rival.py`}, "my bot.py", false},
		{[]string{"./run", "rival.py"}, "run", false},
		{[]string{"python3", "ada/main.py"}, "main.py", true},
		{[]string{"python3", "main.py"}, "main.py", false},
	} {
		if got, _ := NamedIn(test.args); filepath.Base(got.Path) != test.file || got.OwnsFolder != test.folder {
			t.Errorf("%q names %+v", test.args, got)
		}
	}
}
