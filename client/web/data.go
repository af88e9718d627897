package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/text"
)

// sharedData returns the assets that come from the catalogue and the palette,
// which the page shares with the other clients.
func sharedData() map[string][]byte {
	data := map[string][]byte{"palette.json": []byte(palette.File), "palette.css": pageColors()}
	names := map[text.Language]string{}
	for _, language := range text.Languages() {
		data["languages/"+string(language)+".json"], names[language] = language.File(), language.Name()
	}
	data["languages.json"], _ = json.Marshal(names) // a map of strings can't fail
	return data
}

// pageColors is a style sheet, so that the page has its colours before any script runs.
func pageColors() []byte {
	css, colors := []byte(":root {\n"), palette.Get().Page
	for _, name := range slices.Sorted(maps.Keys(colors)) {
		css = fmt.Appendf(css, "  --%s: light-dark(%s, %s);\n", name, colors[name].Light, colors[name].Dark)
	}
	return append(css, "}\n"...)
}
