// Package text is the catalogue of all that the clients say: the terminal, the
// browser, the GIF and the command line. Each language is one file in
// languages/, in the JSON format of i18next (version 4). An entry's id is its
// section and its key, as in "lobby.starts_in".
package text

import (
	"fmt"
	"strconv"
	"strings"
)

// Say returns an entry with its placeholders filled in from pairs of a name and
// a value. The int named "count" also chooses among an entry's plural forms. An
// entry that this language lacks is said in English.
func (l Language) Say(id string, pairs ...any) string {
	wording, found := l.find(id, pairs)
	if !found {
		return id
	}
	if len(wording) == 1 {
		return wording[0]
	}
	var said strings.Builder
	for i, part := range wording {
		if i%2 == 1 {
			part = l.spell(valueOf(part, pairs))
		}
		said.WriteString(part)
	}
	return said.String()
}

func (l Language) find(id string, pairs []any) (template, bool) {
	count, _ := valueOf("count", pairs).(int)
	if wording, found := l.catalogue().find(id, count); found {
		return wording, true
	}
	return English.catalogue().find(id, count)
}

// named returns a section's entry for a name that a server sent. A name that
// only a newer server knows gets the fallback.
func (l Language) named(section, name, fallback string, pairs ...any) string {
	id := section + "." + name
	if _, found := l.find(id, pairs); !found {
		return fallback
	}
	return l.Say(id, pairs...)
}

func valueOf(name string, pairs []any) any {
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i] == name {
			return pairs[i+1]
		}
	}
	return ""
}

func (l Language) spell(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int:
		return strconv.Itoa(value)
	case Phrase:
		return value.In(l)
	}
	return fmt.Sprint(value)
}

// List joins names as a sentence of this language does.
func (l Language) List(names []string) string {
	return strings.Join(names, l.Say("common.list_separator"))
}

// A Phrase is an entry with its values, made where the player's language is not
// known. As an error it reads in English, and Explain translates it.
type Phrase struct {
	id    string
	pairs []any
}

// NewPhrase takes what Say takes. A value may itself be a Phrase.
func NewPhrase(id string, pairs ...any) Phrase { return Phrase{id, pairs} }

// In says the phrase in a language.
func (p Phrase) In(l Language) string { return l.Say(p.id, p.pairs...) }

func (p Phrase) Error() string { return p.In(English) }
