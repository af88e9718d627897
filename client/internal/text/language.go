package text

import (
	"embed"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

// A Language is the name of a file in languages/: a language tag in lower case,
// such as "zh" or "pt-br". Any other speaks English.
type Language string

// English has every entry, and is the language of the server's own messages.
const English Language = "en"

//go:embed languages/*.json
var files embed.FS

// catalogues parses each language when it is first spoken.
var catalogues = func() map[Language]func() *catalogue {
	all := map[Language]func() *catalogue{}
	names, _ := fs.Glob(files, "languages/*.json") // the pattern is valid
	for _, name := range names {
		l := Language(strings.TrimSuffix(path.Base(name), ".json"))
		all[l] = sync.OnceValue(func() *catalogue {
			c, err := parse(l, l.File())
			if err != nil {
				panic(err) // the file is part of the program, and a test reads it
			}
			return c
		})
	}
	return all
}()

func (l Language) catalogue() *catalogue {
	if load, found := catalogues[l]; found {
		return load()
	}
	return catalogues[English]()
}

// Languages lists every language, in the order of their tags.
func Languages() []Language { return slices.Sorted(maps.Keys(catalogues)) }

// Name is what the language calls itself.
func (l Language) Name() string { return l.Say("language.name") }

// File returns the language's file, or nil if there is none.
func (l Language) File() []byte {
	file, _ := files.ReadFile("languages/" + string(l) + ".json")
	return file
}

// Choose returns the language of the first wish that is neither empty nor
// "auto", or English if no language matches that wish.
func Choose(wishes ...string) Language {
	for _, wish := range wishes {
		if l, found := Match(wish); found {
			return l
		} else if wish != "" && wish != "auto" {
			break
		}
	}
	return English
}

// Match returns the language for a tag or a locale, such as "zh_CN.UTF-8": the
// one with the longest tag that begins it, or else one of another region.
func Match(locale string) (Language, bool) { return match(locale, catalogues) }

func match[T any](locale string, offered map[Language]T) (Language, bool) {
	if end := strings.IndexAny(locale, ".@"); end >= 0 {
		locale = locale[:end]
	}
	tag := strings.ReplaceAll(strings.ToLower(locale), "_", "-")
	for {
		if _, found := offered[Language(tag)]; found {
			return Language(tag), true
		}
		end := strings.LastIndexByte(tag, '-')
		if end < 0 {
			break
		}
		tag = tag[:end]
	}
	var first Language
	for l := range offered {
		if base, _, _ := strings.Cut(string(l), "-"); base == tag && (first == "" || l < first) {
			first = l
		}
	}
	return first, first != ""
}
