package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"snake.example/snake/client/internal/text"
)

// Package e2e runs the page in Chromium.

func get(site http.Handler, path string, header ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	if len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	site.ServeHTTP(answer, request)
	return answer
}

func TestThePageAndAllThatItLoadsAreOursAndUnder100KB(t *testing.T) {
	site := Handler()
	// The page names English, and a script fetches at most one other language.
	largestOther, assets := 0, "/assets/"+newSite().players.version
	for _, language := range text.Languages() {
		if language != text.English {
			largestOther = max(largestOther, get(site, assets+"/languages/"+string(language)+".json", "Accept-Encoding", "gzip").Body.Len())
		}
	}
	for _, path := range []string{"/", "/r/otter", "/r/otter/", "/replay/abc"} {
		size, loaded := get(site, path, "Accept-Encoding", "gzip").Body.Len()+largestOther, map[string]bool{}
		for _, link := range regexp.MustCompile(`(?:href|src)="([^"]+)"`).FindAllStringSubmatch(get(site, path).Body.String(), -1) {
			address, err := (&url.URL{Path: path}).Parse(link[1])
			if err != nil || address.Host != "" || strings.HasPrefix(link[1], "/") {
				t.Fatalf("%s loads %s, which is not relative", path, link[1])
			}
			if asset := get(site, address.Path, "Accept-Encoding", "gzip"); asset.Code != http.StatusOK {
				t.Errorf("%s loads %s, which answers %d", path, link[1], asset.Code)
			} else if !loaded[address.Path] {
				size, loaded[address.Path] = size+asset.Body.Len(), true
			}
		}
		if t.Logf("%s: %d bytes", path, size); size >= 100_000 || !loaded[assets+"/board/shapes.js"] {
			t.Errorf("%s takes %d bytes in %d files", path, size, len(loaded))
		}
	}
}

func TestThePageGetsItsOwnPartOfTheCatalogueToKeep(t *testing.T) {
	site := newSite()
	expectCatalogueOf(t, site.players)
	expectCatalogueOf(t, site.tv)
}

func expectCatalogueOf(t *testing.T, page *bundle) {
	t.Helper()
	site, assets := Handler(), "/assets/"+page.version
	list := get(site, assets+"/languages.json").Body.String()
	for _, language := range text.Languages() {
		file := get(site, assets+"/languages/"+string(language)+".json")
		var served map[string]map[string]string
		if err := json.Unmarshal(file.Body.Bytes(), &served); err != nil || served["ini"] != nil || served["mode"]["tron"] != language.Mode("tron") {
			t.Errorf("%s has the terminal's entries, or lacks the modes (%v): %s", language, err, file.Body)
		}
		var later map[string]map[string]string
		if err := json.Unmarshal(get(site, assets+"/languages/"+string(language)+".later.json").Body.Bytes(), &later); err != nil || later["ini"] != nil {
			t.Errorf("the later part of %s has the terminal's entries (%v)", language, err)
		}
		for name, script := range scriptsOf(page) {
			atOnce := strings.Contains(string(page.pages[0].body), "/"+name+`"`)
			for _, id := range regexp.MustCompile(`\bt\(\s*"(\w+)\.(\w+)"`).FindAllStringSubmatch(script, -1) {
				has := func(part map[string]map[string]string) bool {
					_, single := part[id[1]][id[2]]
					_, plural := part[id[1]][id[2]+"_other"]
					return single || plural
				}
				if !has(served) && (atOnce || !has(later)) {
					t.Errorf("%s says %s.%s, which %s lacks", name, id[1], id[2], language)
				}
			}
		}
		if file.Header().Get("Cache-Control") != keepForever {
			t.Errorf("%s answers %d with %v", language, file.Code, file.Header())
		}
		if !strings.Contains(list, language.Name()) {
			t.Errorf("%s is not among %s", language, list)
		}
	}
}

func TestThePlayersPageHasNothingOfTheBigScreen(t *testing.T) {
	site := newSite()
	for name, asset := range site.players.assets {
		if strings.HasPrefix(name, "tv/") || strings.Contains(string(asset.body), `"tv":{`) {
			t.Errorf("players get the big screen's %s", name)
		}
	}
	if page := string(site.tv.pages[1].body); strings.Contains(page, "/screens/") || !strings.Contains(page, "/board/shapes.js") {
		t.Errorf("the big screen loads the menus, or not the board: %s", page)
	}
}

func TestAPageNamesTheModulesThatItNeedsToStart(t *testing.T) {
	got := modulesOf("a/main.js", map[string][]byte{
		"a/main.js": []byte("import {\n  b,\n} from \"../b.js\";\nimport \"./c.js\";\nawait import(\"./later.js\");"),
		"b.js":      []byte(`export { c } from "./a/c.js"; export { d } from "./d.js";`),
	})
	if want := "a/main.js b.js a/c.js d.js"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func scriptsOf(page *bundle) map[string]string {
	all := map[string]string{}
	for name, file := range page.assets {
		if strings.HasSuffix(name, ".js") {
			all[name] = string(file.body)
		}
	}
	return all
}

// A mode's name may pick a look in the palette and words in the catalogue, and nothing else.
func TestNoScriptNamesAMode(t *testing.T) {
	var english map[string]map[string]string
	if err := json.Unmarshal(text.English.File(), &english); err != nil || len(english["mode"]) == 0 {
		t.Fatalf("found no modes (%v)", err)
	}
	for name, script := range scriptsOf(newSite().tv) {
		for mode := range english["mode"] {
			pattern := `\b` + mode + `\b`
			if mode == "traps" { // also a field of a frame
				pattern = `"traps"`
			}
			if mode == "daily" { // also a route, and a field of the server's info
				pattern = `[^(]"daily"|[^t]\("daily"`
			}
			if strings.Contains(script, mode) && regexp.MustCompile(pattern).MatchString(script) {
				t.Errorf("%s names the mode %s", name, mode)
			}
		}
	}
}

func TestCommentsAreLeftOutAndLinesKeepTheirNumbers(t *testing.T) {
	source := "// About.\n  /**\n   * @param {string} a\n   */\nf(\"http://x/*\", /** @type {A} */ (a));\n/** One. */ g();\n"
	want := "\n\n\n\nf(\"http://x/*\", /** @type {A} */ (a));\n g();\n"
	if got := string(withoutComments([]byte(source))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePolicyAllowsNothingInlineOrForeign(t *testing.T) {
	policy := get(Handler(), "/").Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || strings.ContainsAny(policy, "*:") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestRoutes(t *testing.T) {
	site := Handler()
	for path, want := range map[string]int{
		"/qr.svg?link=http://example.org/r/otter": 200, "/qr.svg": 400, "/qr.svg?link=" + strings.Repeat("a", maxLinkBytes+1): 400,
		"/tv": 200, "/tv/": 200, "/tv/otter": 200, "/tv/otter/": 200, "/tv/otter/more/": 404, "/assets/another-release/tv/main.js": 200,
		"/assets/another-release/main.js": 200, "/assets/x/../../web.go": 404, "/package.json": 404,
	} {
		if got := get(site, path).Code; got != want {
			t.Errorf("%.50s answers %d, want %d", path, got, want)
		}
	}
	if again := get(site, "/", "If-None-Match", get(site, "/").Header().Get("ETag")); again.Code != http.StatusNotModified {
		t.Errorf("an unchanged page answers %d", again.Code)
	}
}
