package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/text"
)

// sharedData returns the assets that come from the catalogue and the palette,
// which the page shares with the other clients. Of the catalogue, it gets only
// what its scripts can say.
func sharedData(scripts []byte) map[string][]byte {
	data := map[string][]byte{"palette.json": pagePalette(), "palette.css": pageColors()}
	names, used := map[text.Language]string{}, usedEntries(scripts)
	for _, language := range text.Languages() {
		data["languages/"+string(language)+".json"], names[language] = pageCatalogue(language, used), language.Name()
	}
	data["languages.json"], _ = json.Marshal(names) // a map of strings can't fail
	return data
}

// usedEntries returns the ids that scripts spell out, and the sections in which
// they look up names.
func usedEntries(scripts []byte) map[string]bool {
	used := map[string]bool{}
	for _, pattern := range []string{`"(\w+\.\w+)"`, `named\(\s*"(\w+)"`} {
		for _, found := range regexp.MustCompile(pattern).FindAllSubmatch(scripts, -1) {
			used[string(found[1])] = true
		}
	}
	return used
}

func pageCatalogue(language text.Language, used map[string]bool) []byte {
	var sections map[string]map[string]string
	_ = json.Unmarshal(language.File(), &sections) // package text has read it so
	plural := regexp.MustCompile(`_(zero|one|two|few|many|other)$`)
	for section, entries := range sections {
		maps.DeleteFunc(entries, func(key, _ string) bool {
			id := section + "." + key
			return !used[section] && !used[id] && !used[plural.ReplaceAllString(id, "")]
		})
		if len(entries) == 0 {
			delete(sections, section)
		}
	}
	file, _ := json.Marshal(sections)
	return file
}

// pagePalette is the palette without what only a terminal draws.
func pagePalette() []byte {
	var parts struct {
		Seats []struct {
			Color string `json:"color"`
			Band  string `json:"band,omitempty"`
		} `json:"seats"`
		Foods map[string]struct {
			Color string `json:"color"`
			Shape string `json:"shape"`
		} `json:"foods"`
		Ghosts map[string]struct {
			Dark string `json:"dark"`
		} `json:"ghosts"`
		Board json.RawMessage                       `json:"board"`
		Looks map[string]map[string]json.RawMessage `json:"looks"`
	}
	_ = json.Unmarshal([]byte(palette.File), &parts) // package palette has read it so
	for _, look := range parts.Looks {
		delete(look, "terminal")
	}
	file, _ := json.Marshal(parts)
	return file
}

// pageColors is a style sheet, so that the page has its colours before any
// script runs. The oldest browsers that the page supports lack light-dark().
func pageColors() []byte {
	var dark, light string
	colors := palette.Get().Page
	for _, name := range slices.Sorted(maps.Keys(colors)) {
		dark += fmt.Sprintf("--%s:%s;", name, colors[name].Dark)
		light += fmt.Sprintf("--%s:%s;", name, colors[name].Light)
	}
	return fmt.Appendf(nil, `:root{%s}
:root[data-theme="light"]{%[2]s}
@media (prefers-color-scheme: light){:root:not([data-theme="dark"]){%[2]s}}
`, dark, light)
}
