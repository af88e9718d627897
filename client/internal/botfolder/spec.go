package botfolder

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/text"
)

// At returns the bot that a file or a folder would be in a class's folder. One that
// is to be confined gets nothing that may be a rival's.
func At(path string, confined bool) (Entry, bool) {
	if path == "" {
		return Entry{}, false // which Abs would take for the folder that we are in
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return Entry{}, false
	}
	if source, isProgram := SourceOf(path); isProgram {
		name, dir := stem(filepath.Base(path)), filepath.Dir(path)
		if IsMain(path) {
			name, source.OwnsFolder = filepath.Base(dir), !confined || !holdsUs(dir)
		}
		return Entry{Name: name, File: filepath.Base(path), Source: source}, true
	}
	s := scanner{dir: filepath.Dir(path), trustLinks: !confined}
	if s.lookInto(filepath.Base(path)); len(s.entries) == 0 {
		return Entry{}, false
	}
	return s.entries[0], true
}

// Starts reports whether the system can start the program of a command line as it is.
func Starts(args []string) bool {
	words, _ := wordsOf(args)
	if len(words) == 0 {
		return false
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return false
	}
	// Every file from a memory stick has the execute bit.
	source, isProgram := SourceOf(path)
	first, _, _ := bytes.Cut(beginning(path), []byte("\n"))
	return !isProgram || source.language == native ||
		runtime.GOOS != "windows" && bytes.HasPrefix(first, []byte("#!")) && !bytes.HasSuffix(first, []byte("\r"))
}

// Mistake names what is plainly wrong with a spec that At has not found, and that
// was split into args. Its error is a text.Phrase.
func Mistake(spec string, args []string) error {
	words, _ := wordsOf(args)
	if info, err := os.Stat(spec); err == nil && !Starts(args) {
		if info.IsDir() {
			return text.NewPhrase("spec.no_main", "spec", strconv.Quote(spec))
		}
		return text.NewPhrase("spec.no_program", "spec", strconv.Quote(spec))
	} else if len(words) == 0 || strings.ContainsAny(spec, ";&|$`~*?\n") || strings.Contains(spec, "PATH=") {
		return nil // only the shell can tell
	}
	if _, err := exec.LookPath(words[0]); err != nil && words[0] == spec {
		return text.NewPhrase("spec.unknown", "spec", strconv.Quote(spec))
	} else if err != nil {
		return text.NewPhrase("spec.unknown_program", "spec", strconv.Quote(spec), "program", strconv.Quote(words[0]))
	}
	if len(words) > 1 && interpreterName.MatchString(filepath.Base(words[0])) && !strings.Contains(spec, `\ `) {
		_, isCode := byExtension[extension(words[1])]
		if _, err := os.Stat(words[1]); isCode && err != nil && !strings.HasPrefix(words[1], "-") {
			return text.NewPhrase("spec.no_file", "file", strconv.Quote(words[1]))
		}
	}
	return nil
}
