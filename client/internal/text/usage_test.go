package text

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const repository = "../../.."

// A use is a call of Say, NewPhrase or the screens' say in Go, or of t in JavaScript.
type use struct {
	file, id string
	names    []string
}

// A survey is what the source of the whole product, without its tests, holds.
type survey struct {
	uses []use
	// words are all strings, and the names of all files.
	words map[string]bool
	// constants are the values of package protocol's constants, by their type.
	constants map[string][]string
}

var surveyed = sync.OnceValues(func() (*survey, error) {
	s := &survey{words: map[string]bool{}, constants: map[string][]string{}}
	for _, folder := range []string{"client", "cmd", "engine", "protocol"} {
		err := filepath.WalkDir(filepath.Join(repository, folder), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == "testdata"):
				return fs.SkipDir
			case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
				return s.readGo(path)
			case strings.HasSuffix(path, ".js"):
				return s.readJavaScript(path)
			case folder == "engine":
				s.words[strings.TrimSuffix(entry.Name(), filepath.Ext(path))] = true
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return s, nil
})

func source(t *testing.T) *survey {
	t.Helper()
	s, err := surveyed()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func literal(node ast.Node) (string, bool) {
	if basic, ok := node.(*ast.BasicLit); ok && basic.Kind == token.STRING {
		text, err := strconv.Unquote(basic.Value)
		return text, err == nil
	}
	return "", false
}

func (s *survey) readGo(path string) error {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.BasicLit:
			word, _ := literal(node)
			s.words[word] = true
		case *ast.CallExpr:
			s.readCall(path, node)
		case *ast.ValueSpec:
			if kind := fmt.Sprint(node.Type); file.Name.Name == "protocol" && len(node.Values) == 1 {
				if value, _ := literal(node.Values[0]); value != "" {
					s.constants[kind] = append(s.constants[kind], value)
				}
			}
		}
	}
	return nil
}

func (s *survey) readCall(path string, call *ast.CallExpr) {
	name := call.Fun
	if method, ok := name.(*ast.SelectorExpr); ok {
		name = method.Sel
	}
	called := fmt.Sprint(name)
	shorthand := called == "say" && strings.Contains(filepath.ToSlash(path), "/screen/")
	if len(call.Args) == 0 || called != "Say" && called != "NewPhrase" && !shorthand {
		return
	}
	if id, ok := literal(call.Args[0]); ok {
		u := use{file: path, id: id}
		for i := 2; i < len(call.Args); i += 2 {
			placeholder, _ := literal(call.Args[i-1])
			u.names = append(u.names, placeholder)
		}
		s.uses = append(s.uses, u)
	}
}

var (
	scriptCall = regexp.MustCompile(`\bt\(\s*"([^"]*)"(,\s*\{)?`)
	scriptWord = regexp.MustCompile(`"([\w.]+)"`)
)

func (s *survey) readJavaScript(path string) error {
	file, err := os.ReadFile(path)
	script := string(file)
	for _, word := range scriptWord.FindAllStringSubmatch(script, -1) {
		s.words[word[1]] = true
	}
	for _, at := range scriptCall.FindAllStringSubmatchIndex(script, -1) {
		u := use{file: path, id: script[at[2]:at[3]]}
		if at[4] >= 0 {
			u.names = propertyNames(script[at[1]:])
		}
		s.uses = append(s.uses, u)
	}
	return err
}

// propertyNames reads an object literal, from just after its opening brace.
func propertyNames(script string) (names []string) {
	for i, start, depth := 0, 0, 0; depth >= 0; i++ {
		if strings.IndexByte("([{", script[i]) >= 0 {
			depth++
		} else if strings.IndexByte(")]}", script[i]) >= 0 {
			depth--
		}
		if depth < 0 || depth == 0 && script[i] == ',' {
			name, _, _ := strings.Cut(script[start:i], ":")
			names, start = append(names, strings.Fields(name)...), i+1
		}
	}
	return names
}

// sectionsByName are looked up by a name that a server sends, such as a mode's.
var sectionsByName = []string{"browser_error", "crash", "error", "map", "mode", "own_crash", "phase", "refused", "rules", "speed", "unranked"}

func TestWhateverIsSaidHasAnEntryWithThosePlaceholders(t *testing.T) {
	english := placeholders(English)
	for _, u := range source(t).uses {
		if want, found := english[u.id]; !found {
			t.Errorf("%s says %q, which en.json lacks", u.file, u.id)
		} else if slices.Sort(u.names); !slices.Equal(u.names, want) {
			t.Errorf("%s gives %s the values %q, and it takes %q", u.file, u.id, u.names, want)
		}
	}
}

func TestEveryEntryIsSaid(t *testing.T) {
	words := source(t).words
	for _, id := range slices.Sorted(maps.Keys(placeholders(English))) {
		section, key, _ := strings.Cut(id, ".")
		if byName := slices.Contains(sectionsByName, section) && words[key]; !byName && !words[id] {
			t.Errorf("nothing says %s", id)
		}
	}
}

func TestEveryNameOfTheProtocolHasAnEntry(t *testing.T) {
	english := placeholders(English)
	for section, kind := range map[string]string{
		"error": "Code", "crash": "Cause", "own_crash": "Cause", "phase": "Phase",
		"refused": "Reason", "speed": "Speed", "unranked": "Unranked",
	} {
		if len(source(t).constants[kind]) == 0 {
			t.Errorf("found no constant of type %s", kind)
		}
		for _, name := range source(t).constants[kind] {
			if _, found := english[section+"."+name]; !found {
				t.Errorf("en.json lacks %s.%s", section, name)
			}
		}
	}
}
