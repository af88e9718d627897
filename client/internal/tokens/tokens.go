// Package tokens keeps the secrets that are a player's identity, one for each
// server so that no server can pose as the player on another.
package tokens

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"snake.example/snake/protocol"
)

const (
	fileName = "tokens.json"
	version  = 1
)

type file struct {
	Version int               `json:"version"`
	Tokens  map[string]string `json:"tokens"`
}

// For returns the token kept in dir for server, and makes one if there is
// none. Any number of processes may call it at once.
func For(dir, server string) (string, error) {
	kept, err := read(filepath.Join(dir, fileName))
	if token := kept.Tokens[server]; err != nil || token != "" {
		return token, err
	}
	// Another process may have made one by the time that this one has the lock.
	return update(dir, server, func(token string) string { return cmp.Or(token, rand.Text()) })
}

// Members' keys stand among the tokens, where a client that knows nothing of
// them keeps them too.
const keyOf = "key of "

// Key returns the members' key kept in dir for server, or "".
func Key(dir, server string) (string, error) {
	kept, err := read(filepath.Join(dir, fileName))
	return kept.Tokens[keyOf+server], err
}

// KeepKey replaces the members' key kept in dir for server.
func KeepKey(dir, server, key string) error {
	if !protocol.IsKey(key) {
		return fmt.Errorf("the key of %s is malformed", server)
	}
	_, err := update(dir, keyOf+server, func(string) string { return key })
	return err
}

func update(dir, name string, change func(old string) string) (string, error) {
	path := filepath.Join(dir, fileName)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("can't make the data folder: %w", err)
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", fmt.Errorf("can't lock %s: %w", path, err)
	}
	defer lock.Close()
	kept, err := read(path)
	if err != nil {
		return "", err
	}
	kept.Tokens[name] = change(kept.Tokens[name])
	if err := write(path, kept); err != nil {
		return "", fmt.Errorf("can't write %s: %w", path, err)
	}
	return kept.Tokens[name], nil
}

func read(path string) (file, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file{Version: version, Tokens: map[string]string{}}, nil
	} else if err != nil {
		return file{}, err
	}
	return parse(path, text)
}

func parse(path string, text []byte) (file, error) {
	var kept file
	// Notepad adds this mark to a file that someone copies a token into.
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &kept)
	if kept.Version > version {
		return file{}, fmt.Errorf("%s is from a newer snake-client (format %d, and this one reads %d): update this one", path, kept.Version, version)
	}
	if err != nil || !kept.sound() {
		return file{}, fmt.Errorf("%s is damaged: repair it, or move it away to start as a new player", path)
	}
	return kept, nil
}

func (f file) sound() bool {
	for _, token := range f.Tokens {
		if len(token) < protocol.MinTokenBytes || len(token) > protocol.MaxTokenBytes {
			return false
		}
	}
	return f.Version == version && f.Tokens != nil
}

// write replaces the file whole, so that a reader needs no lock.
func write(path string, kept file) error {
	text, err := json.MarshalIndent(kept, "", "  ")
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), fileName+".*") // readable by its owner alone
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(append(text, '\n'))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
