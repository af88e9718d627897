package protocol_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"snake.example/snake/protocol"
)

const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"

func TestOddNamesAreKeptCleanedOrCut(t *testing.T) {
	for _, c := range []struct{ name, typed, want string }{
		{"Chinese", "贪吃蛇", "贪吃蛇"},
		{"emoji", "🐍 ❤️ 👍🏽 🇧🇷", "🐍 ❤️ 👍🏽 🇧🇷"},
		{"joined emoji", "👩\u200d🚀", "👩\u200d🚀"},
		{"Scotland's flag", "a" + scotland + scotland + "b", "a" + scotland + scotland + "b"},
		{"a flag at the limit", strings.Repeat(scotland, 3), scotland + scotland + "🏴"},
		{"tags that make no flag", "a" + scotland[len("🏴"):] + "🏴\U000e0067\U000e0062\U000e0073b", "a🏴b"},
		{"Persian", "می\u200cخواهم", "می\u200cخواهم"},
		{"Hindi", "साँप", "साँप"},
		{"markup", `<b>"x"</b>`, `<b>"x"</b>`},
		{"color codes", "\x1b[31mred\x1b[0m", "red"},
		{"window title", "\x1b]0;owned\alin\x1b]0;x\x1b\\", "lin"},
		{"unfinished escape", "lin\x1b[", "lin"},
		{"control characters", "l\x00i\x7f\u009bn\a", "lin"},
		{"direction marks", "\u202elin\u200f\u2066", "lin"},
		{"white space", " a\r\n\tb\u2028c\u3000", "a b c"},
		{"invisible", "\u200b\u3164\u2800\ufeff\u200d", ""},
		{"not UTF-8", "l\xffin", "lin"},
		{"stacked marks", "e" + strings.Repeat("\u0301", 50), "e\u0301\u0301\u0301"},
		{"500 letters", strings.Repeat("蛇", 500), strings.Repeat("蛇", protocol.MaxNameRunes)},
	} {
		if got := protocol.CleanName(c.typed); got != c.want {
			t.Errorf("%s: got %+q, want %+q", c.name, got, c.want)
		}
	}
}

func TestARoomHasOneSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		"Friday Fun":     "friday-fun",
		"friday-fun":     "friday-fun",
		" Lin’s  room! ": "lins-room",
		"../$(a);`b`":    "a-b",
		"--help":         "help",
		"三年级 ÉCOLE_2":    "三年级-école_2",
		"-\u0301a":       "a",
		"?!":             "",
	} {
		if got := protocol.CleanRoom(typed); got != want {
			t.Errorf("%+q: got %+q, want %+q", typed, got, want)
		}
	}
}

func checkCleaning(t *testing.T, shellSafe *regexp.Regexp, typed string) {
	t.Helper()
	for limit, clean := range map[int]func(string) string{
		protocol.MaxNameRunes: protocol.CleanName,
		protocol.MaxRoomRunes: protocol.CleanRoom,
	} {
		got := clean(typed)
		unsafe := strings.ContainsFunc(got, func(r rune) bool {
			return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		})
		if unsafe || !utf8.ValidString(got) || utf8.RuneCountInString(got) > limit || got != strings.TrimSpace(got) {
			t.Fatalf("%+q became %+q", typed, got)
		}
		if again := clean(got); again != got {
			t.Fatalf("%+q became %+q, and then %+q", typed, got, again)
		}
	}
	if room := protocol.CleanRoom(typed); !shellSafe.MatchString(room) {
		t.Fatalf("%+q became the room %+q", typed, room)
	}
}

const shellSafeRoom = `^([a-z0-9_[:^ascii:]][a-z0-9_[:^ascii:]-]*)?$`

func TestCleanTextIsSafeAndStaysAsItIs(t *testing.T) {
	pieces := []string{"a", "İ", "蛇", " ", "-", "'", "$", "\n", "\x1b", "[", "]", "\a", "\u0301", "\u200d", "\u202e", "\xff", "long-enough-to-cut", scotland, "🏴", "\U000e0067", "\U000e007f"}
	random, shellSafe := rand.New(rand.NewPCG(1, 0)), regexp.MustCompile(shellSafeRoom)
	for range 5000 {
		var typed strings.Builder
		for range random.IntN(20) {
			typed.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkCleaning(t, shellSafe, typed.String())
	}
}

func FuzzClean(f *testing.F) {
	f.Add("Lin’s 蛇 \x1b[31m👩\u200d🚀-e\u0301\u202e")
	shellSafe := regexp.MustCompile(shellSafeRoom)
	f.Fuzz(func(t *testing.T, typed string) { checkCleaning(t, shellSafe, typed) })
}
