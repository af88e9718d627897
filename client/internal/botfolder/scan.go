// Package botfolder turns a folder, as it comes from a class, into commands that run its bots.
package botfolder

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// MaxNameRunes is the length to which a bot's name is cut.
const MaxNameRunes = 64

// An Entry is one bot.
type Entry struct {
	Name string
	// File is its program, as a path within the folder that was scanned.
	File string
	Source
}

// A Skip is something that was passed over.
type Skip struct {
	File   string
	Reason text.Phrase
}

// Scan takes each program file, and each folder with a program to run it, as a bot. No
// two get the same name, or one of those that are taken. A link can lead to
// anything, a rival included, so links are followed only if they are trusted.
func Scan(dir string, taken []string, trustLinks bool) ([]Entry, []Skip, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, nil, err
	}
	files, err := os.ReadDir(dir)
	s := scanner{dir: dir, trustLinks: trustLinks}
	for _, file := range files {
		s.look(file.Name())
	}
	giveNames(s.entries, taken)
	return s.entries, s.skips, err
}

type scanner struct {
	dir        string
	trustLinks bool
	entries    []Entry
	skips      []Skip
}

func (s *scanner) skip(file string, reason text.Phrase) {
	s.skips = append(s.skips, Skip{file, reason})
}

func (s *scanner) look(name string) {
	if isClutter(name) {
		s.skip(name, text.NewPhrase("folder.clutter"))
		return
	}
	switch info, ok := s.stat(name); {
	case !ok:
	case info.IsDir():
		s.lookInto(name)
	default:
		if source, isProgram := SourceOf(filepath.Join(s.dir, name)); isProgram {
			s.entries = append(s.entries, Entry{Name: stem(name), File: name, Source: source})
		} else if slices.Contains([]string{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"}, extension(name)) {
			s.skip(name, text.NewPhrase("folder.archive"))
		} else {
			s.skip(name, text.NewPhrase("folder.no_program"))
		}
	}
}

func (s *scanner) stat(file string) (os.FileInfo, bool) {
	path := filepath.Join(s.dir, file)
	if link, err := os.Lstat(path); err == nil && link.Mode()&os.ModeSymlink != 0 && !s.trustLinks {
		s.skip(file, text.NewPhrase("folder.link"))
		return nil, false
	}
	info, err := os.Stat(path)
	if err != nil {
		s.skip(file, text.NewPhrase("folder.unreadable"))
	}
	return info, err == nil
}

// isClutter knows what systems, editors and tools leave behind.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || slices.Contains([]string{".bak", ".orig", ".swp", ".pyc"}, extension(name)) ||
		slices.Contains([]string{"__macosx", "__pycache__", "__init__.py", "node_modules", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }
func stem(name string) string      { return strings.TrimSuffix(name, filepath.Ext(name)) }

// giveNames tells namesakes apart by their files' endings, or else by numbers.
func giveNames(entries []Entry, taken []string) {
	// A Mac stores an accent apart from its letter.
	clean := func(name string) string { return protocol.CleanText(norm.NFC.String(name), MaxNameRunes) }
	wanted, used := map[string]int{}, map[string]bool{}
	for _, name := range taken {
		wanted[name], used[name] = 1, true
	}
	for _, e := range entries {
		wanted[clean(e.Name)]++
	}
	for i := range entries {
		e := &entries[i]
		name := cmp.Or(clean(e.Name), "bot")
		if wanted[name] > 1 && !e.OwnsFolder {
			name = clean(e.File)
		}
		e.Name = name
		for n := 2; used[e.Name]; n++ {
			number := " " + strconv.Itoa(n)
			e.Name = protocol.CleanText(name, MaxNameRunes-len(number)) + number
		}
		used[e.Name] = true
	}
}
