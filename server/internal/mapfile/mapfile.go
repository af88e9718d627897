// Package mapfile reads a folder of maps.
package mapfile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

const (
	maxMaps = 100
	// The largest map, in UTF-16 with two characters a cell, is a quarter of this.
	maxMapFileBytes = 1 << 20
)

// Load returns the built-in maps and those in dir, which replace any of
// the same name. A map is named after its file. Each file that it leaves out, hidden
// ones apart, is named to skipped.
func Load(dir string, skipped func(file, reason string)) ([]engine.Map, error) {
	maps := engine.Maps()
	if dir == "" {
		return maps, nil
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("the maps folder can't be read: %w", err)
	}
	taken := map[string]string{}
	for _, file := range files {
		path, extension := filepath.Join(dir, file.Name()), filepath.Ext(file.Name())
		name := protocol.CleanRoom(strings.TrimSuffix(file.Name(), extension))
		switch info, err := os.Stat(path); {
		case strings.HasPrefix(file.Name(), "."):
			continue
		case err == nil && !info.Mode().IsRegular():
			skipped(path, "it is not a file")
			continue
		case !slices.Contains([]string{".txt", ".map", ""}, strings.ToLower(extension)):
			skipped(path, "a map's name ends in .txt or .map")
			continue
		case name == "":
			skipped(path, "its name has no letter or digit")
			continue
		case taken[name] != "":
			skipped(taken[name], "a later file gives a map of the same name")
		}
		taken[name] = path
		m, err := readMap(path, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		maps = append(slices.DeleteFunc(maps, func(other engine.Map) bool { return other.Name == m.Name }), m)
		if len(maps) > maxMaps {
			return nil, fmt.Errorf("%s has too many maps: a server offers at most %d, its own included", dir, maxMaps)
		}
	}
	return maps, nil
}

func readMap(path, name string) (engine.Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return engine.Map{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxMapFileBytes+1))
	if err != nil {
		return engine.Map{}, err
	} else if len(text) > maxMapFileBytes {
		return engine.Map{}, fmt.Errorf("a map file can be at most %d bytes", maxMapFileBytes)
	}
	return engine.ParseMap(name, text)
}
