package botfolder

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"snake.example/snake/client/internal/toolchain"
)

// A language is how a program is run. Of several in one folder, the lowest is.
type language int

const (
	python language = iota
	javaScript
	golang
	script // for the interpreter on its first line
	native
)

var byExtension = map[string]language{".py": python, ".js": javaScript, ".mjs": javaScript, ".cjs": javaScript, ".go": golang, ".sh": script}

// A Source is a program's main file.
type Source struct {
	Path string
	// OwnsFolder says that all else in its folder belongs to it.
	OwnsFolder bool

	language    language
	interpreter []string // of a script
	// mangled says that it has to be mended before it can run.
	mangled bool
}

// SourceOf knows a program by its name and its first bytes, and not by the execute
// bit: that is lost in mail, and every file from a memory stick has it.
func SourceOf(path string) (s Source, isProgram bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || slices.Contains([]string{".txt", ".md", ".html", ".so", ".o", ".dll", ".dylib"}, extension(path)) {
		return Source{}, false
	}
	raw := beginning(path)
	start := mended(raw)
	language, known := byExtension[extension(path)]
	s = Source{Path: path, language: language}
	switch interpreter := interpreterOf(start); {
	case known && language != script:
	case interpreter != nil && toolchain.IsPython(interpreter[0]):
		s.language = python
	case interpreter != nil:
		s.language, s.interpreter = script, interpreter
	case known:
		s.interpreter = []string{"sh"}
	case isNative(raw, path):
		return Source{Path: path, language: native, mangled: info.Mode()&0o100 == 0 && extension(path) != ".exe"}, true
	default:
		return Source{}, false
	}
	// Only a shell minds the line ends of Windows.
	s.mangled = hasByteOrderMark(raw) || s.language == script && bytes.ContainsRune(raw, '\r')
	return s, true
}

// beginning is empty for a file that can't be read, whose interpreter will say so.
func beginning(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 64<<10))
	return start
}

func hasByteOrderMark(raw []byte) bool { return hasAnyPrefix(raw, "\ufeff", "\xff\xfe", "\xfe\xff") }

func isNative(raw []byte, path string) bool {
	const elf, machO, universalMachO, windows = "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ"
	return hasAnyPrefix(raw, elf, machO) || hasAnyPrefix(raw, universalMachO) && extension(path) != ".class" ||
		hasAnyPrefix(raw, windows) && extension(path) == ".exe"
}

func hasAnyPrefix(raw []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(raw, []byte(prefix)) })
}

// mended undoes what the editors of Windows do to a text.
func mended(raw []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // damage becomes U+FFFD
	return []byte(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(decoded)))
}

// interpreterOf reads a first line such as #!/usr/bin/env ruby.
func interpreterOf(start []byte) []string {
	first, _, _ := strings.Cut(strings.TrimSpace(string(start)), "\n")
	first, marked := strings.CutPrefix(first, "#!")
	words := strings.Fields(first)
	for len(words) > 0 && (filepath.Base(words[0]) == "env" || words[0] == "-S") {
		words = words[1:]
	}
	if !marked || len(words) == 0 {
		return nil
	}
	// Its author's machine may keep it elsewhere.
	if _, err := os.Stat(words[0]); err != nil || !filepath.IsAbs(words[0]) {
		words[0] = filepath.Base(words[0])
	}
	return words
}

// Version stands for the program's code. Other files are left out, as the bot may write them.
func (s Source) Version() string {
	sum := sha256.New()
	add := func(path string) {
		if file, err := os.Open(path); err == nil { // what can't be read can't run either
			defer file.Close()
			_, _ = io.Copy(sum, file)
		}
	}
	if add(s.Path); s.OwnsFolder {
		dir := filepath.Dir(s.Path)
		_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, file fs.DirEntry, err error) error {
			if err != nil || path == "." {
				return nil
			} else if file.IsDir() && (isClutter(file.Name()) || isSite(filepath.Join(dir, path))) {
				return fs.SkipDir
			}
			if _, isCode := byExtension[extension(path)]; isCode && file.Type().IsRegular() && !isClutter(file.Name()) {
				add(filepath.Join(dir, path))
			}
			return nil
		})
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}
