package match

import (
	"path"
	"slices"
	"strings"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// FindMap takes a map's name or its file's, in any letter case.
func FindMap(asked string, maps []engine.Map) (engine.Map, *protocol.Error) {
	const maxListed = 20
	names := make([]string, len(maps))
	for i, m := range maps {
		names[i] = m.Name
	}
	for _, name := range []string{asked, protocol.CleanRoom(asked), protocol.CleanRoom(strings.TrimSuffix(asked, path.Ext(asked)))} {
		if i := slices.Index(names, name); i >= 0 {
			return maps[i], nil
		}
	}
	if len(names) > maxListed {
		names = append(names[:maxListed], "…")
	}
	return engine.Map{}, badOption("There is no map %q. Choose one of %s.", protocol.CleanName(asked), strings.Join(names, ", "))
}
