package inisave

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A snake that fills the board takes 16 KiB.
const maxFileBytes = 1 << 20

// Read returns the game saved in dir, or in its "data" folder, which is where
// the original keeps it.
func Read(dir string) (*protocol.Frame, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, text.NewPhrase("ini.not_folder", "path", dir)
	}
	if inner := find(dir, "data"); !exists(find(dir, snakeFile)) && exists(find(inner, snakeFile)) {
		dir = inner
	}
	var files [3]*iniFile
	for i, name := range []string{snakeFile, foodFile, trapFile} {
		var err error
		if files[i], err = readINI(find(dir, name)); err != nil {
			return nil, err
		}
	}
	return decode(files[0], files[1], files[2])
}

// find returns the path of name in dir, in whichever case Windows left it.
func find(dir, name string) string {
	if !exists(filepath.Join(dir, name)) {
		// If dir can't be listed, opening the file will say why.
		entries, _ := os.ReadDir(dir)
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); i >= 0 {
			name = entries[i].Name()
		}
	}
	return filepath.Join(dir, name)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func readINI(path string) (*iniFile, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, text.NewPhrase("ini.missing", "path", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxFileBytes:
		return nil, text.NewPhrase("ini.not_text", "path", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseINI(path, data), nil
}

// Write saves game in dir: all three files, or none. A different save that was
// there is moved to a new folder inside dir, whose path is returned.
func Write(dir string, game *protocol.Frame) (previous string, err error) {
	files, err := encode(game)
	if err != nil || holds(dir, files) {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	drafts, err := os.MkdirTemp(dir, "writing-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(drafts)
	var out, in []move
	for name, content := range files {
		draft := filepath.Join(drafts, name)
		if err := writeFile(draft, content); err != nil {
			return "", err
		}
		in = append(in, move{draft, filepath.Join(dir, name)})
		old := find(dir, name)
		if exists(old) && previous == "" {
			if previous, err = os.MkdirTemp(dir, "previous-"); err != nil {
				return "", err
			}
			defer os.Remove(previous) // succeeds only if it stayed empty
		}
		if exists(old) {
			out = append(out, move{old, filepath.Join(previous, filepath.Base(old))})
		}
	}
	// Old files all leave before new ones come, so even a crash can't mix two saves.
	if err := moveAll(append(out, in...)); err != nil {
		return "", err
	}
	return previous, nil
}

func holds(dir string, files map[string]string) bool {
	for name, want := range files {
		if content, err := os.ReadFile(find(dir, name)); err != nil || string(content) != want {
			return false
		}
	}
	return true
}

func writeFile(path, content string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Sync(), file.Close())
}

type move struct{ from, to string }

// moveAll makes every move, or undoes those that it made.
func moveAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return err
		}
	}
	return nil
}
