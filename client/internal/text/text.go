// Package text is what the terminal client says, in each of its languages.
// A phrase is written in English where it is used, and is its own key in
// zh.toml.
package text

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// A Language is "en" or "zh". Any other speaks English.
type Language string

// Chinese is Simplified Chinese.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// Choose returns the first language named by a code or a locale such as
// "zh_CN.UTF-8", passing over those that are empty or "auto".
func Choose(wishes ...string) Language {
	for _, wish := range wishes {
		if strings.HasPrefix(strings.ToLower(wish), string(Chinese)) {
			return Chinese
		} else if wish != "" && wish != "auto" {
			break
		}
	}
	return English
}

//go:embed zh.toml
var chineseFile []byte

var chinese = sync.OnceValue(func() (phrases map[string]string) {
	if err := toml.Unmarshal(chineseFile, &phrases); err != nil {
		panic(err) // the file is part of the program, and a test reads it
	}
	return phrases
})

// Say translates a phrase and fills in its blanks as fmt.Sprintf does.
func (l Language) Say(phrase string, args ...any) string {
	if l == Chinese && chinese()[phrase] != "" {
		phrase = chinese()[phrase]
	}
	return fmt.Sprintf(phrase, args...)
}
