// Package phrase holds what a subcommand says in both of the client's languages.
package phrase

import "fmt"

// A Phrase is one thing said in English and in Simplified Chinese. As an error
// it reads in English.
type Phrase struct{ english, chinese string }

// New formats both wordings with the same arguments, which may be Phrases.
func New(english, chinese string, args ...any) Phrase {
	translated := make([]any, len(args))
	for i, arg := range args {
		translated[i] = arg
		if inner, ok := arg.(Phrase); ok {
			translated[i] = inner.chinese
		}
	}
	return Phrase{fmt.Sprintf(english, args...), fmt.Sprintf(chinese, translated...)}
}

// In returns the wording for a language, "en" or "zh".
func (p Phrase) In(lang string) string {
	if lang == "zh" {
		return p.chinese
	}
	return p.english
}

func (p Phrase) Error() string { return p.english }
