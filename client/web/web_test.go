package web

import (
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
	others, largestOther := len(text.Languages())-1, 0
	for _, language := range text.Languages() {
		if language != text.English {
			largestOther = max(largestOther, get(site, "/assets/any/languages/"+string(language)+".json", "Accept-Encoding", "gzip").Body.Len())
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
		if t.Logf("%s: %d bytes", path, size); size >= 100_000 || len(loaded)+others != len(newSite().assets) {
			t.Errorf("%s takes %d bytes in %d files", path, size, len(loaded))
		}
	}
}

func TestThePageGetsTheCataloguesOwnFilesToKeep(t *testing.T) {
	site, assets := Handler(), "/assets/"+newSite().version
	list := get(site, assets+"/languages.json").Body.String()
	for _, language := range text.Languages() {
		file := get(site, assets+"/languages/"+string(language)+".json")
		if file.Body.String() != string(language.File()) || file.Header().Get("Cache-Control") != keepForever {
			t.Errorf("%s answers %d with %v", language, file.Code, file.Header())
		}
		if !strings.Contains(list, language.Name()) {
			t.Errorf("%s is not among %s", language, list)
		}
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
