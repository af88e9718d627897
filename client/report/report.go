// Package report writes a tournament as a site that opens from disk: the ladder,
// who beats whom, and every game with each bot's answers and notes.
package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/web"
)

// The page links to these two files beside it, which are the caller's to write.
const (
	StandingsFile = "standings.csv"
	GamesFile     = "games.csv"
)

const (
	pageFile    = "index.html"
	resultsFile = "results.js"
	gamesFolder = "games"
	// pageMark tells a report's page, of any version, from someone's own.
	pageMark = `<meta name="generator" content="snake-report">`
)

var reportPage = sync.OnceValue(web.ReportPage)

// A Site is a folder that a report is written to. Any goroutine may use it.
type Site struct {
	dir string

	mu      sync.Mutex
	running map[int]map[int]*moveLog // by game and snake
}

// Open makes the folder if need be, and refuses one that holds another site.
func Open(dir string) (*Site, error) {
	path := filepath.Join(dir, pageFile)
	if page, _ := os.ReadFile(path); len(page) > 0 && !bytes.Contains(page, []byte(pageMark)) {
		return nil, text.NewPhrase("tournament.not_a_report", "path", path)
	}
	if err := os.MkdirAll(filepath.Join(dir, gamesFolder), 0o777); err != nil {
		return nil, err
	}
	return &Site{dir: dir, running: map[int]map[int]*moveLog{}}, os.WriteFile(path, reportPage(), 0o666)
}

var gameFile = regexp.MustCompile(`^\d+\.js$`)

// Clear removes the results and the games of an earlier tournament.
func (s *Site) Clear() error {
	return s.eachFile(func(name string) error { return os.Remove(filepath.Join(s.dir, name)) })
}

// MoveTo makes them a report of its own in dir, which must be on the same disk.
func (s *Site) MoveTo(dir string) error {
	if _, err := Open(dir); err != nil {
		return err
	}
	move := func(name string) error { return os.Rename(filepath.Join(s.dir, name), filepath.Join(dir, name)) }
	return s.eachFile(move, StandingsFile, GamesFile)
}

// eachFile does something to a tournament's files and to more, of which any may be missing.
func (s *Site) eachFile(do func(name string) error, more ...string) error {
	files, err := os.ReadDir(filepath.Join(s.dir, gamesFolder))
	names := append([]string{resultsFile}, more...)
	for _, file := range files {
		if gameFile.MatchString(file.Name()) {
			names = append(names, filepath.Join(gamesFolder, file.Name()))
		}
	}
	for _, name := range names {
		if failure := do(name); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// Recorder returns what takes one snake's moves in a game, as a bots.Game's Moved.
func (s *Site) Recorder(game, snake int) func(bots.Move) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running[game] == nil {
		s.running[game] = map[int]*moveLog{}
	}
	s.running[game][snake] = new(moveLog)
	return s.running[game][snake].add
}

// AddGame writes a game's replay file with the moves that were recorded for it.
func (s *Site) AddGame(number int, replay []byte) error {
	s.mu.Lock()
	logs := s.running[number]
	delete(s.running, number)
	s.mu.Unlock()
	return s.write(filepath.Join(gamesFolder, strconv.Itoa(number)+".js"), map[string]any{"replay": replay, "logs": logs})
}

// Finish writes the results, which the page shows from then on.
func (s *Site) Finish(results Results) error { return s.write(resultsFile, results) }

// write wraps data in a script, which is all that a page on disk may load.
func (s *Site) write(name string, data any) error {
	encoded, err := json.Marshal(data)
	if err == nil {
		err = os.WriteFile(filepath.Join(s.dir, name), fmt.Appendf(nil, "document.currentScript.report = %s;\n", encoded), 0o666)
	}
	if err != nil {
		return fmt.Errorf("can't write the report: %w", err)
	}
	return nil
}
