package text

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"snake.example/snake/protocol"
)

// inspect visits every syntax node of the source, but not the tests, under root.
func inspect(t *testing.T, root string, visit func(ast.Node)) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err == nil {
			ast.Inspect(file, func(node ast.Node) bool { visit(node); return true })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func literal(expression ast.Expr) (string, bool) {
	if basic, ok := expression.(*ast.BasicLit); ok && basic.Kind == token.STRING {
		text, err := strconv.Unquote(basic.Value)
		return text, err == nil
	}
	return "", false
}

func phrasesInSource(t *testing.T) map[string]bool {
	phrases := map[string]bool{}
	inspect(t, "..", func(node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 {
			return
		}
		name := call.Fun
		if method, ok := name.(*ast.SelectorExpr); ok {
			name = method.Sel
		}
		if phrase, ok := literal(call.Args[0]); ok && slices.Contains([]string{"Say", "say", "problem"}, fmt.Sprint(name)) {
			phrases[phrase] = true
		}
	})
	return phrases
}

func TestEveryPhraseHasChineseWithTheSameBlanks(t *testing.T) {
	phrases, blanks := phrasesInSource(t), regexp.MustCompile(`%[a-z]`)
	for _, phrase := range slices.Sorted(maps.Keys(phrases)) {
		translation, found := chinese()[phrase]
		if !found {
			t.Errorf("zh.toml lacks %q", phrase)
		} else if !slices.Equal(blanks.FindAllString(phrase, -1), blanks.FindAllString(translation, -1)) {
			t.Errorf("%q and %q have different blanks", phrase, translation)
		}
	}
	for phrase := range chinese() {
		if !phrases[phrase] {
			t.Errorf("nothing says %q", phrase)
		}
	}
}

func TestEveryRefusalIsExplainedInChinese(t *testing.T) {
	codes := 0
	inspect(t, "../../../protocol/error.go", func(node ast.Node) {
		constant, ok := node.(*ast.ValueSpec)
		if !ok || fmt.Sprint(constant.Type) != "Code" {
			return
		}
		codes++
		code, _ := literal(constant.Values[0])
		refusal := fmt.Errorf("joining: %w", protocol.Errorf(protocol.Code(code), "English words."))
		if said := Chinese.Explain(refusal); !strings.ContainsFunc(said, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s is explained as %q", code, said)
		}
	})
	if codes == 0 {
		t.Fatal("found no codes")
	}
	for _, err := range []error{protocol.Errorf("from_a_later_version", "Its own words."), errors.New("Its own words.")} { //nolint:revive // as a server words it
		if said := Chinese.Explain(err); said != "Its own words." {
			t.Errorf("an unknown error is explained as %q", said)
		}
	}
}

func TestTheFirstWishChoosesTheLanguage(t *testing.T) {
	for wishes, want := range map[string]Language{
		",auto,zh_CN.UTF-8": Chinese, "en,zh,zh_CN.UTF-8": English, ",zh,en_GB": Chinese, ",,de_DE": English, ",,": English,
	} {
		if got := Choose(strings.Split(wishes, ",")...); got != want {
			t.Errorf("%q chooses %s, want %s", wishes, got, want)
		}
	}
}
