package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed index.html
var indexHTML string

//go:embed tv.html
var tvHTML string

//go:embed assets
var assetFiles embed.FS

// A site is the players' page and the big screen's. The players' has neither the
// code nor the words of the big screen, whose bundle holds every file.
type site struct{ players, tv *bundle }

func newSite() *site {
	sources := map[string][]byte{}
	// Embedded files can always be listed and read.
	_ = fs.WalkDir(assetFiles, "assets", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			body, _ := assetFiles.ReadFile(name)
			sources[strings.TrimPrefix(name, "assets/")] = withoutComments(body)
		}
		return nil
	})
	tv := newBundle(tvHTML, "tv/main.js", sources)
	maps.DeleteFunc(sources, func(name string, _ []byte) bool { return strings.HasPrefix(name, "tv/") })
	return &site{players: newBundle(indexHTML, "main.js", sources), tv: tv}
}

// A bundle is a page and every file that it may load.
type bundle struct {
	// version is a digest of all assets. It is part of their URLs, so that a
	// browser never mixes the modules of two releases.
	version string
	assets  map[string]*file
	// pages holds the page for each depth of address: /, /r/ROOM and /r/ROOM/.
	pages [3]*file
}

func newBundle(html, script string, sources map[string][]byte) *bundle {
	b := &bundle{assets: map[string]*file{}}
	modules := modulesOf(script, sources)
	var first, later []byte
	for name, source := range sources {
		if slices.Contains(modules, name) {
			first = append(first, source...)
		} else {
			later = append(later, source...)
		}
	}
	bodies := sharedData(first, later)
	maps.Copy(bodies, sources)
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(bodies)) {
		b.assets[name] = newFile(name, bodies[name])
		digest.Write([]byte(name + b.assets[name].digest))
	}
	b.version = hex.EncodeToString(digest.Sum(nil)[:6])
	for depth := range b.pages {
		b.pages[depth] = newFile("index.html", page(html, strings.Repeat("../", depth)+"assets/"+b.version, modules))
	}
	return b
}

// withoutComments spares visitors the types, the prose and the indentation, which
// are a quarter of the download. Every line keeps its number, so that errors point
// into the source. Only a comment that begins its line is taken, since that can't
// be inside an ordinary string or a regular expression.
func withoutComments(source []byte) []byte {
	kept, newline := make([]byte, 0, len(source)), []byte("\n")
	for more := true; more; {
		source = bytes.TrimLeft(source, " \t")
		lineComment := bytes.HasPrefix(source, []byte("//"))
		if bytes.HasPrefix(source, []byte("/*")) {
			if comment, rest, closed := bytes.Cut(source[2:], []byte("*/")); closed {
				kept, source = append(kept, bytes.Repeat(newline, bytes.Count(comment, newline))...), rest
			}
		}
		var line []byte
		if line, source, more = bytes.Cut(source, newline); !lineComment {
			kept = append(kept, line...)
		}
		if more {
			kept = append(kept, newline...)
		}
	}
	return kept
}

// A search for one of these is many times faster than one for either.
var staticImports = []*regexp.Regexp{regexp.MustCompile(`from "(\.\.?/[^"]+)";`), regexp.MustCompile(`import "(\.\.?/[^"]+)";`)}

// modulesOf returns a script and all that must load before it runs. That leaves
// out what it asks for later, with import().
func modulesOf(script string, sources map[string][]byte) []string {
	modules := []string{script}
	for i := 0; i < len(modules); i++ {
		for _, staticImport := range staticImports {
			for _, found := range staticImport.FindAllSubmatch(sources[modules[i]], -1) {
				if name := path.Join(path.Dir(modules[i]), string(found[1])); !slices.Contains(modules, name) {
					modules = append(modules, name)
				}
			}
		}
	}
	return modules
}

// page fills in a page's template. Naming every module up front saves a round
// trip for each level of imports.
func page(html, assets string, modules []string) []byte {
	var preloads strings.Builder
	for _, name := range slices.Sorted(slices.Values(modules)) {
		fmt.Fprintf(&preloads, `<link rel="modulepreload" href="%s/%s">`, assets, name)
	}
	return []byte(strings.NewReplacer("ASSETS", assets, "<!-- modules -->", preloads.String()).Replace(html))
}
