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
// the same name. A map is named after its file.
func Load(dir string) ([]engine.Map, error) {
	maps := engine.Maps()
	if dir == "" {
		return maps, nil
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("the maps folder can't be read: %w", err)
	}
	for _, file := range files {
		extension := filepath.Ext(file.Name())
		if file.IsDir() || strings.HasPrefix(file.Name(), ".") || !slices.Contains([]string{".txt", ".map", ""}, strings.ToLower(extension)) {
			continue
		}
		path := filepath.Join(dir, file.Name())
		m, err := readMap(path, protocol.CleanRoom(strings.TrimSuffix(file.Name(), extension)))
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
