package text

import (
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// A catalogue is one language's file, parsed so that saying an entry only joins strings.
type catalogue struct {
	tag     language.Tag
	entries map[string]template
}

// A template is an entry cut at its {{placeholders}}: words at the even
// positions, and the placeholders' names at the odd ones.
type template []string

// pluralSuffixes end the keys of an entry that depends on a count.
var pluralSuffixes = [...]string{
	plural.Zero: "_zero", plural.One: "_one", plural.Two: "_two", plural.Few: "_few", plural.Many: "_many", plural.Other: "_other",
}

func parse(l Language, file []byte) (*catalogue, error) {
	var sections map[string]map[string]string
	if err := json.Unmarshal(file, &sections); err != nil {
		return nil, fmt.Errorf("%s.json: %w", l, err)
	}
	c := &catalogue{tag: language.Make(string(l)), entries: map[string]template{}}
	for section, entries := range sections {
		for key, wording := range entries {
			c.entries[section+"."+key] = cut(wording)
		}
	}
	return c, nil
}

func cut(wording string) (t template) {
	for {
		words, rest, _ := strings.Cut(wording, "{{")
		name, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return append(t, wording)
		}
		t, wording = append(t, words, name), rest
	}
}

func (c *catalogue) find(id string, count int) (template, bool) {
	t, found := c.entries[id]
	if !found {
		t, found = c.entries[id+c.pluralSuffix(count)]
	}
	if !found {
		t, found = c.entries[id+pluralSuffixes[plural.Other]]
	}
	return t, found
}

func (c *catalogue) pluralSuffix(count int) string {
	return pluralSuffixes[plural.Cardinal.MatchPlural(c.tag, max(count, -count), 0, 0, 0, 0)]
}
