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
// what its first scripts can say, and in a second file what the later ones add.
func sharedData(first, later []byte) map[string][]byte {
	data := map[string][]byte{"palette.json": pagePalette(), "palette.css": pageColors()}
	names, atOnce, afterwards := map[text.Language]string{}, usedEntries(first), usedEntries(later)
	for _, language := range text.Languages() {
		names[language] = language.Name()
		data["languages/"+string(language)+".json"] = pageCatalogue(language, atOnce, nil)
		data["languages/"+string(language)+".later.json"] = pageCatalogue(language, afterwards, atOnce)
	}
	data["languages.json"], _ = json.Marshal(names) // a map of strings can't fail
	return data
}

// entries are the ids that scripts spell out, and the sections in which they look up names.
type entries map[string]bool

var pluralEnding = regexp.MustCompile(`_(zero|one|two|few|many|other)$`)

func (e entries) has(section, key string) bool {
	id := section + "." + key
	return e[section] || e[id] || e[pluralEnding.ReplaceAllString(id, "")]
}

func usedEntries(scripts []byte) entries {
	used := entries{}
	for _, pattern := range []string{`"(\w+\.\w+)"`, `named\(\s*"(\w+)"`} {
		for _, found := range regexp.MustCompile(pattern).FindAllSubmatch(scripts, -1) {
			used[string(found[1])] = true
		}
	}
	return used
}

func pageCatalogue(language text.Language, used, sent entries) []byte {
	var sections map[string]map[string]string
	_ = json.Unmarshal(language.File(), &sections) // package text has read it so
	for section, wordings := range sections {
		maps.DeleteFunc(wordings, func(key, _ string) bool { return !used.has(section, key) || sent.has(section, key) })
		if len(wordings) == 0 {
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
