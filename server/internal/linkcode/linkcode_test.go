package linkcode

import (
	"regexp"
	"strings"
	"testing"
)

func TestACodeIsReadHoweverItIsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"K7M-20X-Q1V":     "K7M20XQ1V",
		"\tk7m 2ox qlu\n": "K7M20XQ1V",
		"k7m–zOx–qIv.":    "K7M20XQ1V",
		"\ufeffＫ７Ｍ－２０ｘ\u3000Ｑ１Ｖ": "K7M20XQ1V",
		"sb5-8sb-58s":    "585858585",
		"":               "",
		"K7M-20X-Q1":     "",
		"K7M-20X-Q1VV":   "",
		"K7M-蛇-Q1V":      "",
		"K7M-2\xffX-Q1V": "",
	} {
		if code, ok := Parse(typed); ok != (want != "") || ok && code != want {
			t.Errorf("%q is read as %q, %v", typed, code, ok)
		}
	}
}

func TestNewCodesUseTheWholeAlphabetAndReadAsThemselves(t *testing.T) {
	shape, seen, letters := regexp.MustCompile(`^\w{3}-\w{3}-\w{3}$`), map[string]bool{}, map[rune]bool{}
	for range 500 {
		shown := New()
		code, ok := Parse(shown)
		if !ok || seen[code] || !shape.MatchString(shown) || code != strings.ReplaceAll(shown, "-", "") {
			t.Fatalf("%q is read as %q, %v", shown, code, ok)
		}
		seen[code] = true
		for _, r := range code {
			letters[r] = true
		}
	}
	if len(letters) != 29 {
		t.Errorf("the odds in the manual are for 29 characters, not %d", len(letters))
	}
}
