package botfolder

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"snake.example/snake/client/internal/text"
)

// maxWrappers is how many folders may lie between a pupil's and its program, as
// unpacking an archive leaves them.
const maxWrappers = 2

// lookInto enters the program that runs a pupil's folder.
func (s *scanner) lookInto(folder string) {
	dir := folder
	for range maxWrappers + 1 {
		programs, folders, err := s.contents(dir)
		if err != nil {
			s.skip(dir, text.NewPhrase("folder.unreadable"))
			return
		}
		if mains := mainsAmong(programs, folder); len(mains) > 0 {
			s.enter(folder, mains)
			return
		}
		if len(programs) > 0 {
			s.skip(folder, text.NewPhrase("folder.no_main"))
			return
		}
		if len(folders) != 1 {
			break
		}
		dir = folders[0]
	}
	s.skip(folder, text.NewPhrase("folder.empty"))
}

func (s *scanner) enter(name string, mains []Entry) {
	slices.SortStableFunc(mains, func(a, b Entry) int { return cmp.Compare(a.language, b.language) })
	mains[0].Name, mains[0].OwnsFolder = name, true
	s.entries = append(s.entries, mains[0])
	for _, other := range mains[1:] {
		s.skip(other.File, text.NewPhrase("folder.second_main"))
	}
}

func (s *scanner) contents(folder string) (programs []Entry, folders []string, err error) {
	dir := filepath.Join(s.dir, folder)
	files, err := os.ReadDir(dir)
	site := isSite(dir)
	for _, file := range files {
		path := filepath.Join(folder, file.Name())
		if isClutter(file.Name()) || site && (file.IsDir() || extension(path) == ".js" && !IsMain(path)) {
			continue
		}
		if file.IsDir() {
			folders = append(folders, path)
		} else if source, isProgram := SourceOf(filepath.Join(s.dir, path)); isProgram {
			if _, allowed := s.stat(path); allowed {
				programs = append(programs, Entry{File: path, Source: source})
			}
		}
	}
	return programs, folders, err
}

// mainsAmong picks the programs that may be meant to run a folder, or none if that
// would be a guess.
func mainsAmong(programs []Entry, folder string) []Entry {
	for _, name := range []string{"main", "bot", folder} {
		others := func(e Entry) bool { return !strings.EqualFold(stem(filepath.Base(e.File)), name) }
		if named := slices.DeleteFunc(slices.Clone(programs), others); len(named) > 0 {
			return named
		}
	}
	// The files of a Go program are built together, whichever is named.
	if len(programs) == 1 || len(programs) > 1 && !slices.ContainsFunc(programs, func(e Entry) bool { return e.language != golang }) {
		return programs[:1]
	}
	return nil
}

// IsMain tells by its name alone whether a file is what runs its folder.
func IsMain(path string) bool { return strings.EqualFold(stem(filepath.Base(path)), "main") }

// isSite knows a folder, such as a report, whose scripts are a page's and no bot's.
func isSite(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, "index.html"))
	return err == nil
}
